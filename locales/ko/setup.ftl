links-page = 기사 링크 { $n }개가 있는 페이지
links-feed = 항목 { $n }개가 있는 피드
links-sitemap = 주소 { $n }개가 있는 사이트맵
links-index = 사이트맵 { $n }개를 묶은 인덱스
links-in-boxes = 사이드 박스나 메뉴에만 있어 페이지 갱신으로 치지 않는 링크({ $n }개)
links-kept = 기사로 본 링크({ $n }개)
links-dropped = 제외한 링크({ $n }개)
links-warning = 경고:
links-hint = --why를 붙이면 링크마다 기사로 보거나 제외한 이유가 나옵니다. --selector나 --article-pattern으로 직접 지정할 수도 있습니다.

links-why-selected = selector와 일치함
links-why-pattern = article_pattern과 일치함
links-why-long-id = 주소에 기사 번호가 있음
links-why-dated = 주소에 날짜가 있음
links-why-long-slug = 주소에 제목이 들어 있음
links-why-slug = 주소에 여러 단어가 있음
links-why-short-id = 주소에 번호가 있음
links-why-second-mark = 주소에 기사다운 특징이 둘 이상 있음
links-why-learned = 이 사이트의 피드나 사이트맵에 나오는 주소 형태임
links-why-named = 피드, 사이트맵 또는 CMS가 기사로 알린 주소임
links-why-headline = 링크 문구가 기사 제목 같음
links-why-phrase = 링크 문구가 기사 제목일 수 있음
links-why-in-heading = 제목 태그 안에 있음
links-why-among-headlines = 같은 형태의 링크들에 기사 제목이 붙어 있음
links-why-among-articles = 기사 목록 안에 있음
links-why-bare = 주소에 번호, 날짜, 제목이 없음
links-why-label = 링크 문구가 짧은 이름뿐임
links-why-among-labels = 같은 형태의 링크들에 짧은 이름만 붙어 있음
links-why-in-menu = 메뉴, 머리글 또는 바닥글에 있음
links-why-listing = 목록, 인물 또는 서비스 페이지의 주소임
links-why-policy = 사이트 안내 페이지임
links-why-never = 첫 화면, 지난 기사 모음, 다음 쪽 또는 파일로 연결됨
links-why-scores = 경기 점수 띠에 들어 있음
links-why-odd-one-out = 홍보나 부대 사업 링크처럼 이 페이지의 기사들과 형태가 다름
links-why-off-site = 다른 사이트로 연결됨
links-why-no-pattern = article_pattern과 일치하지 않음
links-why-not-selected = selector와 일치하지 않음
links-why-same-page = 이 페이지 자신으로 연결됨
links-why-nofollow = 검색 로봇에게 따라가지 말라고 표시됨(rel)
links-why-not-crawlable = 검색 로봇이 따라갈 수 있는 웹 주소가 아님
links-why-inert = <template> 안에 있음
links-why-too-few-signs = 기사로 볼 근거가 부족함

init-looking = { $site } 살펴보는 중(요청 최대 { $budget }회)
init-categories = 섹션 페이지({ $n }개)
init-feeds = 피드({ $n }개)
init-sitemaps = 사이트맵({ $n }개)
init-articles = 기사 { $n }건
init-news-sitemap = 뉴스 사이트맵, { init-articles }
init-index = 사이트맵 { $n }개를 묶은 인덱스
init-missing = 찾지 못했거나 제외한 것
init-home-unreadable = 첫 화면을 읽지 못해({ $cause }) 메뉴를 살펴보지 못했습니다.
init-no-categories = 섹션 페이지를 찾지 못했습니다. 메뉴나 목록을 스크립트로 만든다면 검색 로봇도 보지 못할 수 있습니다. `categories`에 직접 추가하세요.
init-only-home = 메뉴에서 섹션 페이지를 찾지 못해 첫 화면을 감시합니다. `categories`에 직접 추가하세요.
init-hidden = { $url } 주소는 검색 로봇에게 숨겨져 있어({ $cause }) 제외했습니다. 실수라면 고친 뒤 설정에 추가하세요.
init-site-hidden = 사이트가 검색 로봇에게 숨겨져 있어({ $cause }) 페이지를 모두 제외했습니다. 테스트용 사이트이거나 검색엔진 차단 설정이 켜져 있을 때 흔한 일입니다. 차단을 풀고 init을 다시 실행하세요. 이대로 감시하려면 설정의 `categories`에 페이지를 직접 적으세요.
init-by-noindex = noindex: { $rule }
init-by-robots = robots.txt: { $rule }
init-no-feed = 피드를 찾지 못했습니다. 있다면 `feeds`에 추가하세요. 발행 시각과 섹션에서 빠진 기사를 알 수 있습니다.
init-wordpress = 워드프레스 API가 열려 있어 발행된 기사를 직접 조회합니다.
init-api-closed = 워드프레스 API에서 기사를 조회할 수 없습니다. API를 연 뒤 `cms: { "{" }wordpress: /wp-json/{ "}" }`를 추가하면 모든 목록이 한꺼번에 멈춰도 바로 압니다.
init-no-sitemap = robots.txt와 흔히 쓰는 경로에서 사이트맵을 찾지 못했습니다. 검색엔진은 뉴스 사이트맵에서 새 기사를 가장 빨리 찾습니다.
init-no-news-sitemap = 뉴스 사이트맵을 찾지 못했습니다. 일반 사이트맵에는 기사 발행 시각이 없습니다.
init-not-in-robots = robots.txt에 사이트맵이 적혀 있지 않습니다. 모든 검색 로봇이 찾을 수 있게 `Sitemap:` 줄을 추가하세요.
init-broken = 사이트에 적힌 { $url } 주소를 읽지 못했습니다({ $cause }).
init-abandoned = { $url } 주소는 { $days }일 넘게 새 기사가 없어 제외했습니다.
init-more-categories = 메뉴 링크 { $n }개는 확인하지 않았습니다. 필요한 것은 `categories`에 추가하세요.
init-edition = 다른 언어판({ $language })은 제외했습니다: { $url } 설정에 별도의 사이트로 추가하거나 그 주소로 `newsmon init`을 실행하세요.
init-budget-spent = 다 살펴보기 전에 요청 { $budget }회를 모두 썼습니다.
init-added = { $path }에 사이트를 추가했습니다. `newsmon run`을 다시 읽게 하거나 재시작하면 감시를 시작합니다.
init-challenged = 그런 다음 init을 다시 실행하세요. 헤더로 허용했다면 `--header 'X-Monitor-Key: 비밀값'`을 붙이세요.
init-header-refused = 헤더를 보냈지만 통과하지 못했습니다.
init-has-site = 이 사이트는 이미 설정에 있습니다({ $site }). 아무것도 바꾸지 않았습니다.
init-add-by-hand = 지금의 설정 파일에는 자동으로 추가할 수 없습니다. 다른 사이트와 이름이 같을 수 있습니다. 아무것도 바꾸지 않았으니, 다음 줄을 `sites` 아래에 붙여 넣고 `name`을 따로 정하세요.
init-wrote = 요청 { $n }회로 { $path } 파일을 만들었습니다.
init-next = 내용을 확인하고 메일 서버를 적은 뒤 다음 명령으로 감시를 시작하세요.

init-comment-top = `newsmon init`이 만든 파일입니다. 고친 뒤에는 `newsmon check-config`로 확인하세요.
init-comment-timezone = 보고서와, 사이트가 시간대 없이 적은 시각에 쓰입니다
init-comment-language = 보고서와 메일의 언어: en 또는 ko
init-comment-email = `smtp`를 적기 전까지 알림은 `mail` 폴더에 파일로 저장됩니다. `newsmon test-email`로 시험해 보세요.
init-comment-interval = 각 감시 대상을 확인하는 간격
init-comment-discover = 새 섹션, 피드, 사이트맵도 감시합니다. 제안만 받으려면 suggest, 끄려면 off
init-comment-wordpress = 확인할 때마다 발행된 기사를 조회합니다
init-comment-logs = 어떤 검색 로봇이 다녀갔는지 보려면

found-label = 자동 발견
found-advice = 감시하지 않는 감시 대상이 { $n }개 있습니다. 감시하려면 설정의 해당 사이트에 아래 줄을 추가하거나 `discover: watch`로 설정하세요:

## check-config and test-email

check-valid = 설정 파일에 오류가 없습니다: { $path }
check-warning = 주의: { $warning }
check-sources = 섹션 { $categories }개, 피드 { $feeds }개, 사이트맵 { $sitemaps }개
check-site = { $sources }, { $interval }마다 확인; 알림 받는 곳: { $to }
check-maintenance = 다음 정기 작업: { $at }
check-critical-only = 심각만
check-for-sites = 대상: { $sites }
check-mail-folder = 메일 폴더
check-row =
    { $row ->
        [Database] 데이터
        [Mail] 메일
        [Webhooks] 웹훅
        [Heartbeat] 하트비트
        [Digest] 주간 보고
        [Dashboard] 대시보드
        [Google] 구글
       *[other] { $row }
    }
check-off = 꺼짐
check-database = { $path }, { $kept } 보관
check-smtp = 보내는 주소 { $from }, 서버 { $server }. `newsmon test-email`로 시험해 보세요
check-no-smtp = `email.smtp`를 설정하기 전까지 { $folder }에 저장
check-digest = 다음 발송: { $at } ({ $zone })
check-google = 속성마다 하루 { $count }건까지 조회. `newsmon test-google`로 시험해 보세요
check-no-tls = `tls: none`이면 메일 비밀번호나 토큰이 암호화되지 않은 채 전송됩니다
check-plain-token-url = `token_url`이 https가 아니어서 클라이언트 비밀 값이 암호화되지 않은 채 전송됩니다
check-no-recipient = { $site }의 알림을 받을 사람이 없습니다. `email.to`를 추가하세요
check-no-key = `search_console.key_file`이 없으면 사이트의 `property`는 쓰이지 않습니다
check-no-token = `web.token_env`에 적은 환경 변수가 없어 대시보드가 시작되지 않습니다
check-hook-token = { $site }의 CMS가 훅을 호출할 수 없습니다. `cms.token_env`에 적은 환경 변수가 없습니다
check-hook-listen = { $site }의 CMS가 훅을 호출할 수 없습니다. `web.listen`을 설정해야 `newsmon run`이 요청을 받습니다
check-missing = `{ $key }`: { $path } 파일이 없거나 이 사용자가 읽을 수 없습니다
check-teams = { $number }번 웹훅은 일반 JSON을 받습니다. Teams에 올리려면 `format: teams`로 설정하세요
check-telegram = { $number }번 웹훅의 `url`은 https://api.telegram.org/botYOUR-TOKEN/sendMessage 형식이어야 합니다
check-rate = { $site }의 감시 대상 { $sources }곳을 확인하는 데 { $length } 걸려 주기보다 깁니다. `interval`을 늘리거나 `http.per_host_rate`를 높이세요
test-no-smtp = `email.smtp`가 설정되지 않아 메일을 보내지 않았습니다. 시험 메일은 { $folder }에 있습니다.
test-no-recipient = 메일을 받을 사람이 없습니다. `email.to`를 추가하세요. 시험 메일은 { $folder }에 있습니다
test-mail-taken = { $host } 서버가 시험 메일을 받았습니다(받는 사람: { $to }). 도착하지 않으면 스팸함을 확인하세요.
test-hook-taken = 웹훅 { $name }: 시험 메시지를 받았습니다.
test-teams-taken = 웹훅 { $name }: 시험 메시지를 받았습니다. 카드가 보이지 않으면 워크플로 실행 기록을 확인하세요.
test-hook-refused = 웹훅 { $name }: { $refusal }
test-failed =
    시험 메시지를 보내지 못했습니다. 아래 내용을 메일이나 메신저 관리자에게 전달하세요.
    { $causes }
