## Names

report-channel-category = Category pages
report-channel-feed = Feeds
report-channel-sitemap = Sitemaps
report-state-ok = OK
report-state-unknown = Unknown
report-state-warning = Warning
report-state-critical = Critical
report-kind-server-error = Server errors
report-kind-unreachable = Unreachable
report-kind-broken-source = Broken source
report-kind-blocked = Crawlers shut out
report-kind-stale = No fresh links
report-kind-crawler-errors = Crawlers get errors
report-kind-quiet = Nothing new on the site
report-kind-late = Stories listed late
report-kind-slow = Slow responses
report-kind-needs-javascript = Links need JavaScript
report-kind-certificate = Certificate expiring
report-kind-crawl-drop = Crawler visits dropped
report-source-ok = ok
report-source-unknown = unknown
report-source-failing = failing
report-source-stale = stale
report-source-blocked = blocked
report-source-late = late
report-source-slow = slow
report-source-needs-javascript = needs JS
report-source-certificate = certificate
report-guard-learning = learning
report-guard-witnesses = witnesses
report-guard-rhythm = rhythm
report-guard-fixed = fixed limit
report-guard-site = whole site
report-names-more = { $names } and { $count } more
report-more = and { $count } more
report-ago = { $length } ago
report-just-now = just now

## Problems and alerts

report-resolved = Resolved
report-closed = Closed
report-still-open = Still open
report-since = Since { $from } ({ $length }).
report-from-to = From { $from } to { $to }.
report-lasted = Back to normal. The problem lasted { $length }.
report-retired = This was taken out of the config after { $length } of trouble. It is no longer watched, and may not have recovered.
report-cause = Likely cause
report-affected = Stories affected
report-evidence = Evidence
report-check = Check it yourself
report-reminder = A reminder: this has not been fixed yet.
report-also =
    { $count ->
        [one] { $count } more incident
       *[other] { $count } more incidents
    }
report-see-status = `newsmon status` shows each of them in full.
report-how-to-mute = You will get another mail when this is over. To hold back notices while you work on it:

## Status

report-never-polled = Nothing has been polled yet.
report-start = Start watching with `newsmon run`, or poll once with `newsmon poll`.
report-stopped = newsmon is not polling, so no alert will come.
report-stopped-since = The last poll was { $length } ago, on { $at }, and what follows is from then. Start `newsmon run` again.
report-stopped-future = The last poll is dated { $at }, which is in the future. Check the clock, and that `newsmon run` is running.
report-unwatched = Not being polled: { $sites }. After a change to the config, reload or restart `newsmon run`.
report-title-unknown = Not every site is being watched.
report-title-ok = Search engines can find your new stories.
report-title-blip =
    { $count ->
        [one] No open incident, but { $count } source failed its last poll.
       *[other] No open incident, but { $count } sources failed their last poll.
    }
report-title-warning =
    { $count ->
        [one] { $count } incident needs a look.
       *[other] { $count } incidents need a look.
    }
report-title-critical =
    { $count ->
        [one] Search engines may be missing new stories: { $count } incident is open.
       *[other] Search engines may be missing new stories: { $count } incidents are open.
    }
report-last-poll =
    { $count ->
        [one] Watching { $count } source. Last poll: { $at } ({ $zone }).
       *[other] Watching { $count } sources. Last poll: { $at } ({ $zone }).
    }
report-undelivered =
    { $count ->
        [one] { $count } notice has not been delivered yet; newsmon keeps trying.
       *[other] { $count } notices have not been delivered yet; newsmon keeps trying.
    }
report-mail-folder = No mail is sent until `email.smtp` is set. Alerts are saved in { $folder }
report-muted-label = { $level }, muted
report-muted-site = Notices are muted until { $until }.
report-muted-source = Notices about { $source } are muted until { $until }.
report-muted-reason = Reason: { $reason }
report-idle-sources = Not polled lately: { $sources }. After a change to the config, reload or restart `newsmon run`.
report-site-articles =
    { $count ->
        [one] { $number } new article in the last { $period }
       *[other] { $number } new articles in the last { $period }
    }
report-column-source = Source
report-column-state = State
report-column-fresh = Fresh link
report-column-listed = Listed
report-column-never = Never
report-column-median = Median
report-column-p95 = 95%
report-column-guard = Guard
report-legend-delay = Half of the new stories were listed within "Median" of publication, and nearly all within "95%". "Never" is the share that should have been listed and was not.
report-legend-undated =
    { $count ->
        [one] { $count } article has no publication time, so its delay runs from the first sighting.
       *[other] { $count } articles have no publication time, so their delay runs from the first sighting.
    }
report-legend-witnesses = witnesses: a freeze shows when stories that other channels list are missing here.
report-legend-rhythm = rhythm: a freeze shows when it is silent for far longer than its usual pace allows.
report-legend-site = whole site: no other source to compare with, so only silence on the whole site shows.
report-legend-learning = learning: still learning its habits, so a freeze may take over a day to show. Errors show at once.

## An article's timeline

report-step-published = Published
report-step-listed = Listed on { $channel } { $name }
report-step-boxed = Shown in a side box on { $channel } { $name }
report-step-crawled = Fetched by { $crawler }
report-step-search = First reader from a search engine
report-step-after = { $step }, { $delay } after publication
report-step-within = { $step }, within { $max } of publication
report-step-between = { $step }, { $min } to { $max } after publication
report-step-baseline = { $step }, already there at newsmon's first poll
report-step-first = { $step }: the first sighting, with no publication time known
report-step-undated = { $step }, within { $max } of the first sighting
report-step-gap = { $step } (after a gap in polling)
