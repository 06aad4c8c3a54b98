delivery-test-subject = newsmon 테스트 메일
delivery-test-works = newsmon이 보낸 테스트 메일입니다. 이 메일을 받으셨다면 알림도 정상적으로 도착합니다.
delivery-test-sites = 모니터링 중인 사이트: { $sites }
