## Trouble with a log

crawls-log-missing = 접속 로그 파일이 없습니다: { $path }. 설정의 `access_logs`를 확인하세요.
crawls-log-cannot-read = 접속 로그를 읽을 수 없습니다: { $path } ({ $reason }). 정상적인 로그 파일인지, newsmon 실행 계정에 읽기 권한이 있는지 확인하세요.
crawls-log-unknown-format = 접속 로그의 형식을 알 수 없습니다: { $path }. nginx의 `log_format`을 사이트 설정에 옮겨 적으세요. 첫 줄의 모양: { $text }
crawls-log-no-agent = 접속 로그에 User-Agent가 없어 크롤러와 독자를 구분할 수 없습니다: { $path }. 서버의 로그 형식을 "combined"로 바꾸거나 해당 필드를 추가하세요.
crawls-log-other-hosts = 접속 로그에 { $host } 등 다른 호스트의 요청만 있습니다: { $path }. 이 사이트의 로그가 맞는지 확인하세요.
crawls-log-stopped = { $since } 이후 접속 로그에 새 기록이 없어 그 뒤의 크롤러 방문은 알 수 없습니다: { $path }. 서버가 이 파일에 계속 기록하는지 확인하세요.
crawls-log-proxy = 접속 로그에 프록시나 CDN의 주소만 남는 것으로 보여 진짜 크롤러와 사칭을 구분할 수 없습니다. X-Forwarded-For를 로그에 남기고 `trusted_proxies`에 프록시를 등록하거나, CDN의 로그를 사용하세요.
crawls-log-unreadable = 로그 { $n }줄을 읽지 못했습니다. 예: { $path }의 { $line }번째 줄(개인정보는 가림): { $text }
