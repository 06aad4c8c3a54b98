## Trouble with a log

crawls-log-missing = The access log { $path } cannot be opened: there is no such file. Check `access_logs` in the config.
crawls-log-cannot-read = The access log { $path } cannot be read: { $reason }. Check that it is a whole log file and that newsmon's user may read it.
crawls-log-unknown-format = The access log { $path } is in no known format. Copy nginx's `log_format` into the site's config. Its first line has this shape: { $text }
crawls-log-no-agent = The access log { $path } has no User-Agent, so crawlers cannot be told from readers. Switch the server to the "combined" log format, or add that field.
crawls-log-other-hosts = The access log { $path } has only requests for other hosts, such as { $host }. Check that it is this site's log.
crawls-log-stopped = The access log { $path } has not grown since { $since }, so crawler visits are unknown from then on. Check that the server still writes to it.
crawls-log-proxy = The access logs seem to show only a proxy's or CDN's addresses, so real crawlers cannot be told from impostors. Log X-Forwarded-For and list the proxy under `trusted_proxies`, or use the CDN's own log.
crawls-log-unreadable = { $n ->
        [one] 1 log line could not be read. It is line
       *[other] { $n } log lines could not be read. One is line
    } { $line } of { $path }, shown with personal details blanked out: { $text }

## crawls

crawls-title = { $site }: crawlers in the last { $period }
crawls-no-logs = No access log has been read. Add `access_logs` to this site in the config, or run `newsmon crawls import --site { $site } FILE`.
crawls-not-read = No line of the access logs has been read yet. They are read while `newsmon run` or `newsmon poll` runs.
crawls-no-lines = The logs have no line in this period; they end at { $until }. Try a longer `--since`.
crawls-legend = Unverified visits could not be checked by an address list or DNS. Impostors only used the name, and count nowhere else. Errors are answers of 5xx, 429 or 403.
crawls-absent = No visit from { $crawlers }.
crawls-forbidden = ! { $crawler } fetched what robots.txt forbids it, such as { $path }. Fetches: { $count }, the last on { $at }. Unverified visits may be an impostor's.
crawls-heading-articles = { $n ->
        [one] First crawl of the one story published in this time
       *[other] First crawl of the { $n } stories published in this time
    }
crawls-heading-sources = Average time between visits
crawls-heading-days = Visits (and errors) by day
crawls-heading-last = Last visits
crawls-heading-bots = Other bots, by the name they give
crawls-heading-trap = Caught by the trap link
crawls-heading-referrers = Inbound links
crawls-not-fetched = Not yet fetched by { $crawler }:
crawls-waiting = out for { $time }
crawls-once = once
crawls-visitor = { $at } from { $address } (visits: { $visits })
crawls-most-referred = New stories that got the most readers from outside:
crawls-more = and { $n } more
crawls-column-crawler = Crawler
crawls-column-verified = Verified
crawls-column-unverified = Unverified
crawls-column-impostors = Impostors
crawls-column-errors = Errors
crawls-column-response = Average response
crawls-column-fetched = Fetched
crawls-column-not-fetched = Not fetched
crawls-column-median = Median from publication
crawls-column-source = Source
crawls-column-day = Day
crawls-column-server-errors = 5xx to anyone
crawls-column-host = From
crawls-column-readers = Visits

## crawls import

crawls-import-new = { $n ->
        [1] 1 new request
       *[other] { $count } new requests
    }
crawls-import-known = { $n ->
        [1] 1 line that was read before
       *[other] { $count } lines that were read before
    }
crawls-import-other-hosts = { $count } for other sites
crawls-import-empty = The file is empty, or has only comments.
crawls-import-unended = The last line is incomplete, and was left out.

## Incidents

crawls-errors-summary = The access log shows many { $status } errors for { $crawlers }.
crawls-errors-summary-refused = The access log shows that { $crawlers } is often refused, with 403 or the like.
crawls-errors-refusals = 403 or another refusal (202, 401, 405, 444…)
crawls-errors-count = { $crawler } got an error on { $errors } of { $visits } visits since { $since } ({ $kinds }).
crawls-errors-verified = These visits are verified as the real { $crawler }. Its last visit came from { $address }.
crawls-errors-unverified = These visits call themselves { $crawler }, which could not be verified.
crawls-errors-readers = In the same time, readers got such an error on { $errors } of { $requests } requests.
crawls-errors-cause-refused = A firewall, bot filter or access rule is refusing { $crawler }, and pages that it cannot fetch drop out of search. Ask whoever runs the firewall or CDN what changed, and to let its addresses in. If the rule goes by address, the check below will still succeed.
crawls-errors-cause-throttled = A rate limit is catching { $crawler }, which then crawls the whole site more slowly. Ask whoever runs the server or CDN to exempt its addresses.
crawls-errors-cause-alone = The server fails for { $crawler } while readers are served. A bot filter may be answering 503, or the pages that it asks for are not cached and the server cannot make them. Ask the server's operator to look up its requests in the error log.
crawls-errors-cause-server = The server is failing or overloaded, and { $crawler } will slow down for as long as that lasts. Ask the server's operator to look at the error log for this time.
crawls-drop-summary = The access log shows far fewer visits than usual from { $crawlers }.
crawls-drop-count = Visits by { $crawler } in the last { $window }: { $visits }, where about { $usual } are usual.
crawls-drop-errors = { $crawler } got { $errors } errors in that time and the day before.
crawls-drop-cause = The log is still growing, so the crawler is staying away or is stopped before it reaches the server. Look for a new rule in the CDN or firewall and a change to robots.txt (`newsmon audit` checks it), and see the crawl report in the search engine's console. A CDN that now answers from its cache hides visits too.
crawls-drop-cause-errors = Crawlers slow down after errors, and speed up again over some days once the errors end. `newsmon crawls` shows visits beside errors by day.
