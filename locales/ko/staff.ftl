## Where an incident stands

staff-with-ids = { $when } { $count ->
    [one] (번호 { $ids })
   *[other] (번호 { $ids })
}
staff-acknowledged-label = { $level } · 조치 중
staff-unstable-label = { $level } · 재발
staff-unstable = 상태가 불안정합니다. 지금까지 { $count }회 재발했습니다. 바뀔 때마다 메일을 보내지 않고, 한동안 정상이 이어지면 알려 드립니다.
staff-holding = { $since }부터는 정상입니다.
staff-improving = 마지막 확인에서는 나아졌습니다. 다음 확인에서도 그러면 종료합니다.
staff-steady = 정상으로 돌아와 안정되었습니다. { $length } 동안 { $count }회 재발했습니다.
staff-was-accepted = 의도한 것으로 허용했습니다. 고쳐진 것은 아닙니다.
staff-was-relearned = 다시 학습하도록 해서 종료했습니다. 복구 여부는 알 수 없습니다.
staff-event-relapsed = 재발(가장 최근)
staff-planned = 예정된 작업
staff-in-maintenance = { $until }까지 예정된 작업 시간입니다. 그때까지 남아 있는 문제는 알려 드립니다.
staff-source-accepted = 허용함
staff-source-unstable = 불안정

## Notes and acceptances

staff-notes = 메모
staff-note = { $action ->
    [acknowledged] 접수
    [accepted] 의도한 것으로 허용
    [unaccepted] 허용 취소
    [muted] { $until }까지 알림 보류
    [unmuted] 알림 보류 해제
    [maintenance] { $until }까지 예정된 작업
    [relearned] 다시 학습
   *[noted] 메모
}
staff-covers = { $causes } — { $scope }
staff-scope-site = 사이트 전체(새 기사 포함)
staff-scope-scattered = 드문드문 나오는 기사(새 기사 포함, { $run }건 연속은 제외)
staff-scope-folder = { $folder } 아래 모든 페이지(새 기사 포함)
staff-scope-section = { $name } 섹션의 모든 기사(새 기사 포함)
staff-scope-pages = { $count ->
    [1] { $url } 한 곳
   *[other] { $url } 등 페이지 { $count }개
}
staff-scope-once = { $at }까지 시작된 이번 한 건
staff-acceptance = 허용 { $id }번({ $at }) · { $covers }
staff-accepted-on = { $site }에서 허용한 항목

## In a mail

staff-mail-next = 복구되면 다시 알려 드립니다.
staff-mail-page = 대시보드에서 보기
staff-mail-buttons = 대시보드에서 접수, 메모, 다시 확인하기
staff-mail-ack = 담당자가 조치 중이면 접수하세요. 재알림이 멈춥니다.
staff-offer = 의도한 것이라면 허용하세요. 허용 범위: { $covers }. 이 범위를 벗어나면 계속 알려 드립니다.

## What a command or a button says

staff-done-ack = 접수했습니다. 재알림은 보내지 않고, 복구되면 알려 드립니다.
staff-done-note = 메모를 남겼습니다.
staff-done-recheck = 방금 다시 확인했습니다.
staff-done-mute = 알림을 보류했습니다. 보류가 끝날 때 남아 있는 문제는 알려 드립니다.
staff-done-unmute = 알림 보류를 해제했습니다.
staff-done-accept = 허용했습니다. 이 범위를 벗어나면 계속 알려 드립니다.
staff-done-unaccept = 허용을 취소했습니다. 문제가 남아 있으면 알려 드립니다.
staff-would-cover = 허용 범위: { $covers }.
staff-ask = 허용할까요? (y/n)
staff-not-accepted = 허용하지 않았습니다.
staff-accepted-next = 이 범위를 벗어나면 계속 알려 드립니다. 취소하려면 `newsmon unaccept { $id }`
staff-unaccepted = 허용을 취소했습니다: { $covers }. 문제가 남아 있으면 알려 드립니다.
staff-relearned = 다음 확인부터 다시 학습합니다: { $what }. 기록은 그대로 둡니다.{ $count ->
    [0] {""}
   *[other] {" "}이전 학습에 근거한 문제 { $count }건은 종료했습니다.
}
staff-no-open-incident = { $failing ->
    [0] 방금 확인했습니다. 진행 중인 문제가 없습니다.
   *[other] 방금 확인했고 { $failing }곳이 실패했습니다. 실패가 반복되지 않았거나 허용한 것이어서 진행 중인 문제는 없습니다.
}

## Refusals

staff-no-incident = { $id }번 문제가 없습니다. 문제 이력에서 번호를 확인하세요.
staff-no-subject = 설정에 없는 사이트나 감시 대상입니다: { $what }. 사이트 이름({ $names })이나 `newsmon status`에 나오는 주소를 적으세요
staff-no-acceptance = { $id }번 허용 항목이 없습니다. 허용 번호는 문제 번호와 다르며, `newsmon status`와 문제 이력 페이지에 나옵니다.
staff-is-over = { $id }번 문제는 이미 끝났습니다. 메모는 남길 수 있습니다.
staff-none-chosen = 선택한 문제가 없습니다. 하나 이상 선택하세요.
staff-nothing-to-accept = { $id }번 문제에는 허용할 것이 남아 있지 않습니다. 복구가 확인되면 저절로 끝납니다.
staff-empty-note = 메모가 비어 있습니다. 내용을 입력하세요.
staff-too-long = 너무 깁니다. 메모는 { $note }자, 이름은 { $name }자까지 쓸 수 있습니다.
staff-too-many-notes = 이 문제에는 메모가 { $limit }개 있어 더 남길 수 없습니다.
staff-not-watched = 문제 번호도, 감시 중인 사이트의 주소도 아닙니다. 주소 전체를 붙여 넣으세요.
staff-resting = 서버가 잠시 기다려 달라고 응답했습니다. 몇 분 뒤에 다시 시도하세요.
staff-nothing-to-fetch = { $id }번 문제는 접속 로그나 구글의 응답으로 판단하므로 다시 가져올 페이지가 없습니다. 회복되면 저절로 끝납니다.
staff-busy = 다른 확인이 진행 중입니다. 잠시 뒤에 다시 시도하세요.
staff-not-done = 처리하지 못함
staff-go-back = 브라우저에서 뒤로 가면 입력한 내용이 남아 있습니다.
staff-refused-read-only = 이 대시보드는 읽기 전용입니다.
staff-refused-read-only-how = newsmon 운영 담당자가 `web.edit_token_env`를 설정하면 버튼을 쓸 수 있습니다.
staff-refused-token = 편집 토큰이 필요합니다.
staff-refused-token-how = 뒤로 가서 버튼을 다시 누르고 비밀번호 칸에 편집 토큰을 입력하세요. 사용자 이름은 아무것이나 괜찮습니다.
staff-refused-cross-site = 다른 사이트에서 보낸 요청이어서 아무것도 바꾸지 않았습니다.
staff-refused-cross-site-how = 대시보드를 열고 그곳에서 버튼을 누르세요. 프록시를 쓴다면 `web.public_url`이 그 주소여야 합니다.

## The dashboard

staff-page-incidents = 문제 이력
staff-list-empty = 해당하는 문제가 없습니다.
staff-column-id = 번호
staff-column-began = 시작
staff-filter-state = { $state ->
    [open] 진행 중
   *[past] 끝남
}
staff-filter-from = 시작일
staff-filter-to = 종료일
staff-actions = 조치
staff-chosen = 대상
staff-field-by = 이름
staff-field-note = 메모 또는 사유
staff-mute-for = 보류 기간
staff-button-note = 메모 남기기
staff-about-note = 이 페이지와 복구 메일, 주간 보고서에 함께 나옵니다.
staff-button-ack = 접수
staff-about-ack = 담당자가 조치 중입니다. 재알림은 멈추고, 복구되면 알려 드립니다.
staff-button-recheck = 다시 확인
staff-about-recheck = 다음 차례를 기다리지 않고 지금 확인합니다.
staff-button-mute = 알림 보류
staff-about-mute = 이 문제의 알림만 보류합니다. 복구 소식은 바로 보냅니다.
staff-button-unmute = 보류 해제
staff-about-unmute = 이 문제의 알림을 다시 보냅니다.
staff-button-accept = 의도한 것으로 허용
staff-about-accept = 문제를 종료하고, 다음 범위는 더 알리지 않습니다.
staff-button-accept-these = 이 기사들만 허용
staff-about-accept-these = 문제를 종료하지만 새 기사는 계속 알립니다. 허용 범위는 다음과 같습니다.
staff-button-unaccept = 허용 취소
staff-about-unaccept = 취소하면 남아 있는 문제를 다시 알려 드립니다.
staff-about-story = 지금 이 기사에 수집을 막는 요인이 있는지 확인합니다.
staff-checked-now = 방금 확인한 결과
staff-story-page = 기사 이력 보기
