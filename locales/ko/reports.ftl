## Names

report-channel-category = 섹션 페이지
report-channel-feed = 피드
report-channel-sitemap = 사이트맵
report-state-ok = 정상
report-state-unknown = 확인 불가
report-state-warning = 주의
report-state-critical = 심각
report-kind-server-error = 서버 오류
report-kind-unreachable = 접속 불가
report-kind-broken-source = 비정상 응답
report-kind-blocked = 검색 로봇 차단
report-kind-stale = 새 기사 노출 중단
report-kind-crawler-errors = 검색 로봇 접속 오류
report-kind-quiet = 사이트 전체 새 기사 없음
report-kind-late = 기사 노출 지연
report-kind-slow = 응답 느림
report-kind-needs-javascript = 자바스크립트 의존 링크
report-kind-certificate = 인증서 만료 임박
report-kind-crawl-drop = 검색 로봇 방문 급감
report-source-ok = 정상
report-source-unknown = 확인 불가
report-source-failing = 오류
report-source-stale = 갱신 중단
report-source-blocked = 차단
report-source-late = 노출 지연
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

## Problems and alerts

report-resolved = 복구
report-closed = 종료
report-still-open = 미해결
report-since = { $from }부터 { $length }째 이어지고 있습니다.
report-from-to = { $from } ~ { $to }
report-lasted = 정상으로 돌아왔습니다. 장애는 { $length } 동안 이어졌습니다.
report-retired = 장애가 { $length } 동안 이어지던 중 설정에서 빠졌습니다. 더는 점검하지 않으며, 복구 여부는 알 수 없습니다.
report-cause = 추정 원인
report-affected = 해당 기사
report-evidence = 근거
report-check = 직접 확인하기
report-reminder = 앞서 알려 드린 장애가 아직 해결되지 않았습니다.
report-also = 그 밖의 장애 { $count }건
report-see-status = 자세한 내용은 `newsmon status`에서 볼 수 있습니다.
report-how-to-mute = 복구되면 다시 알려 드립니다. 조치하는 동안 알림을 끄려면 다음을 실행하세요.

## Status

report-never-polled = 아직 점검 기록이 없습니다.
report-start = `newsmon run`으로 감시를 시작하거나 `newsmon poll`로 한 번 점검하세요.
report-stopped = newsmon이 멈춰 있어 장애가 나도 알림이 가지 않습니다.
report-stopped-since = 마지막 점검은 { $length } 전인 { $at }이며, 아래 내용은 그때 기준입니다. `newsmon run`을 다시 실행하세요.
report-stopped-future = 마지막 점검 시각({ $at })이 현재보다 뒤입니다. 서버 시계와 `newsmon run` 실행 여부를 확인하세요.
report-unwatched = 점검되지 않는 사이트: { $sites }. 설정을 바꿨다면 `newsmon run`을 다시 시작하세요.
report-title-unknown = 점검되지 않는 사이트가 있습니다.
report-title-ok = 검색엔진이 새 기사를 찾을 수 있습니다.
report-title-blip = 진행 중인 장애는 없지만 수집 대상 { $count }곳이 최근 점검에 실패했습니다.
report-title-warning = 살펴봐야 할 장애가 { $count }건 있습니다.
report-title-critical = 검색엔진이 새 기사를 놓칠 수 있습니다. 장애 { $count }건이 진행 중입니다.
report-last-poll = 수집 대상 { $count }곳 감시 중 · 마지막 점검 { $at } ({ $zone })
report-undelivered = 아직 보내지 못한 알림이 { $count }건 있습니다. 발송을 계속 시도합니다.
report-mail-folder = `email.smtp`를 설정하기 전에는 메일이 발송되지 않습니다. 알림 저장 위치: { $folder }
report-muted-label = { $level } · 알림 꺼짐
report-muted-site = { $until }까지 알림이 꺼져 있습니다.
report-muted-source = { $until }까지 { $source } 알림이 꺼져 있습니다.
report-muted-reason = 사유: { $reason }
report-idle-sources = 최근 점검되지 않은 수집 대상: { $sources }. 설정을 바꿨다면 `newsmon run`을 다시 시작하세요.
report-site-articles = 최근 { $period } 새 기사 { $number }건
report-column-source = 수집 대상
report-column-state = 상태
report-column-fresh = 최근 새 링크
report-column-listed = 노출
report-column-never = 미노출
report-column-median = 중앙값
report-column-p95 = 95%
report-column-guard = 감지 방식
report-legend-delay = 새 기사의 절반은 발행 후 ‘중앙값’ 안에, 거의 전부는 ‘95%’ 안에 노출됐습니다. ‘미노출’은 실려야 했는데 실리지 않은 기사의 비율입니다.
report-legend-undated = 발행 시각을 알 수 없는 기사 { $count }건은 처음 발견한 때부터 노출 지연을 쟀습니다.
report-legend-witnesses = 교차 확인: 다른 경로에 실린 기사가 이곳에 빠지면 갱신 중단으로 판단합니다.
report-legend-rhythm = 발행 패턴: 평소보다 훨씬 오래 새 기사가 없으면 갱신 중단으로 판단합니다.
report-legend-site = 사이트 전체: 비교할 수집 대상이 없어 사이트 전체에 새 기사가 끊길 때만 알립니다.
report-legend-learning = 학습 중: 기록이 부족해 갱신 중단을 알아채는 데 하루 넘게 걸릴 수 있습니다. 오류는 바로 알립니다.

## An article's timeline

report-step-published = 발행
report-step-listed = { $channel } { $name }에 노출
report-step-boxed = { $channel } { $name }의 사이드 박스에 노출
report-step-crawled = { $crawler } 첫 수집
report-step-search = 검색엔진에서 첫 독자 유입
report-step-after = { $step } (발행 { $delay } 후)
report-step-within = { $step } (발행 후 { $max } 이내)
report-step-between = { $step } (발행 후 { $min }~{ $max })
report-step-baseline = { $step } (첫 점검 때 이미 실려 있었음)
report-step-first = { $step } (첫 발견, 발행 시각은 알 수 없음)
report-step-undated = { $step } (첫 발견 후 { $max } 이내)
report-step-gap = { $step } · 점검 공백 직후
