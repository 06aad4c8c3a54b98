## Trouble

engines-google-trouble = { $since }부터 Search Console에 조회하지 못해 구글 관련 수치가 최신이 아닙니다. { $why }
engines-indexnow-trouble = { $since }부터 IndexNow 전송에 문제가 있습니다. { $why }
engines-file-unreadable = 키 파일을 읽을 수 없습니다: { $path } ({ $reason }). `search_console.key_file`과 newsmon 실행 계정의 읽기 권한을 확인하세요.
engines-file-not-json = JSON 키 파일이 아니거나 내용이 중간에 끊겼습니다: { $path }.
engines-file-other-kind = 서비스 계정 키가 아니라 OAuth 클라이언트나 개인 계정의 파일입니다: { $path }.
engines-file-lacks = `{ $field }` 항목이 없어 서비스 계정 키로 쓸 수 없습니다: { $path }.
engines-file-damaged = `private_key`가 손상됐습니다: { $path }.
engines-file-token-address = `token_uri`가 https 주소가 아닙니다: { $path }.
engines-file-fix = Google Cloud의 IAM 및 관리자 > 서비스 계정 > 키에서 JSON 키를 추가하고, 받은 파일을 고치지 말고 그대로 쓰세요.
engines-clock-fast = 이 서버의 시계가 { $length } 빨라 구글이 로그인을 거부합니다. 시간 동기화(NTP)를 켜서 시계를 맞추세요.
engines-clock-slow = 이 서버의 시계가 { $length } 느려 구글이 로그인을 거부합니다. 시간 동기화(NTP)를 켜서 시계를 맞추세요.
engines-sign-in = 구글이 { $account } 계정의 로그인을 거부합니다({ $message }). 키나 계정이 삭제 또는 중지됐을 수 있으니 JSON 키를 새로 만드세요. 이 서버의 시계가 맞는지도 확인하세요.
engines-api-off = 키가 속한 프로젝트에서 Google Search Console API가 사용 설정되지 않았습니다. 사용 설정한 뒤 몇 분 기다리세요: { $page }
engines-no-property = 이 계정으로 볼 수 있는 { $wanted } 속성이 없습니다. Search Console에서 해당 속성의 설정 > 사용자 및 권한을 열고 { $account } 주소를 전체 권한으로 추가하세요.
engines-other-properties = 현재 볼 수 있는 속성: { $names }.
engines-other-property = { $property } 속성에는 { $site } 주소가 포함되지 않습니다. 설정에서 사이트의 `property`를 고치거나, 이 주소를 포함하는 속성에 계정을 추가하세요.
engines-denied = 구글이 { $property } 속성에 대한 접근을 거부합니다. Search Console에서 해당 속성의 설정 > 사용자 및 권한을 열고 { $account } 주소에 전체 권한을 주세요.
engines-quota = 구글의 조회 한도를 다 썼습니다. newsmon이 기다렸다가 다시 시도합니다. 다른 도구도 같은 속성을 검사한다면 `inspections_per_day`를 낮추세요.
engines-budget-spent = 최근 24시간의 `inspections_per_day`를 다 썼습니다. 나중에 다시 시도하세요.
engines-no-answer = { $host }에서 응답이 없습니다({ $detail }). 계속되면 이 서버의 네트워크, 방화벽, 프록시를 확인하세요.
engines-unavailable = 서비스의 응답은 { $answer }입니다. 사이트의 문제는 아니며 newsmon이 알아서 다시 시도합니다.
engines-status = 서비스의 응답은 { $answer }입니다. 설정에 적은 서비스 주소와 중간의 프록시를 확인하세요.
engines-unreadable = 응답에 요청한 내용이 없습니다. 계속되면 `search_console.api_url`과 중간의 프록시를 확인하세요.
engines-key-no-answer = { $host }의 키 파일이 응답하지 않아, 응답할 때까지 기사 전송을 미룹니다.
engines-key-differs = { $host }의 키 파일 내용이 키와 다릅니다. /KEY.txt에는 `indexnow.key`의 값만 있어야 합니다. 그때까지 기사 전송을 미룹니다.
engines-key-missing = { $host }의 키 파일 응답이 { $status }입니다. 키를 적은 파일을 /KEY.txt에 올리세요(KEY는 `indexnow.key`의 값). 그때까지 기사 전송을 미룹니다.
engines-key-rejected = 검색엔진이 { $host }의 키를 인정하지 않습니다(403). 방화벽이나 봇 차단이 검색엔진의 키 파일 접근을 막지 않는지 확인하세요. 막지 않는다면 키를 새로 만드세요. 빙은 정상인 키를 계속 거부하기도 합니다. 그동안 기사 전송을 미룹니다.
engines-urls-rejected = 검색엔진이 { $host }의 주소를 거부해({ $status }) 해당 기사는 다시 보내지 않습니다. `indexnow.url`과 `indexnow.key`를 확인하세요. 네이버는 0-9, a-f, 하이픈으로 된 키만 받습니다.

## One story

engines-step-sent = IndexNow로 네이버와 Bing에 알림
engines-step-refused = IndexNow가 거부함({ $status })
engines-step-crawled = 구글이 수집(Search Console 기준)
engines-step-crawled-after = 구글이 수집(Search Console 기준), 발행 { $age } 후
engines-step-indexed = 구글 색인 확인
engines-step-indexed-within = 구글 색인 확인, 발행 후 { $max } 이내
engines-step-indexed-between = 구글 색인 확인, 발행 후 { $min }~{ $max } 사이
engines-verdict-indexed = 구글에 색인돼 있습니다({ $at } 조회).
engines-verdict-not-indexed = 구글에 색인되지 않았습니다({ $at } 조회).
engines-verdict-unknown = 구글이 아직 이 주소를 모르는 것으로 보입니다({ $at } 조회).
engines-verdict-wording = 구글의 표현: "{ $words }".
engines-verdict-crawl = 마지막 수집: { $at }.
engines-verdict-canonical = 구글이 선택한 대표 주소: { $url }
engines-obstacle-disallowed = robots.txt가 구글의 접근을 막음
engines-obstacle-noindex = 구글이 noindex 규칙을 발견함
engines-obstacle-refused = 서버가 구글의 요청을 거부함
engines-obstacle-fetch-failed = 구글이 페이지 대신 오류를 받음
engines-obstacle-other-canonical = 다른 주소가 원본으로 간주됨
engines-obstacle-passed-over = 구글이 수집했지만 색인에 넣지 않음
engines-obstacle-not-crawled = 구글이 아직 수집하지 않음

## Figures

engines-none-asked = 구글: 이 기간에는 새 기사에 대한 조회 결과가 없습니다.
engines-indexed = 구글에 조회한 새 기사 { $asked }건 중 { $indexed }건이 색인됐습니다({ $share }).
engines-time-to-index = 그중 절반은 발행 후 { $time } 안에 색인됐습니다.
engines-time-to-crawl = 구글의 수집은 보통 발행 { $time } 후였습니다.
engines-sample = 표본 조사입니다. `inspections_per_day` 한도 때문에 { $count }건은 조회하지 않았습니다.
engines-sent = IndexNow로 새 기사 { $number }건을 네이버와 Bing에 알렸습니다.
engines-waiting = 대기 중: { $number }건.
engines-refused = 거부됨: { $number }건.
engines-section-index = 구글 색인
engines-section-traffic = 구글 유입
engines-section-sitemaps = 구글에 제출한 사이트맵
engines-section-indexnow = 네이버·Bing에 알리기
engines-tile-asked = 조회한 기사
engines-tile-indexed = 색인 비율
engines-tile-crawl = 수집까지(중앙값)
engines-tile-index = 색인까지(중앙값)
engines-legend = Search Console 기준입니다. 시간은 발행 시각부터 재며, 수집이나 색인이 안 된 기사는 뺍니다. 첫 조회가 발행 30분 후이므로 실제 색인은 더 빨랐을 수 있습니다.
engines-surface-search = 검색
engines-surface-news-tab = 뉴스 탭
engines-surface-google-news = 구글 뉴스
engines-surface-discover = 디스커버(Discover)
engines-column-surface = 노출 위치
engines-column-clicks = 클릭
engines-column-impressions = 노출
engines-traffic-days = 구글이 집계를 마친 { $from }~{ $to }(미국 태평양 시간) 기준입니다.
engines-column-sitemap = 사이트맵
engines-column-downloaded = 마지막으로 읽은 때
engines-column-errors = 오류
engines-column-warnings = 경고
engines-sitemap-pending = 대기 중
engines-no-sitemaps = 제출한 사이트맵이 없습니다. Search Console의 Sitemaps 메뉴에 뉴스 사이트맵을 추가하면 구글이 언제 읽는지 볼 수 있습니다.
engines-more-sitemaps = 그 밖의 { $count }개는 Search Console에서 볼 수 있습니다.

## not-indexed

engines-incident =
    { $indexed ->
        [0] 새 기사 { $asked }건이 하나도 구글에 색인되지 않았습니다.
       *[other] 새 기사 { $asked }건 중 { $indexed }건만 구글에 색인됐습니다.
    } 평소라면 지금쯤 약 { $expected }건이 색인됩니다.
engines-incident-never = 새 기사 { $asked }건이 하나도 구글에 색인되지 않았고, 비교할 평소 색인 기록도 없습니다.
engines-cause-never = 구글이 사이트를 모르거나 제외하고 있을 수 있습니다. Search Console에서 사이트맵을 제출하고 직접 조치, 보안 문제, 삭제 항목을 확인하세요.
engines-reason-worded = 구글의 답 { $count }건: "{ $words }". { $meaning }.
engines-reason = { $count }건: { $meaning }.
engines-pages-sound = 색인되지 않은 기사 중 { $count }건은 newsmon이 직접 확인했을 때 목록에 있었고, 정상적으로 열렸으며, 검색엔진을 막지 않았습니다.
engines-pages-faulty = 색인되지 않은 기사 중 { $count }건에서 newsmon이 직접 문제를 발견했습니다: { $fault }.
engines-pages-unchecked = 색인되지 않은 기사 중 { $count }건은 목록에서 보았지만 페이지는 확인하지 못했습니다.
engines-incident-sample = 발행량이 `inspections_per_day` 한도보다 많아 표본만 조회했습니다.
engines-example = { $out } 발행, { $listed } 안에 목록 반영, 수집 기록 없음
engines-example-crawled = { $out } 발행, { $listed } 안에 목록 반영, { $crawled } 수집
engines-cause-explained = 사이트의 다른 문제({ $problems }) 때문일 가능성이 큽니다. 그 문제를 먼저 해결하세요. 구글이 따라잡는 데는 몇 시간이 더 걸립니다.
engines-cause-disallowed = 사이트 쪽 문제입니다. robots.txt가 구글의 기사 접근을 막고 있습니다. 구글은 이 파일을 최대 하루 보관하므로 이미 지운 규칙이 아직 적용될 수도 있습니다. 기사 하나를 `newsmon robots`로 확인하세요.
engines-cause-noindex = 사이트 쪽 문제입니다. 페이지가 구글에 색인하지 말라고 알렸습니다. CMS 업체에 noindex 태그나 헤더 제거를 요청하세요. 구글이 읽는 모바일 페이지도 확인해야 합니다.
engines-cause-canonical = 구글이 다른 주소를 원본으로 보고 있습니다. 기사 하나를 대시보드나 `newsmon explain`에서 조회해 어느 주소인지 보고, 기사 템플릿의 canonical 태그와 리디렉션을 확인하세요.
engines-cause-only-google = 페이지가 newsmon에는 열리지만 구글에는 열리지 않습니다. 방화벽, 봇 차단, 해외 IP 차단이 Googlebot을 막고 있을 가능성이 큽니다. 서버나 CDN 담당자에게 확인하세요.
engines-cause-pages = 사이트 쪽 문제입니다. 구글이 이 페이지들을 가져오지 못합니다. 기사 하나를 대시보드나 `newsmon explain`에서 다시 확인해 결과를 CMS 업체에 보내세요.
engines-cause-unclear = 구글은 문제를 지목하지 않았지만, newsmon도 이 페이지들 대부분이 정상임을 확인하지 못했습니다. 먼저 기사 하나를 대시보드나 `newsmon explain`에서 다시 확인하세요.
engines-cause-passed-over = 사이트의 기술적 문제는 보이지 않습니다. 구글이 페이지를 수집하고도 색인에 넣지 않고 있습니다. https://status.search.google.com/ 에서 구글 장애 여부를 보고, 장애가 없다면 Search Console의 직접 조치와 보안 문제를 확인하세요.
engines-cause-not-crawled = 기사는 목록에 있고 정상이지만 구글이 수집하러 오지 않았습니다. https://status.search.google.com/ 에서 구글 장애 여부를 보고, 장애가 없다면 Search Console의 설정 > 크롤링 통계를 확인하세요. 방화벽이 Googlebot을 막고 있을 수 있습니다.

## test-google

engines-test-off = Search Console이 설정되지 않았습니다. Google Cloud에서 서비스 계정의 JSON 키를 만들고 설정의 `search_console.key_file`에 적으세요. 다섯 단계의 안내는 docs/engines.md에 있습니다.
engines-test-ok = [정상]
engines-test-fails = [실패]
engines-test-key = 키 파일
engines-test-sign-in = 로그인
engines-test-signed-in = 구글이 키를 인정했습니다.
engines-test-property = { $site }의 속성
engines-test-inspection = { $site }의 URL 검사
engines-test-failed = Search Console 연결이 아직 되지 않습니다. 실패한 단계: { $steps }
engines-test-works = Search Console 연결이 정상입니다. 새 기사는 발행 30분 후부터 조회합니다.
