delivery-test-subject = newsmon test mail
delivery-test-works = This is a test from newsmon. It reached you, so alerts will too.
delivery-test-sites = Sites being watched: { $sites }

mute-done = Notices about { $what } are held until { $until }. What is still wrong then will be announced.
unmute-done = Notices about { $what } go out again from the next poll.
unmute-nothing = { $what } was not muted.
unmute-site-still = { $what } stays muted, because all of { $site } is. Unmute the site to end that.
