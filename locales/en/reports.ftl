## Names

report-channel-category = Category pages
report-channel-feed = Feeds
report-channel-sitemap = Sitemaps
report-place =
    { $channel ->
        [category] a category page
        [feed] a feed
       *[sitemap] a sitemap
    }
report-either = { $first } or { $second }
report-state-ok = OK
report-state-unknown = Unknown
report-state-warning = Warning
report-state-critical = Critical
report-kind-server-error = Server errors
report-kind-unreachable = Unreachable
report-kind-broken-source = Broken source
report-kind-blocked = Crawlers shut out
report-kind-stale = Stopped listing stories
report-kind-crawler-errors = Crawlers get errors
report-kind-quiet = Nothing new on the site
report-kind-late = Stories listed late
report-kind-cannot-check = Cannot check
report-kind-incomplete = Stories left out
report-kind-slow = Slow responses
report-kind-needs-javascript = Links need JavaScript
report-kind-certificate = Certificate expiring
report-kind-broken-articles = Story pages are broken
report-kind-wrong-canonical = Wrong canonical address
report-kind-lost-articles = Earlier stories are gone
report-kind-followed-story = Followed story in trouble
report-kind-not-indexed = Not indexed by Google
report-kind-malformed = Malformed XML
report-kind-changed = Story pages lost something
report-kind-finding = Audit found an error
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
report-guard-witnesses = other lists
report-guard-rhythm = usual pace
report-guard-fixed = fixed limit
report-guard-site = whole site
report-names-more = { $names } and { $count } more
report-more = and { $count } more
report-ago = { $length } ago
report-just-now = just now
report-at-least-more = and at least { $count } more
report-stories =
    { $count ->
        [one] { $number } story
       *[other] { $number } stories
    }
report-side-box-only = side box only
report-job-logs = Reading the access logs
report-job-review = Looking for duplicates among earlier stories
report-job-rechecks = Checking stories again
report-job-audit = The daily audit
report-job-discovery = The search for new sources
report-job-search-console = Asking Search Console
report-job-indexnow = Telling IndexNow
report-job-follows = Checking followed stories

## Problems and alerts

report-resolved = Resolved
report-closed = Closed
report-still-open = Still open
report-since = Since { $from } ({ $length }).
report-since-now = Since { $from }.
report-from-to = From { $from } to { $to }.
report-lasted = Back to normal. The problem lasted { $length }.
report-partly-unwatched = { $ending } It may have lasted longer: newsmon was not polling for another { $length }.
report-withdrawn = Closed after { $length }: these stories are no longer listed anywhere. Their pages were not seen to recover.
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
report-then = { $now } At the time: { $then }

## Status

report-never-polled = Nothing has been polled yet.
report-start = Start watching with `newsmon run`, or poll once with `newsmon poll`.
report-stopped = newsmon is not polling, so no alert will come.
report-stopped-since = The last poll was { $length } ago, on { $at }, and what follows is from then. Start `newsmon run` again.
report-stopped-future = The last poll is dated { $at }, which is in the future. Check the clock, and that `newsmon run` is running.
report-unwatched = Not being polled: { $sites }. After a change to the config, reload or restart `newsmon run`.
report-title-unknown = Not every site is being watched.
report-title-ok = Search engines can find your new stories.
report-title-unseen = Nothing wrong was found, but not all could be checked.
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
        [one] { $number } new story in the last { $period }
       *[other] { $number } new stories in the last { $period }
    }
report-column-source = Source
report-column-state = State
report-column-fresh = Last new link
report-column-listed = Listed
report-column-never = Never
report-column-median = Median
report-column-p95 = 95%
report-column-guard = Compared with
report-legend-delay = Half of the new stories were listed within "Median" of publication, and nearly all within "95%". "Never" is the share that should have been listed and was not.
report-legend-undated =
    { $count ->
        [one] { $count } story has no publication time, so its delay runs from the first sighting.
       *[other] { $count } stories have no publication time, so their delay runs from the first sighting.
    }
report-legend-witnesses = other lists: a freeze shows when stories that other channels list are missing here.
report-legend-rhythm = usual pace: a freeze shows when it is silent for far longer than its usual pace allows.
report-legend-site = whole site: no other source to compare with, so only silence on the whole site shows.
report-legend-learning = learning: still learning its habits, so a freeze may take over a day to show. Errors show at once.
report-title-undelivered = Alerts are not reaching anyone.
report-title-audit = The daily audit found an error that can keep stories out of search.
report-stalled = An alert has been waiting since { $at }, and no mail server or webhook has taken it.
report-job-failing = { $job } has been failing since { $since }: { $detail }
report-legend-side-box = side box only: shown in a box such as "latest" or "most read", but on no section's own list.
report-findings-summary =
    The daily audit found { $errors ->
        [one] 1 error
       *[other] { $errors } errors
    } and { $warnings ->
        [one] 1 warning
       *[other] { $warnings } warnings
    }: { $titles }. The fixes are on the dashboard, and in `newsmon audit`.

## An article's timeline

report-step-published = Published
report-step-listed = Listed on { $name } ({ $channel })
report-step-boxed = Shown in a side box on { $name } ({ $channel })
report-step-crawled = Fetched by { $crawler }
report-step-search = First reader from a search engine
report-step-after = { $step }, { $delay } after publication
report-step-within = { $step }, within { $max } of publication
report-step-between = { $step }, { $min } to { $max } after publication
report-step-baseline = { $step }, already there at newsmon's first poll
report-step-first = { $step }: the first sighting, with no publication time known
report-step-undated = { $step }, within { $max } of the first sighting
report-step-gap = { $step } (after a gap in polling)
report-step-sound = Its page was checked, and nothing was wrong
report-step-faulty = Its page was checked: { $fault }
report-step-incident = Hit by an incident · { $what }
report-held-frozen = It is waiting for { $name }, which has been frozen since { $since }.
report-held-failing = It is waiting for { $name }, which has been failing since { $since }.
report-held-late = It is waiting for { $name }, which has been listing stories late since { $since }.
report-held-site = It is waiting for the site's lists, which have been frozen since { $since }.
report-article-side-box = Only a side box has shown it. No section has it in its own list.
report-article-waiting = It is new, and may yet reach { $places }.
report-article-unwatched = Whether it was on { $places } is not known: newsmon was not watching when it came out.
report-article-unlogged = Whether a crawler fetched it is not known: the access logs do not cover the time when it came out.

## The week

report-digest = Weekly digest
report-was = was { $figure }
report-tile-articles = { $days ->
    [one] New stories in a day
   *[other] New stories in { $days } days
}
report-tile-delay =
    { $channel ->
        [category] Median time to a category page
        [feed] Median time to a feed
       *[sitemap] Median time to a sitemap
    }
report-tile-coverage =
    { $channel ->
        [category] Reached a category page
        [feed] Reached a feed
       *[sitemap] Reached a sitemap
    }
report-tile-incidents = { $days ->
    [one] Incidents in a day
   *[other] Incidents in { $days } days
}
report-tile-indexed = Indexed by Google
report-tile-clicks = Clicks from Google
report-tile-outage = Hours of outage
report-period = Report
report-period-incidents =
    { $count ->
        [0] No incident in this period.
        [one] 1 incident in this period.
       *[other] { $count } incidents in this period.
    }
report-period-empty = the period is empty; --since must be before --until, and in the past
report-period-minutes = that period is under an hour, since `m` means minutes; for a month, write `--since 30d`
report-page-month = Month
report-month-done = What was done
report-month-nothing = Nobody has acknowledged, noted or accepted anything.
report-week-clicks = Nothing is broken now, but clicks from Google have fallen sharply.
report-rest-usual = What is healthy and unchanged is left out. The dashboard has it all.
report-heat-stories = Story pages
report-not-asked = Whether Google has indexed it is not known, since Google was not asked. With Search Console, newsmon asks about new stories, or about a sample of them.
report-unknown-address = newsmon has no record of this address, so whether it was listed is not known. It has watched { $site } since { $since }, and knows only the stories that the lists showed while it was polling.
report-search-several = Several stories match. Give one's address, or more of its headline:
report-trend-sooner = stories are listed sooner
report-trend-later = stories are listed later
report-trend-fuller = fewer stories are missed
report-trend-thinner = more stories are missed
report-trend-calmer = fewer incidents
report-trend-rougher = more incidents
report-trend-none = Too little of this period or the one before was watched to compare them.
report-trend-same = About the same as the period before.
report-trend-better = Better than the period before: { $better }.
report-trend-worse = Worse than the period before: { $worse }.
report-trend-mixed = Mixed against the period before: { $better }, but { $worse }.
report-week-empty = No new story was seen in this period.
report-week-losses = Nothing is broken now, but stories were missed, hidden or late this week.
report-week-partial = newsmon watched { $share } of this period, and the figures cover only that.
report-section-sites = Sites
report-section-channels = How soon stories were listed
report-section-categories = By category
report-section-crawlers = Time to first crawl
report-section-incidents = Incidents
report-section-health = Errors and response time
report-section-slowest = Slowest stories
report-section-unlisted = Stories never listed
report-section-reading = About these figures
report-section-sources = Sources, last 7 days
report-section-open = Open incidents
report-column-site = Site
report-column-outage = Outage
report-column-channel = Channel
report-column-half = Median
report-column-most = 95% within
report-column-coverage = Coverage
report-column-stories = Stories
report-column-crawler = Crawler
report-column-fetched = Fetched
report-column-visits = Visits
report-column-incident = Incident
report-column-lasted = Lasted
report-column-week = This period
report-column-from = From
report-errors =
    { $count ->
        [one] { $number } error
       *[other] { $number } errors
    }
report-polls =
    { $count ->
        [one] { $number } poll
       *[other] { $number } polls
    }
report-error-rate = Polls that failed
report-response-time = Mean response time
report-watched = Share of the time watched
report-no-logs = No access log was read. Set `access_logs` to see when search engines fetch your stories.
report-no-incidents = None in this period.
report-story-slow = { $delay } to reach { $place }
report-story-unlisted = never reached { $places }
report-unlisted-more = And { $number } more. `newsmon export --format csv --since 7d` has them all.
report-digest-cut = Not every site's details fit in one mail. See the dashboard, or `newsmon digest --site NAME`.
report-digest-legend = Half of the stories were listed within the median. Times run from publication to the poll that first saw the link. Coverage is the share of new stories that were listed at all. Being listed means that a story can be found; only the access logs show that it was crawled.
report-section-sections = By section: reaching { $place }
report-section-audit = Daily audit
report-section-setup = What is watched
report-found = Found by newsmon and watched, though not in the config: { $names }.
report-column-section = Section
report-no-section =
    { $count ->
        [one] { $number } story names no section.
       *[other] { $number } stories name no section.
    }
report-side-box-note =
    { $count ->
        [one] { $number } story was only in a side box, and is not in the coverage.
       *[other] { $number } stories were only in a side box, and are not in the coverage.
    }

## What to fix

report-fix-first = What to fix first
report-fix-next = What to fix next
report-nothing-to-fix = newsmon found nothing to fix.
report-fix-unwatched = Not being polled
report-fix-unlisted =
    { $channel ->
        [category] Stories on no category page: { $number } ({ $share })
        [feed] Stories in no feed: { $number } ({ $share })
       *[sitemap] Stories in no sitemap: { $number } ({ $share })
    }
report-fix-unlisted-how =
    { $channel ->
        [category] Crawlers look on section pages first. Add such a section's page to the config if it has one; if it is there already, find out why it skips stories.
        [feed] Check the feed's filters and its limit on items, unless it is meant to be a selection.
       *[sitemap] Ask the CMS vendor to add every story to the news sitemap as it is published.
    }
report-fix-late = { $name } ({ $channel }) takes { $delay } to list a story
report-fix-late-how = A cache or a scheduled rebuild usually causes this. Have it purged or rebuilt whenever a story is published.
report-fix-past = { $count ->
    [one] Earlier · { $what } (for { $length })
   *[other] Earlier · { $what } ({ $count } times, { $length } in all)
}
report-fix-past-how = It is over, but its cause may return. The diagnosis at the time: { $cause }
report-fix-errors = { $share } of polls failed
report-fix-clicks = Clicks from { $place } fell by { $share }
report-fix-clicks-how = They went from { $before } to { $now }. If no big story explains the earlier figure, look for a release at that time, and at Manual actions in Search Console.
report-fix-errors-how = No failure lasted long enough for an alert, but crawlers meet them too, and slow down. Ask for a look at the server's error log.
report-fix-crawler-errors = { $crawler } got errors on { $share } of its visits
report-fix-crawler-errors-how = Crawlers come less often after errors. `newsmon crawls` shows what they got; check the firewall and any rate limit.
report-fix-no-visits = { $crawler } did not come
report-fix-no-visits-how = Register the site and its sitemap with that search engine, and run `newsmon audit` to see whether anything shuts it out.
report-fix-gaps = newsmon watched only { $share } of the time
report-fix-gaps-how = No alert can come while it is off. Run it as a service, and set `heartbeat` to hear when it stops.
report-fix-logs = The access logs need attention
report-fix-sitemap = No sitemap is watched
report-fix-sitemap-how = A news sitemap tells search engines of a story at once, and shows newsmon what the other pages lack. Add yours under `sitemaps`.
report-cost =
    { $count ->
        [one] It has hit { $number } story.
       *[other] It has hit { $number } stories.
    }
report-cost-past =
    { $count ->
        [one] It hit { $number } story.
       *[other] It hit { $number } stories.
    }
report-cost-lost =
    { $count ->
        [one] It cost { $number } story, which was never listed.
       *[other] It hit { $number } stories, and { $lost } of them never got listed.
    }
report-cost-with = This counts what came with it: { $what }.
report-fix-side-box = Stories only in a side box: { $number } ({ $share })
report-fix-sections = By section: { $sections }.
report-fix-no-section =
    { $count ->
        [one] { $number } story names no section: give it one in the CMS, or add its page to the config.
       *[other] { $number } stories name no section: give each one in the CMS, or add their page to the config.
    }
report-fix-job = A background check is failing
report-fix-suggested = Parts of the site are not watched
report-fix-rhythm = A freeze could go unnoticed

## The dashboard

report-page-overview = Overview
report-page-articles = Find a story
report-skip = Skip to the content
report-search = Find
report-search-hint = A story's URL or headline
report-lost = newsmon is not answering. This page is out of date.
report-updated = As of { $at } ({ $zone }). This page refreshes itself.
report-open-site = Charts and details →
report-technical = Evidence, and how to check it
report-heat-title = New links by hour
report-heat-empty = This fills in after the first poll.
report-heat-links = new links
report-heat-critical = critical incident
report-heat-warning = warning
report-heat-unpolled = no good poll
report-earlier = ← Earlier
report-later = Later →
report-chart-delay = Median delay
report-chart-response = Mean response time
report-chart-visits = Crawler visits an hour
report-no-delays = No delay has been measured yet. Stories that were listed before newsmon began have none, so this starts with the next one published.
report-as-table = Show as a table
report-timeline = Timeline
report-referrers = Sites that sent readers
report-article-absent = So far it has not reached { $places }.
report-article-uncrawled = The access logs show no search engine fetching it up to { $until }.
report-article-explain = To see what hinders crawlers on this page right now:
report-newest = All stories
report-results = Stories that match “{ $query }”
report-no-articles = No story has been seen yet. They appear after the first poll.
report-not-found = No story that newsmon knows has those words in its headline. Try fewer words, or paste the story's address.
report-no-page = There is no such page.
report-no-page-how = The overview lists the sites that are in the config.
report-no-data = The database cannot be read.
report-cannot-show = Not shown
report-no-incident = There is no such incident.
report-no-incident-how = It may be older than `retention`, or its site may have left the config.
report-bad-query = This address is incomplete or mistyped.
report-bad-query-how = Check that the whole link was copied, or start again from the menu.
report-future-month = That month has not begun.
report-future-month-how = Choose this month or an earlier one.
report-too-many = A download holds at most { $limit } stories.
report-too-many-how = Choose a site or a day, or run `newsmon export --format csv`, which has no limit.
report-refused-token = Sign in to see this dashboard.
report-refused-token-how = Give the token as the password with any user name, or as a Bearer token. In a browser, reload to be asked again.
report-refused-host = Without a token, newsmon answers only as localhost.
report-refused-host-how = Set `web.token_env` to use another name.
report-signed-out = The token has changed. This page is out of date.
report-sign-in = Sign in again

## The Stories page

report-page-stories = Stories
report-stories-of-week = { $stories } in the last 7 days
report-stories-of-day = { $stories } on { $day }
report-stories-none = No new story matches. This list starts with the first story published after newsmon began watching.
report-stories-earlier = All stories, with those from before →
report-download = Download as CSV
report-filter-any = All
report-filter-day = Day
report-filter-show = Show
report-filter-apply = Apply
report-show-all = All stories
report-show-problems = With a problem
report-show-unlisted = Never listed
report-column-story = Story
report-column-page = Its page
report-column-crawled = Crawled
report-column-indexed = Indexed
report-path-listed = listed
report-path-missing = not listed
report-path-waiting = waiting
report-path-sound = ok
report-path-faulty = faulty
report-path-mended = mended
report-path-not-yet = not yet
report-path-not-indexed = not indexed
report-previous = ← Previous
report-next = Next →
report-rows = { $from }–{ $to } of { $total }
report-legend-stories = Times run from publication. A dash means not known: newsmon was not watching then, has no access log for that time, or has not asked Google.

## An incident's page

report-diagnosis = What happened
report-affected-none = No story is known to have been hit.
report-event-began = The trouble began, as far as is known
report-event-opened = newsmon confirmed it
report-event-resolved = Back to normal
report-event-retired = No longer watched
report-event-notice = The latest notice was written

## Findings

report-page-findings = Findings
report-finding-new = New this week
report-finding-standing = Standing
report-finding-fixed = Fixed
report-finding-error = Error
report-finding-warning = Warning
report-finding-note = Note
report-finding-accepted = Accepted
report-finding-where = Where
report-finding-fix = Fix
report-finding-seen = First found { $first }, last { $last }
report-findings-none = No error or warning.
report-findings-open = Details and fixes →
report-findings-audited = Once a day newsmon looks at each site as a crawler does. The last audit was on { $at }.
report-findings-waiting = Not audited yet: { $sites }. The first audit comes about an hour after watching begins; `newsmon audit` runs one now.
report-findings-empty = None.
report-findings-more = And { $count } more. Choose a site to see all of its findings.
