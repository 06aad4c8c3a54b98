delivery-test-subject = newsmon test message
delivery-test-works = This is a test from newsmon. It reached you, so alerts will too.
delivery-test-sites = Sites being watched: { $sites }

mute-done = Notices about { $what } are held until { $until }. What is still wrong then will be announced.
unmute-done = Notices about { $what } go out again from the next poll.
unmute-nothing = { $what } was not muted.
unmute-site-still = { $what } stays muted, because all of { $site } is. Unmute the site to end that.

delivery-dashboard = Details

delivery-summary-subject =
    Summary · { $count ->
        [one] A problem
       *[other] { $count } problems
    } came and went while alerts were held up
delivery-summary-why = For a while newsmon could not deliver alerts here. These problems began and ended in that time:
delivery-summary-when =
    { $times ->
        [1] { $from } to { $to }, { $length }
       *[other] { $times } times between { $from } and { $to }, { $length } in all
    }
delivery-summary-rest = Whatever is still wrong has an alert of its own. `newsmon status` shows how things stand now.
