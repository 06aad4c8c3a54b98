## The CMS

cms-trouble = { $since }부터 CMS의 발행 알림이 없어 목록만 보고 판단합니다. { $cause }
cms-no-answer = 워드프레스 API에 접속할 수 없습니다. { $failure }
cms-closed = 워드프레스 API가 { $status } 응답을 보냅니다. 보안 플러그인이나 방화벽에서 newsmon의 /wp/v2/posts 조회를 허용하거나 설정에서 `cms.wordpress`를 빼세요.
cms-status = 워드프레스 API가 { $status } 응답을 보냅니다. 계속되면 설정의 `cms.wordpress`를 확인하세요.
cms-not-the-api = 워드프레스 API의 응답이 아닙니다. 설정의 `cms.wordpress`와, 응답 앞에 글을 출력하는 플러그인이 없는지 확인하세요.
cms-other-host = 워드프레스가 알려 주는 기사 주소가 이 사이트가 아닌 { $host }에 있습니다. 워드프레스의 사이트 주소를 고치거나 웹훅을 쓰세요.
cms-silent = CMS가 알리지 않은 새 기사 { $count }건이 목록에 올라왔습니다. CMS의 웹훅과 토큰을 확인하거나 설정에서 `cms`를 빼세요.
cms-last-heard = CMS의 마지막 발행 알림: { $at }
cms-title-waiting = 열린 문제는 없지만, CMS가 발행한 기사 { $count }건이 아직 어느 목록에도 없습니다.

cms-not-json = JSON 형식이 아닙니다({ $detail }). { "{" }"url": "…", "title": "…"{ "}" } 형태로 보내세요.
cms-no-url = 기사의 `url`이 없습니다.
cms-bad-url = 쓸 수 없는 기사 주소입니다: { $detail }.
cms-other-site = { $url }: 다른 사이트의 주소입니다. 설정에 적은 사이트의 공개 기사 주소를 넣으세요.
cms-not-a-story = { $url }: 홈페이지이거나 감시 중인 목록입니다. 기사 자체의 주소를 넣으세요.
cms-bad-time = ‘{ $text }’: 시각이 아니거나 1년 넘게 뒤입니다. 2026-03-03T09:30:00+09:00처럼 적으세요.
cms-bad-field = `{ $name }` 값의 형식이 틀렸습니다. `follow`는 true나 false, 나머지는 문자열입니다.
cms-inbox-full = 이미 기사 { $limit }건이 대기 중이라 더 받을 수 없습니다. `newsmon run`을 실행하면 처리됩니다.
cms-line = { $line }번째 줄: { $cause }
cms-empty = 입력에 기사가 없습니다. 프로그램이 만드는 입력이라면 그 프로그램이 정상 실행됐는지 확인하세요.
cms-taken = { $count ->
    [0] 접수한 기사가 없습니다.
   *[other] 기사 { $count }건을 접수했습니다. 다음 확인 때 반영됩니다.
}
cms-refused = { $count }건은 받지 못했습니다. 고쳐서 다시 보내세요. 같은 기사를 다시 보내도 괜찮습니다.

cms-hook-off = 이 호출을 받는 사이트가 없습니다. 설정에 `cms.token_env`를 적고 newsmon이 실행되는 곳에 그 환경 변수를 지정하세요.
cms-wrong-token = 토큰이나 서명이 없거나 틀렸습니다. `cms.token_env` 변수의 값을 `Authorization: Bearer`로 보내거나 Ghost 웹훅의 Secret에 넣으세요.
cms-old-signature = 서명 시각이 이 서버의 시각과 { $limit } 넘게 차이 납니다. 두 서버의 시계를 확인하세요.
cms-too-large = 본문이 { $limit } MiB를 넘습니다. 기사의 주소, 제목, 섹션, 시각만 보내세요.

## A story's timeline

cms-step-announced = CMS가 발행을 알림
cms-step-corrected = 제목 수정. 이전 제목: ‘{ $former }’
cms-step-sent-again = 수정 내용을 IndexNow에 전송
cms-step-fetched-again = 제목 수정 뒤 { $crawler } 재방문
cms-not-fetched-again = 제목을 고친 뒤 검색 로봇이 다시 가져간 기록이 없습니다.
cms-no-channel = 발행됐지만 어느 목록에도 없음

## Following a story

follow-done = { $until }까지 집중 감시합니다: { $url }
follow-undone = 집중 감시를 끝냈습니다: { $url }
follow-not-followed = 집중 감시 중인 기사가 아닙니다. 목록은 `newsmon status`에 있습니다.
follow-too-many = 집중 감시는 사이트마다 { $limit }건까지입니다. 먼저 하나를 해제하세요. 목록은 `newsmon status`에 있습니다.
follow-too-long = 집중 감시 기간은 1분에서 { $limit }까지입니다.
follow-status = { $until }까지 집중 감시: { $story }
follow-note = { $until }까지 집중 감시하는 기사입니다.
staff-button-follow = 하루 동안 집중 감시
staff-about-follow = 확인할 때마다 이 기사를 살핍니다. 목록에 없거나 열리지 않거나 차단되면, 그리고 구글에 색인되면 알려 드립니다.
staff-button-unfollow = 집중 감시 해제
staff-about-unfollow = 평소의 확인 방식으로 돌아갑니다.

follow-summary-one = 집중 감시 중인 기사 ‘{ $title }’에 검색을 막는 문제가 있습니다.
follow-summary-many = 집중 감시 중인 기사 { $count }건에 검색을 막는 문제가 있습니다.
follow-unlisted = 감시 중인 섹션 페이지, 피드, 사이트맵 어디에도 없습니다
follow-unlisted-cause = 섹션을 지정해 발행했는지 확인하고 목록의 캐시를 비우세요.
follow-withdrawn = 의도한 것이라면 집중 감시를 해제하세요.
follow-unknown = 이 주소에서 기사를 본 적이 없습니다. 주소가 맞는지, 기사가 발행됐는지 확인하세요.
follow-ended = 문제가 { $length } 동안 이어지던 중 집중 감시를 해제했습니다. 복구 여부는 알 수 없습니다.
follow-indexed-subject = 구글 색인 완료 · { $title }
follow-indexed = ‘{ $title }’ 기사가 구글에 색인됐습니다. 발행 { $age } 뒤인 { $at }에 확인했습니다.
