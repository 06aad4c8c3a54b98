delivery-test-subject = newsmon 테스트 메일
delivery-test-works = newsmon이 보낸 테스트 메일입니다. 이 메일을 받으셨다면 알림도 정상적으로 도착합니다.
delivery-test-sites = 모니터링 중인 사이트: { $sites }

mute-done = { $what } 알림을 { $until }까지 보류합니다. 그때까지 남아 있는 장애는 알려 드립니다.
unmute-done = { $what } 알림을 다음 점검부터 다시 보냅니다.
unmute-nothing = { $what } 알림은 보류 중이 아닙니다.
unmute-site-still = { $site } 전체가 보류 중이어서 { $what } 알림도 계속 보류됩니다. 사이트 보류를 해제하세요.
