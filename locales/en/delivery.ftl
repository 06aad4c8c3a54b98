delivery-test-subject = newsmon test mail
delivery-test-works = This is a test from newsmon. It reached you, so alerts will too.
delivery-test-sites = Sites being watched: { $sites }
