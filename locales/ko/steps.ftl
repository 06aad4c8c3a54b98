## The steps under a verdict

step-name = { $step ->
        [listed] 목록 반영
        [page] 기사 페이지
        [crawled] 검색 로봇 수집(접속 로그)
       *[indexed] 색인(Search Console)
    }
step-group = { $state ->
        [failing] 문제 있음
        [cannot-check] 확인 불가
        [not-checked] 확인하지 않음
       *[ok] 정상
    }: { $names }.

## cannot-check

unseen-pages = newsmon이 새 기사 { $count }건의 페이지를 볼 수 없어, 문제가 있어도 알 수 없습니다.
unseen-example = 예: { $url }
unseen-only-newsmon = newsmon이 받은 응답입니다. 검색 로봇이 통과하는지는 접속 로그와 Search Console에서 알 수 있습니다.
unseen-throttled = 기사 페이지가 429(요청 과다)로 응답합니다.
unseen-throttled-cause = newsmon이 요청 수 제한에 걸립니다. 서버·CDN 담당자에게 newsmon의 주소를 제한에서 빼 달라고 요청하거나 `http.per_host_rate`를 낮추세요.
unseen-own-limit-cause = newsmon 자체의 제한 때문입니다. 기사 하나를 `newsmon explain`으로 조회하면 자세히 나옵니다.
unseen-host = 최근 새 기사 { $count }건이 newsmon이 방문할 수 없는 호스트({ $host })에 있어 페이지를 확인하지 못합니다.
unseen-moved-cause = 감시 대상도 그쪽으로 리디렉션되므로 사이트가 이전한 것으로 보입니다. 설정에서 사이트의 `url`을 새 주소({ $url })로 바꾸고, 기록이 이어지도록 `name`은 그대로 두세요.
unseen-host-cause = 자사 주소({ $url })라면 설정에서 사이트의 `url`로 지정하거나 그곳의 페이지 하나를 감시 대상에 넣으세요. 제휴사 기사라면 의도한 것으로 처리하세요.
unseen-robots = newsmon이 { $file } 파일을 읽지 못해, 새 규칙이 생겨도 알 수 없습니다.
unseen-logs = 접속 로그에서 하루 동안 한 줄도 읽지 못해 검색 로봇이 오는지 알 수 없습니다.
unseen-log-paths = 새 내용이 없는 파일: { $paths }
unseen-console = Search Console 연결이 하루 동안 되지 않아 기사가 색인되는지 알 수 없습니다.
unseen-cms = 하루째 CMS의 발행 알림이 없어, 모든 목록이 한꺼번에 멈추면 늦게 알게 됩니다.
unseen-job = newsmon의 일부 작업이 하루 동안 실패해 한 단계를 확인하지 못합니다.
unseen-service-cause = 사이트의 문제는 아닙니다. newsmon 운영 담당자에게 자세한 내용을 전달하세요.

## Firewalls

firewall-named = { $name } 방화벽이 newsmon에 봇 확인 화면으로 응답합니다.
firewall-unnamed = 방화벽이 newsmon에 봇 확인 화면으로 응답합니다.
firewall-advice = { $firewall ->
        [aws] AWS WAF에서 봇 확인 규칙보다 위에 Allow 규칙을 두고, newsmon의 IP 주소나 사이트 `headers` 설정의 비밀 헤더를 허용하세요.
        [cloudflare] Cloudflare에서 사이트 `headers` 설정의 비밀 헤더에 Skip 규칙을 추가하세요. Bot Fight Mode는 newsmon 주소의 IP Access 규칙으로만 통과할 수 있습니다.
        [vercel] Vercel Firewall에서 newsmon의 IP 주소나 사이트 `headers` 설정의 비밀 헤더에 Bypass 규칙을 추가하세요.
        [site-ground] SiteGround 고객 지원에 newsmon의 IP 주소를 예외로 해 달라고 요청하세요.
       *[other] 방화벽 담당자에게 newsmon의 IP 주소나 사이트 `headers` 설정의 비밀 헤더를 허용해 달라고 요청하세요.
    } User-Agent는 누구나 보낼 수 있으므로 허용 기준으로 쓰면 안 됩니다.
