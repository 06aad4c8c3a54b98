## Names

report-channel-category = 섹션 페이지
report-channel-feed = 피드
report-channel-sitemap = 사이트맵
report-place =
    { $channel ->
        [category] 섹션 페이지
        [feed] 피드
       *[sitemap] 사이트맵
    }
report-either = { $first }, { $second }
report-state-ok = 정상
report-state-unknown = 확인 불가
report-state-warning = 주의
report-state-critical = 심각
report-kind-server-error = 서버 오류
report-kind-unreachable = 접속 불가
report-kind-broken-source = 비정상 응답
report-kind-blocked = 검색 로봇 차단
report-kind-stale = 목록 갱신 중단
report-kind-crawler-errors = 검색 로봇 접속 오류
report-kind-quiet = 사이트 전체 새 기사 없음
report-kind-late = 목록 반영 지연
report-kind-cannot-check = 확인 불가
report-kind-incomplete = 일부 기사 누락
report-kind-slow = 응답 느림
report-kind-needs-javascript = 자바스크립트 의존 링크
report-kind-certificate = 인증서 만료 임박
report-kind-broken-articles = 기사 페이지 오류
report-kind-wrong-canonical = 잘못된 표준 주소(canonical)
report-kind-lost-articles = 이전 기사 사라짐
report-kind-followed-story = 집중 감시 기사 이상
report-kind-not-indexed = 구글 색인 누락
report-kind-malformed = XML 형식 오류
report-kind-changed = 기사 페이지 요소 누락
report-kind-finding = 일일 진단에서 오류 발견
report-kind-crawl-drop = 검색 로봇 방문 급감
report-source-ok = 정상
report-source-unknown = 확인 불가
report-source-failing = 오류
report-source-stale = 갱신 중단
report-source-blocked = 차단
report-source-late = 반영 지연
report-source-slow = 응답 느림
report-source-needs-javascript = JS 의존
report-source-certificate = 인증서
report-guard-learning = 학습 중
report-guard-witnesses = 교차 확인
report-guard-rhythm = 발행 패턴
report-guard-fixed = 고정 기준
report-guard-site = 사이트 전체
report-names-more = { $names } 외 { $count }곳
report-more = 외 { $count }건
report-ago = { $length } 전
report-just-now = 방금
report-at-least-more = 외 최소 { $count }건
report-stories = 기사 { $number }건
report-side-box-only = 사이드 박스에만 실림
report-job-logs = 접속 로그 읽기
report-job-review = 이전 기사 중복 정리
report-job-rechecks = 기사 재확인
report-job-audit = 일일 진단
report-job-discovery = 새 감시 대상 찾기
report-job-search-console = Search Console 조회
report-job-indexnow = IndexNow 전송
report-job-follows = 집중 감시 기사 확인

## Problems and alerts

report-resolved = 복구
report-closed = 종료
report-still-open = 미해결
report-since = { $from }부터 { $length }째 이어지고 있습니다.
report-since-now = { $from }에 시작됐습니다.
report-from-to = { $from } ~ { $to }
report-lasted = 정상으로 돌아왔습니다. 문제는 { $length } 동안 이어졌습니다.
report-partly-unwatched = { $ending } 이와 별도로 { $length } 동안은 newsmon이 확인하지 않았으므로 실제로는 더 길었을 수 있습니다.
report-withdrawn = { $length } 만에 종료했습니다. 해당 기사가 어디에도 실려 있지 않습니다. 페이지가 복구된 것은 확인하지 못했습니다.
report-retired = 문제가 { $length } 동안 이어지던 중 설정에서 빠졌습니다. 더는 감시하지 않으며, 복구 여부는 알 수 없습니다.
report-cause = 추정 원인
report-affected = 영향받은 기사
report-evidence = 근거
report-check = 직접 확인하기
report-reminder = 앞서 알려 드린 문제가 아직 해결되지 않았습니다.
report-also = 그 밖의 문제 { $count }건
report-see-status = 자세한 내용은 `newsmon status`에서 볼 수 있습니다.
report-then = { $now } 당시 상태: { $then }

## Status

report-never-polled = 아직 확인 기록이 없습니다.
report-start = `newsmon run`으로 감시를 시작하거나 `newsmon poll`로 한 번 확인하세요.
report-stopped = newsmon이 멈춰 있어 문제가 나도 알림이 가지 않습니다.
report-stopped-since = 마지막 확인은 { $length } 전인 { $at }이며, 아래 내용은 그때 기준입니다. `newsmon run`을 다시 실행하세요.
report-stopped-future = 마지막 확인 시각({ $at })이 현재보다 뒤입니다. 서버 시계와 `newsmon run` 실행 여부를 확인하세요.
report-unwatched = 감시되지 않는 사이트: { $sites }. 설정을 바꿨다면 `newsmon run`을 다시 시작하세요.
report-title-unknown = 감시되지 않는 사이트가 있습니다.
report-title-ok = 검색엔진이 새 기사를 찾을 수 있습니다.
report-title-unseen = 발견된 문제는 없지만 일부는 확인하지 못했습니다.
report-title-blip = 진행 중인 문제는 없지만 감시 대상 { $count }곳이 최근 확인에 실패했습니다.
report-title-warning = 살펴봐야 할 문제가 { $count }건 있습니다.
report-title-critical = 검색엔진이 새 기사를 놓칠 수 있습니다. 문제 { $count }건이 진행 중입니다.
report-last-poll = 감시 대상 { $count }곳 감시 중 · 마지막 확인 { $at } ({ $zone })
report-undelivered = 아직 보내지 못한 알림이 { $count }건 있습니다. 발송을 계속 시도합니다.
report-mail-folder = `email.smtp`를 설정하기 전에는 메일이 발송되지 않습니다. 알림 저장 위치: { $folder }
report-muted-label = { $level } · 알림 보류
report-muted-site = { $until }까지 알림을 보류합니다.
report-muted-source = { $until }까지 { $source } 알림을 보류합니다.
report-muted-reason = 사유: { $reason }
report-idle-sources = 최근 감시되지 않은 감시 대상: { $sources }. 설정을 바꿨다면 `newsmon run`을 다시 시작하세요.
report-site-articles = 최근 { $period } 새 기사 { $number }건
report-column-source = 감시 대상
report-column-state = 상태
report-column-fresh = 최근 새 링크
report-column-listed = 반영
report-column-never = 미반영
report-column-median = 중앙값
report-column-p95 = 95%
report-column-guard = 감지 방식
report-legend-delay = 새 기사의 절반은 발행 후 ‘중앙값’ 안에, 거의 전부는 ‘95%’ 안에 반영됐습니다. ‘미반영’은 실려야 했는데 실리지 않은 기사의 비율입니다.
report-legend-undated = 발행 시각을 알 수 없는 기사 { $count }건은 처음 발견한 때부터 반영 지연을 쟀습니다.
report-legend-witnesses = 교차 확인: 다른 경로에 실린 기사가 이곳에 빠지면 갱신 중단으로 판단합니다.
report-legend-rhythm = 발행 패턴: 평소보다 훨씬 오래 새 기사가 없으면 갱신 중단으로 판단합니다.
report-legend-site = 사이트 전체: 비교할 감시 대상이 없어 사이트 전체에 새 기사가 끊길 때만 알립니다.
report-legend-learning = 학습 중: 기록이 부족해 갱신 중단을 알아채는 데 하루 넘게 걸릴 수 있습니다. 오류는 바로 알립니다.
report-title-undelivered = 알림이 아무에게도 전달되지 않고 있습니다.
report-title-audit = 일일 진단에서 기사 검색 노출을 막을 수 있는 오류가 발견됐습니다.
report-stalled = { $at }부터 대기 중인 알림을 메일 서버와 웹훅 어디에서도 받지 않았습니다.
report-job-failing = { $job } 작업이 { $since }부터 실패하고 있습니다: { $detail }
report-legend-side-box = 사이드 박스에만 실림: ‘최신 기사’나 ‘많이 본 기사’ 같은 상자에만 나오고 섹션 목록에는 실리지 않은 기사입니다.
report-findings-summary = 일일 진단에서 오류 { $errors }건, 주의 { $warnings }건이 나왔습니다: { $titles }. 고치는 방법은 대시보드나 `newsmon audit`에서 볼 수 있습니다.

## An article's timeline

report-step-published = 발행
report-step-listed = { $name } { $channel }에 반영
report-step-boxed = { $name } { $channel }의 사이드 박스에 실림
report-step-crawled = { $crawler } 첫 수집
report-step-search = 검색엔진에서 첫 독자 유입
report-step-after = { $step } (발행 { $delay } 후)
report-step-within = { $step } (발행 후 { $max } 이내)
report-step-between = { $step } (발행 후 { $min }~{ $max })
report-step-baseline = { $step } (첫 확인 때 이미 실려 있었음)
report-step-first = { $step } (첫 발견, 발행 시각은 알 수 없음)
report-step-undated = { $step } (첫 발견 후 { $max } 이내)
report-step-gap = { $step } · 감시 공백 직후
report-step-sound = 기사 페이지 확인: 이상 없음
report-step-faulty = 기사 페이지 확인: { $fault }
report-step-incident = 문제 영향 · { $what }
report-held-frozen = { $name }의 갱신이 { $since }부터 멈춰 있어 아직 실리지 못했습니다.
report-held-failing = { $name }에 { $since }부터 오류가 있어 아직 실리지 못했습니다.
report-held-late = { $name }의 기사 반영이 { $since }부터 늦어지고 있어 아직 실리지 못했습니다.
report-held-site = 사이트의 기사 목록이 { $since }부터 멈춰 있어 아직 실리지 못했습니다.
report-article-side-box = 사이드 박스에만 나왔고, 섹션 목록에는 실리지 않았습니다.
report-article-waiting = 갓 나온 기사라 아직 기다리는 중인 경로: { $places }
report-article-unwatched = 기사가 나올 때 감시하지 않고 있어 실렸는지 알 수 없는 경로: { $places }
report-article-unlogged = 기사가 나온 때의 접속 로그가 없어 검색 로봇이 가져갔는지 알 수 없습니다.

## The week

report-digest = 주간 보고서
report-was = 이전 { $figure }
report-tile-articles = { $days }일간 새 기사
report-tile-delay =
    { $channel ->
        [category] 섹션 반영 지연(중앙값)
        [feed] 피드 반영 지연(중앙값)
       *[sitemap] 사이트맵 지연(중앙값)
    }
report-tile-coverage =
    { $channel ->
        [category] 섹션 페이지 반영률
        [feed] 피드 반영률
       *[sitemap] 사이트맵 반영률
    }
report-tile-incidents = { $days }일간 문제
report-tile-indexed = 구글 색인율
report-tile-clicks = 구글 클릭
report-tile-outage = 총 장애 시간
report-period = 기간 보고서
report-period-incidents =
    { $count ->
        [0] 이 기간에는 문제가 없었습니다.
       *[other] 이 기간에 문제가 { $count }건 있었습니다.
    }
report-period-empty = 기간이 비어 있습니다. --since는 과거이면서 --until보다 앞이어야 합니다
report-period-minutes = `m`은 분을 뜻하므로 기간이 한 시간도 되지 않습니다. 한 달은 `--since 30d`로 쓰세요
report-page-month = 월간
report-month-done = 조치 내역
report-month-nothing = 접수, 메모, 허용 기록이 없습니다.
report-week-clicks = 지금은 문제가 없지만 구글 클릭이 크게 줄었습니다.
report-rest-usual = 정상이고 변화가 없는 항목은 뺐습니다. 전체는 대시보드에 있습니다.
report-heat-stories = 기사 페이지
report-not-asked = 구글에 조회하지 않아 색인 여부는 알 수 없습니다. Search Console을 연결하면 새 기사(많으면 표본)를 조회합니다.
report-unknown-address = 이 주소의 기록이 없어 목록에 실렸는지는 알 수 없습니다. newsmon은 { $since }부터 { $site } 사이트를 감시했고, 감시하는 동안 목록에 나온 기사만 압니다.
report-search-several = 맞는 기사가 여러 건입니다. 기사 주소를 넣거나 제목을 더 길게 넣으세요.
report-trend-sooner = 반영 지연 감소
report-trend-later = 반영 지연 증가
report-trend-fuller = 반영률 상승
report-trend-thinner = 반영률 하락
report-trend-calmer = 문제 감소
report-trend-rougher = 문제 증가
report-trend-none = 감시한 기간이 짧아 이전 기간과 비교할 수 없습니다.
report-trend-same = 이전 기간과 비슷합니다.
report-trend-better = 이전 기간보다 나아졌습니다({ $better }).
report-trend-worse = 이전 기간보다 나빠졌습니다({ $worse }).
report-trend-mixed = 이전 기간보다 나아진 점({ $better })과 나빠진 점({ $worse })이 있습니다.
report-week-empty = 이 기간에는 새 기사가 확인되지 않았습니다.
report-week-losses = 지금은 문제가 없지만, 이번 주에 빠지거나 막히거나 늦게 반영된 기사가 있습니다.
report-week-partial = 이 기간의 { $share }만 감시했으며, 수치도 그 시간 기준입니다.
report-section-sites = 사이트별
report-section-channels = 경로별 반영 지연
report-section-categories = 섹션별 반영 지연
report-section-crawlers = 검색 로봇의 첫 수집까지 걸린 시간
report-section-incidents = 문제 내역
report-section-health = 오류와 응답 시간
report-section-slowest = 가장 늦게 반영된 기사
report-section-unlisted = 반영되지 않은 기사
report-section-reading = 수치 읽는 법
report-section-sources = 감시 대상별 최근 7일
report-section-open = 진행 중인 문제
report-column-site = 사이트
report-column-outage = 장애 시간
report-column-channel = 경로
report-column-half = 중앙값
report-column-most = 95% 기준
report-column-coverage = 반영률
report-column-stories = 기사 수
report-column-crawler = 검색 로봇
report-column-fetched = 수집률
report-column-visits = 방문
report-column-incident = 문제
report-column-lasted = 지속 시간
report-column-week = 이번 기간
report-column-from = 시작
report-errors = 오류 { $number }건
report-polls = 확인 { $number }회
report-error-rate = 확인 실패율
report-response-time = 평균 응답 시간
report-watched = 감시한 시간의 비율
report-no-logs = 읽은 접속 로그가 없습니다. `access_logs`를 설정하면 검색 로봇이 기사를 언제 가져갔는지 볼 수 있습니다.
report-no-incidents = 이 기간에는 문제가 없었습니다.
report-story-slow = { $place } 반영까지 { $delay }
report-story-unlisted = { $places } 미반영
report-unlisted-more = 이 밖에 { $number }건이 더 있습니다. 전체 목록은 `newsmon export --format csv --since 7d`로 받을 수 있습니다.
report-digest-cut = 메일 용량 때문에 일부 사이트의 상세 내용은 뺐습니다. 대시보드나 `newsmon digest --site 이름`에서 볼 수 있습니다.
report-digest-legend = 반영 지연은 발행부터 목록에서 링크를 처음 본 때까지의 시간이고, 반영률은 새 기사 가운데 목록에 한 번이라도 실린 비율입니다. 목록 반영은 검색 로봇이 찾을 수 있다는 뜻이며, 실제 수집 여부는 접속 로그로만 알 수 있습니다.
report-section-sections = 기사 분류별 { $place } 반영
report-section-audit = 일일 진단
report-section-setup = 감시 범위
report-found = 설정에는 없지만 newsmon이 찾아서 감시 중인 곳: { $names }
report-column-section = 분류
report-no-section = 분류가 없는 기사가 { $number }건 있습니다.
report-side-box-note = 사이드 박스에만 나온 기사 { $number }건은 반영률에 넣지 않았습니다.

## What to fix

report-fix-first = 먼저 고칠 것
report-fix-next = 그다음 고칠 것
report-nothing-to-fix = 고칠 것을 찾지 못했습니다.
report-fix-unwatched = 감시되지 않고 있음
report-fix-unlisted =
    { $channel ->
        [category] 섹션 페이지에 실리지 않은 기사 { $number }건({ $share })
        [feed] 피드에 실리지 않은 기사 { $number }건({ $share })
       *[sitemap] 사이트맵에 실리지 않은 기사 { $number }건({ $share })
    }
report-fix-unlisted-how =
    { $channel ->
        [category] 검색 로봇은 섹션 페이지를 가장 먼저 찾습니다. 이 분류의 섹션 페이지를 설정에 추가하고, 이미 있다면 기사가 빠지는 이유를 확인하세요.
        [feed] 일부 기사만 싣는 피드가 아니라면 피드의 필터와 최대 기사 수를 확인하세요.
       *[sitemap] 발행과 동시에 모든 기사가 뉴스 사이트맵에 실리도록 CMS 업체에 요청하세요.
    }
report-fix-late = { $name } { $channel }에 기사가 실리기까지 { $delay }
report-fix-late-how = 대개 캐시나 주기적인 재생성 때문입니다. 기사를 발행할 때마다 캐시를 비우거나 다시 만들도록 하세요.
report-fix-past = 지난 문제 · { $what } ({ $count }회, 총 { $length })
report-fix-past-how = 지금은 끝났지만 같은 원인으로 재발할 수 있습니다. 당시 진단: { $cause }
report-fix-errors = 확인의 { $share } 실패
report-fix-clicks = { $place } 클릭 { $share } 감소
report-fix-clicks-how = { $before }회에서 { $now }회로 줄었습니다. 이전 기간에 큰 기사가 있었던 것이 아니라면, 그 무렵의 배포와 Search Console의 직접 조치를 확인하세요.
report-fix-errors-how = 알림을 보낼 만큼 오래가지는 않았지만 검색 로봇도 같은 오류를 만나면 방문을 줄입니다. 서버 오류 로그 확인을 요청하세요.
report-fix-crawler-errors = { $crawler } 방문의 { $share }에서 오류 발생
report-fix-crawler-errors-how = 오류가 잦으면 검색 로봇이 방문을 줄입니다. `newsmon crawls`로 내용을 보고 방화벽과 접속 제한 설정을 확인하세요.
report-fix-no-visits = { $crawler } 방문 없음
report-fix-no-visits-how = 해당 검색엔진에 사이트와 사이트맵을 등록하고, `newsmon audit`으로 막힌 곳이 없는지 확인하세요.
report-fix-gaps = 전체 시간의 { $share }만 감시함
report-fix-gaps-how = newsmon이 꺼져 있는 동안에는 알림이 가지 않습니다. 서비스로 등록하고, 멈추면 알 수 있도록 `heartbeat`를 설정하세요.
report-fix-logs = 접속 로그 확인 필요
report-fix-sitemap = 감시 중인 사이트맵 없음
report-fix-sitemap-how = 뉴스 사이트맵은 검색엔진에 새 기사를 바로 알리고, 다른 페이지에서 빠진 기사를 찾는 기준이 됩니다. `sitemaps`에 추가하세요.
report-cost = 지금까지 기사 { $number }건이 영향을 받았습니다.
report-cost-past = 기사 { $number }건이 영향을 받았습니다.
report-cost-lost = 기사 { $number }건이 영향을 받았고, 그중 { $lost }건은 끝내 실리지 않았습니다.
report-cost-with = 함께 생긴 문제({ $what })까지 센 수입니다.
report-fix-side-box = 사이드 박스에만 나온 기사 { $number }건({ $share })
report-fix-sections = 분류별: { $sections }.
report-fix-no-section = 분류가 없는 기사가 { $number }건입니다. CMS에서 섹션을 지정하거나, 그 기사가 실리는 페이지를 설정에 추가하세요.
report-fix-job = 보조 작업 실패
report-fix-suggested = 감시하지 않는 섹션·피드·사이트맵 있음
report-fix-rhythm = 갱신 중단을 놓칠 수 있음

## The dashboard

report-page-overview = 전체 현황
report-page-articles = 기사 찾기
report-skip = 본문으로 건너뛰기
report-search = 찾기
report-search-hint = 기사 주소나 제목을 입력하세요
report-lost = newsmon이 응답하지 않습니다. 이 화면은 최신 상태가 아닙니다.
report-updated = { $at } ({ $zone }) 기준 · 자동으로 새로 고칩니다.
report-open-site = 차트와 상세 보기 →
report-technical = 근거와 확인 방법
report-heat-title = 시간대별 새 링크
report-heat-empty = 첫 확인이 끝나면 표시됩니다.
report-heat-links = 새 링크 수
report-heat-critical = 심각한 장애
report-heat-warning = 주의
report-heat-unpolled = 정상 확인 없음
report-earlier = ← 이전
report-later = 다음 →
report-chart-delay = 반영 지연(중앙값)
report-chart-response = 평균 응답 시간
report-chart-visits = 시간당 검색 로봇 방문
report-no-delays = 아직 측정한 반영 지연이 없습니다. 감시를 시작하기 전에 실린 기사는 잴 수 없어 다음 기사부터 표시됩니다.
report-as-table = 표로 보기
report-timeline = 타임라인
report-referrers = 독자가 유입된 사이트
report-article-absent = 아직 반영되지 않은 경로: { $places }
report-article-uncrawled = { $until }까지의 접속 로그에 검색 로봇이 가져간 기록이 없습니다.
report-article-explain = 지금 이 기사에 수집을 막는 요인이 있는지 보려면 다음을 실행하세요.
report-newest = 모든 기사
report-results = ‘{ $query }’ 검색 결과
report-no-articles = 아직 확인된 기사가 없습니다. 첫 확인이 끝나면 표시됩니다.
report-not-found = 제목에 그 말이 들어간 기사의 기록이 없습니다. 검색어를 줄이거나 기사 주소를 붙여 넣으세요.
report-no-page = 없는 페이지입니다.
report-no-page-how = 설정에 있는 사이트는 전체 현황에서 볼 수 있습니다.
report-no-data = 데이터베이스를 읽을 수 없습니다.
report-cannot-show = 표시 불가
report-no-incident = 없는 문제 기록입니다.
report-no-incident-how = 보관 기간(`retention`)이 지났거나 해당 사이트가 설정에서 빠졌을 수 있습니다.
report-bad-query = 주소가 잘렸거나 잘못됐습니다.
report-bad-query-how = 링크 전체를 복사했는지 확인하거나 메뉴에서 다시 찾아 주세요.
report-future-month = 아직 시작되지 않은 달입니다.
report-future-month-how = 이번 달이나 그 이전 달을 선택하세요.
report-too-many = 한 번에 기사 { $limit }건까지 내려받을 수 있습니다.
report-too-many-how = 사이트나 날짜를 고르거나, 제한이 없는 `newsmon export --format csv`를 실행하세요.
report-refused-token = 대시보드를 보려면 로그인하세요.
report-refused-token-how = 페이지를 새로 고친 뒤 비밀번호 칸에 토큰을 입력하세요. 사용자 이름은 아무것이나 괜찮습니다.
report-refused-host = 토큰이 없으면 localhost 주소로만 접속할 수 있습니다.
report-refused-host-how = 다른 주소로 접속하려면 `web.token_env`를 설정하세요.
report-signed-out = 토큰이 바뀌었습니다. 이 화면은 최신 상태가 아닙니다.
report-sign-in = 다시 로그인

## The Stories page

report-page-stories = 기사
report-stories-of-week = 최근 7일 { $stories }
report-stories-of-day = { $day } { $stories }
report-stories-none = 조건에 맞는 새 기사가 없습니다. 이 목록에는 감시를 시작한 뒤에 나온 기사만 실립니다.
report-stories-earlier = 그 전 기사까지 모두 보기 →
report-download = CSV로 내려받기
report-filter-any = 전체
report-filter-day = 날짜
report-filter-show = 보기
report-filter-apply = 적용
report-show-all = 모든 기사
report-show-problems = 문제 있는 기사
report-show-unlisted = 반영되지 않은 기사
report-column-story = 기사
report-column-page = 기사 페이지
report-column-crawled = 로봇 수집
report-column-indexed = 색인
report-path-listed = 반영
report-path-missing = 미반영
report-path-waiting = 대기 중
report-path-sound = 정상
report-path-faulty = 문제 있음
report-path-mended = 복구됨
report-path-not-yet = 아직
report-path-not-indexed = 미색인
report-previous = ← 이전
report-next = 다음 →
report-rows = { $total }건 중 { $from }–{ $to }
report-legend-stories = 시간은 발행 시각부터 잰 것입니다. ‘–’는 알 수 없다는 뜻입니다. 그때 감시하지 않았거나, 접속 로그가 없거나, 구글에 조회하지 않은 경우입니다.

## An incident's page

report-diagnosis = 문제 내용
report-affected-none = 영향받은 것으로 확인된 기사가 없습니다.
report-event-began = 문제 시작(추정)
report-event-opened = 문제 확인
report-event-resolved = 복구
report-event-retired = 감시 대상에서 제외
report-event-notice = 마지막 알림 작성

## Findings

report-page-findings = 진단 결과
report-finding-new = 이번 주 발견
report-finding-standing = 미해결
report-finding-fixed = 해결됨
report-finding-error = 오류
report-finding-warning = 주의
report-finding-note = 참고
report-finding-accepted = 허용됨
report-finding-where = 위치
report-finding-fix = 고치는 방법
report-finding-seen = 처음 발견 { $first }, 최근 확인 { $last }
report-findings-none = 오류나 주의 사항이 없습니다.
report-findings-open = 상세 내용과 고치는 방법 →
report-findings-audited = newsmon은 하루에 한 번 검색 로봇의 눈으로 사이트를 진단합니다. 마지막 진단: { $at }
report-findings-waiting = 아직 진단하지 않은 사이트: { $sites }. 첫 진단은 감시를 시작하고 한 시간쯤 뒤에 합니다. 바로 보려면 `newsmon audit`을 실행하세요.
report-findings-empty = 없습니다.
report-findings-more = 이 밖에 { $count }건이 더 있습니다. 사이트를 고르면 모두 볼 수 있습니다.
