delivery-test-subject = newsmon 테스트 메시지
delivery-test-works = newsmon이 보낸 테스트 메시지입니다. 이 메시지를 받으셨다면 알림도 정상적으로 도착합니다.
delivery-test-sites = 모니터링 중인 사이트: { $sites }

mute-done = { $what } 알림을 { $until }까지 보류합니다. 그때까지 남아 있는 문제는 알려 드립니다.
unmute-done = { $what } 알림을 다음 확인부터 다시 보냅니다.
unmute-nothing = { $what } 알림은 보류 중이 아닙니다.
unmute-site-still = { $site } 전체가 보류 중이어서 { $what } 알림도 계속 보류됩니다. 사이트 보류를 해제하세요.

delivery-dashboard = 자세히 보기

delivery-summary-subject = 요약 · 알림을 보내지 못한 사이 끝난 문제 { $count }건
delivery-summary-why = 한동안 이곳으로 알림을 보내지 못했습니다. 다음 문제는 그사이에 발생했다가 끝났습니다.
delivery-summary-when =
    { $times ->
        [1] { $from } ~ { $to }, { $length }
       *[other] { $from } ~ { $to } 사이 { $times }회, 총 { $length }
    }
delivery-summary-rest = 아직 해결되지 않은 문제는 따로 알려 드립니다. 현재 상태는 `newsmon status`에서 볼 수 있습니다.
