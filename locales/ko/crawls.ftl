## Trouble with a log

crawls-log-missing = 접속 로그 파일이 없습니다: { $path }. 설정의 `access_logs`를 확인하세요.
crawls-log-cannot-read = 접속 로그를 읽을 수 없습니다: { $path } ({ $reason }). 정상적인 로그 파일인지, newsmon 실행 계정에 읽기 권한이 있는지 확인하세요.
crawls-log-unknown-format = 접속 로그의 형식을 알 수 없습니다: { $path }. nginx의 `log_format`을 사이트 설정에 옮겨 적으세요. 첫 줄의 모양: { $text }
crawls-log-no-agent = 접속 로그에 User-Agent가 없어 검색 로봇과 독자를 구분할 수 없습니다: { $path }. 서버의 로그 형식을 "combined"로 바꾸거나 해당 필드를 추가하세요.
crawls-log-other-hosts = 접속 로그에 { $host } 등 다른 호스트의 요청만 있습니다: { $path }. 이 사이트의 로그가 맞는지 확인하세요.
crawls-log-stopped = { $since } 이후 접속 로그에 새 기록이 없어 그 뒤의 검색 로봇 방문은 알 수 없습니다: { $path }. 서버가 이 파일에 계속 기록하는지 확인하세요.
crawls-log-proxy = 접속 로그에 프록시나 CDN의 주소만 남는 것으로 보여 진짜 검색 로봇과 사칭을 구분할 수 없습니다. X-Forwarded-For를 로그에 남기고 `trusted_proxies`에 프록시를 등록하거나, CDN의 로그를 사용하세요.
crawls-log-unreadable = 로그 { $n }줄을 읽지 못했습니다. 예: { $path }의 { $line }번째 줄(개인정보는 가림): { $text }

## crawls

crawls-title = { $site }: 최근 { $period } 검색 로봇 방문
crawls-no-logs = 읽은 접속 로그가 없습니다. 이 사이트 설정에 `access_logs`를 추가하거나 `newsmon crawls import --site { $site } 파일`을 실행하세요.
crawls-not-read = 아직 접속 로그를 한 줄도 읽지 못했습니다. 로그는 `newsmon run`이나 `newsmon poll`을 실행하면 읽습니다.
crawls-no-lines = 이 기간의 로그가 없습니다. 마지막 기록은 { $until }입니다. `--since`를 더 길게 지정해 보세요.
crawls-legend = 미확인은 주소 목록이나 DNS로 진위를 가리지 못한 방문입니다. 사칭은 이름만 빌린 방문으로, 다른 수치에는 넣지 않습니다. 오류는 5xx, 429, 403 응답입니다.
crawls-absent = 방문 없음: { $crawlers }
crawls-forbidden = ! { $crawler }: robots.txt가 금지한 주소를 { $count }회 가져갔습니다(예: { $path }, 마지막 { $at }). 미확인 방문은 사칭일 수 있습니다.
crawls-heading-articles = 이 기간에 발행된 기사 { $n }건의 첫 수집
crawls-heading-sources = 평균 재방문 간격
crawls-heading-days = 일별 방문(오류)
crawls-heading-last = 마지막 방문
crawls-heading-bots = 그 밖의 봇(스스로 밝힌 이름)
crawls-heading-trap = 함정 링크에 걸린 방문자
crawls-heading-referrers = 외부 유입
crawls-not-fetched = { $crawler } 미수집 기사:
crawls-waiting = 발행 후 { $time }
crawls-once = 1회
crawls-visitor = { $at }, 주소 { $address } (방문 { $visits }회)
crawls-most-referred = 외부 유입이 가장 많은 새 기사:
crawls-more = 외 { $n }건
crawls-column-crawler = 검색 로봇
crawls-column-verified = 확인됨
crawls-column-unverified = 미확인
crawls-column-impostors = 사칭
crawls-column-errors = 오류
crawls-column-response = 평균 응답 시간
crawls-column-fetched = 수집
crawls-column-not-fetched = 미수집
crawls-column-median = 발행 후 소요(중앙값)
crawls-column-source = 감시 대상
crawls-column-day = 날짜
crawls-column-server-errors = 전체 5xx
crawls-column-host = 유입 경로
crawls-column-readers = 방문

## crawls import

crawls-import-new = 새 요청 { $count }건
crawls-import-known = 이미 읽은 { $count }줄
crawls-import-other-hosts = 다른 사이트의 요청 { $count }건
crawls-import-empty = 파일이 비어 있거나 주석만 있습니다.
crawls-import-unended = 마지막 줄은 중간에 끊겨 있어 제외했습니다.

## Incidents

crawls-errors-summary = 접속 로그에서 { $crawlers } 방문에 { $status } 오류가 많이 발생하고 있습니다.
crawls-errors-summary-refused = 접속 로그에서 { $crawlers } 방문이 403 등으로 자주 거부되고 있습니다.
crawls-errors-refusals = 403 등 거부 응답(202, 401, 405, 444…)
crawls-errors-count = { $since } 이후 { $crawler } 방문 { $visits }회 중 { $errors }회가 오류였습니다({ $kinds }).
crawls-errors-verified = 진짜 { $crawler }의 방문으로 확인됐습니다. 마지막 방문 주소는 { $address }입니다.
crawls-errors-unverified = { $crawler } 이름으로 들어온 방문이지만 진위는 확인하지 못했습니다.
crawls-errors-readers = 같은 시간 독자 요청은 { $requests }건 중 { $errors }건이 오류였습니다.
crawls-errors-cause-refused = 방화벽이나 봇 차단, 접근 규칙이 { $crawler } 접속을 거부하고 있습니다. 수집하지 못한 페이지는 검색에서 빠집니다. 방화벽·CDN 담당자에게 최근 변경 사항을 묻고 이 검색 로봇의 주소를 허용해 달라고 요청하세요. 주소 기준으로 막는 규칙이라면 아래 확인 명령은 정상으로 나옵니다.
crawls-errors-cause-throttled = { $crawler } 방문이 요청 수 제한에 걸리고 있어 사이트 전체의 수집이 느려집니다. 서버·CDN 담당자에게 이 검색 로봇의 주소를 제한에서 빼 달라고 요청하세요.
crawls-errors-cause-alone = 독자에게는 정상인데 { $crawler } 방문에만 서버 오류가 납니다. 봇 차단이 503으로 응답하거나, 캐시에 없는 페이지를 서버가 만들지 못하는 경우일 수 있습니다. 서버 담당자에게 오류 로그에서 이 검색 로봇의 요청을 찾아봐 달라고 요청하세요.
crawls-errors-cause-server = 서버 장애나 과부하로 보이며, 그동안 { $crawler }의 수집이 느려집니다. 서버 담당자에게 이 시간대의 오류 로그 확인을 요청하세요.
crawls-drop-summary = 접속 로그에서 { $crawlers } 방문이 평소보다 크게 줄었습니다.
crawls-drop-count = 최근 { $window } 동안 { $crawler } 방문은 { $visits }회로, 평소에는 약 { $usual }회입니다.
crawls-drop-errors = 이 시간과 그 전 하루 동안 { $crawler } 방문에 오류가 { $errors }회 있었습니다.
crawls-drop-cause = 로그는 계속 쌓이고 있으므로 검색 로봇이 오지 않거나 서버에 닿기 전에 막히는 것입니다. CDN·방화벽에 새 규칙이 생겼는지, robots.txt가 바뀌었는지(`newsmon audit`으로 확인) 살펴보고, Search Console이나 서치어드바이저의 수집 현황도 확인하세요. CDN이 캐시로 응답하기 시작한 경우에도 방문이 로그에 남지 않습니다.
crawls-drop-cause-errors = 검색 로봇은 오류를 만나면 속도를 늦추고, 오류가 그치면 며칠에 걸쳐 회복합니다. `newsmon crawls`에서 일별 방문과 오류를 함께 볼 수 있습니다.
