answer = Last answer: status { $status } in { $time }.
answer-from = Last answer: status { $status } from { $address } in { $time }.
answer-redirected = It redirects ({ $status }) to { $url }
answer-cache = Cache headers: { $headers }
cache-age = By its Age header, a cache has held this copy for { $age }.

failing-in-a-row = { $failed ->
    [one] The last poll failed.
   *[other] The last { $failed } polls failed.
}
failing-by-rate = It fails on and off: { $failed } of the last { $polls } polls.
failing-child = The sitemap index answers, but its newest sitemap does not: { $url }
failing-detail = Detail: { $detail }
blackout = No site can be reached, so the monitor's own network is probably down.
blackout-cause = The other sites are unreachable too ({ $sites }). Open one on a phone: if it loads, check the network, DNS and proxy of the server that runs newsmon.

failure-dns = The host name cannot be looked up.
failure-dns-cause = The domain has expired, its DNS records are wrong, or this server's DNS is down. If the site loads on a phone, the fault is on the server that runs newsmon.
failure-connect = The server does not accept connections.
failure-connect-cause = The web server is down, or a firewall is in the way. If the site loads on a phone, the fault is on the network of the server that runs newsmon.
failure-tls = The secure connection fails.
failure-tls-cause = HTTPS is off on this port, or the server offers only versions older than TLS 1.2. Ask the host or CDN to check its HTTPS settings.
failure-expired = The HTTPS certificate has expired.
failure-expired-cause = Its renewal failed, or the server was not reloaded after it. Readers see a security warning. Ask the host or CDN to renew it now.
failure-not-yet-valid = The HTTPS certificate is not valid yet.
failure-not-yet-valid-cause = The clock of the machine that runs newsmon is behind, or a new certificate was installed before its first day. If the site opens on your phone, correct that clock.
failure-other-name = The HTTPS certificate is for another host name.
failure-other-name-cause = This name was left out of the certificate, or DNS leads to another site's server. Readers see a security warning. Ask the host or CDN for a certificate that includes it.
failure-revoked = The HTTPS certificate was revoked.
failure-revoked-cause = Its issuer has withdrawn it. Ask the host or CDN to install a new one.
failure-untrusted = The HTTPS certificate is not trusted.
failure-untrusted-cause = The server leaves out its intermediate certificate, or the certificate is self-signed. Browsers often make up for the first, so the site may look fine. Ask the host or CDN to install the full chain.
failure-timeout = The server does not answer in time.
failure-timeout-cause = The server or its database is overloaded, or a firewall drops the requests. Crawlers that time out come less often.
failure-transfer = The connection breaks before the answer is complete.
failure-transfer-cause = The web server is crashing, or a proxy or firewall cuts the connection. The server's error log should tell which.
failure-redirect = Its redirects lead nowhere.
failure-redirect-cause = Two redirect rules contradict each other, often one at the CDN and one in the CMS, or a rule needs a cookie. Check the rules that changed last.
failure-too-large = The answer is too large to read.
failure-too-large-cause = A template is looping, or the file has outgrown what crawlers accept. Split a large sitemap into several under an index.
failure-private = It leads to a private network address.
failure-private-cause = An internal address has leaked into a redirect or an index, where crawlers cannot follow it. If only this server sees the site at such an address, set allow_private_addresses for the site.
failure-challenge = A bot challenge is served in place of the content (status { $status }).
failure-challenge-cause = The CDN's or firewall's bot protection stops newsmon, and may stop crawlers too. Exempt verified crawlers, and let newsmon through by its address or by a secret in the site's headers setting.
failure-soft-404 = A "not found" page is served, with status 200.
failure-soft-404-cause = The section was removed or renamed. Redirect the old address, and put the new one in the config.
failure-maintenance = A maintenance notice is served in place of the content (status { $status }).
failure-maintenance-cause = The site is in maintenance mode. If that is planned, the notice should be sent with status 503, or search engines may index it.
failure-consent = A consent wall is served in place of the content.
failure-consent-cause = Crawlers accept no cookies, so they never get past it. Show the consent request over the page, not in place of it.
failure-no-links = The page has no article links that a crawler can follow.
failure-no-links-cause = The list is empty, or its links need JavaScript or are marked nofollow; `newsmon audit` tells which. If the page looks right, `newsmon links` shows what is read from it, and selector or article_pattern corrects that.
failure-web-page = A web page is served in place of the feed or sitemap.
failure-web-page-cause = The file has moved, or the CMS module that makes it is off. Check its address in the CMS and in the config.
failure-malformed = Nothing can be read from the answer.
failure-malformed-cause = The CMS writes an empty or damaged file, often because an error message got into it. Open it in a browser and look at its first lines.
failure-rate-limit = The server answers { $status } (too many requests).
failure-rate-limit-cause = A rate limit is refusing requests, and Google slows down when it gets this answer. Exempt verified crawlers and newsmon, or raise the site's interval.
failure-gateway = The server answers { $status } (gateway error).
failure-gateway-cause = The CDN or proxy is up, but the CMS behind it is down or too slow. Ask whoever runs the CMS server.
failure-unavailable = The server answers { $status } (service unavailable).
failure-unavailable-cause = The server is overloaded, restarting or in maintenance. Crawlers slow down at once, and drop pages if it lasts for days.
failure-server = The server answers { $status } (server error).
failure-server-cause = The CMS fails while making the answer, often after an update or because of its database. Its error log should tell why.
failure-missing = The server answers { $status } (not found).
failure-missing-cause = It was removed or has moved. Restore it or redirect its address, or else correct the address in the config.
failure-refused = The server answers { $status } (access refused).
failure-refused-cause = A firewall rule or a permission refuses newsmon, and may refuse crawlers too. `newsmon crawls` shows what they get, if access logs are set up.
failure-status = The server answers { $status } in place of the content.
failure-status-cause = The server or CDN rejects an ordinary request for this address. Check the address in the config, then the rules that changed last.

stale-witnessed = New articles are published but not listed here.
stale-witnessed-count = { $count ->
    [one] Other channels show 1 article that belongs here and is overdue.
   *[other] Other channels show { $count } articles that belong here and are overdue.
}
stale-waited = waiting { $time }
stale-rhythm = No new article has been listed for far longer than is usual.
stale-expected = Going by the rest of the site, about { $count } new links should have come.
stale-unclaimed = Articles published meanwhile that no watched section lists: { $count }.
stale-limit = No new article has been listed for { $limit } or more.
stale-limit-configured = That is the limit set by stale_after.
stale-limit-lenient = newsmon is still learning its habits, so this is a lenient limit.
stale-last-link = Last fresh link: { $time }.
stale-no-link-yet = It has shown no fresh link since newsmon began to watch it.
bypass-newer = { $count ->
    [one] A request past the cache shows 1 newer article.
   *[other] A request past the cache shows { $count } newer articles.
}
bypass-same = A request past the cache gets the same old list.
bypass-cached = A request meant to go past the cache was answered from the cache too.
bypass-failed = A request past the cache failed. { $failure }
stale-cause-cache = The CDN or page cache serves an old copy; the CMS behind it is up to date. Purge this address, then shorten its cache time or purge it on each publication.
stale-cause-stubborn-cache = A cache serves an old copy, and cannot be bypassed from outside. Purge this address at the CDN; if the list is still old then, the fault is in the CMS.
stale-cause-origin-down = The cache keeps serving an old copy because the server behind it fails. Ask whoever runs the CMS server.
stale-cause-cms = The CMS itself is not listing the stories. Ask the vendor to check the job or internal cache that builds this list, and the stories' section.
stale-cause-generator = The CMS has stopped rebuilding this file. Ask the vendor to check the job or plug-in that makes it.
stale-cause-unclear = Either a cache serves an old copy or the CMS is not listing the stories. Purge this address; if the list is still old then, ask the CMS vendor.
stale-cause-unwitnessed = The list has frozen in the CMS or a cache, or the desk has stopped publishing. Ask the desk for its latest story: if that is not listed, ask the CMS vendor.

late = New articles usually take over { $limit } to be listed here.
late-median = The recent median delay is { $median }.
late-cause = It is rebuilt on a slow schedule, or cached for too long; ask the CMS vendor to refresh it on each publication. If every source is late alike, check the stories' stated times and time zone.
late-cause-cache = A cache keeps it for too long. Shorten its cache time to a few minutes, or purge it on each publication.
slow = Answers usually take over { $limit }.
slow-median = The recent median response time is { $median }.
slow-cause = The server is overloaded, or builds this answer anew for each request. Crawlers visit slow sites less often; caching it for a minute usually helps.
quiet = No channel has shown a new article for unusually long.
quiet-expected = About { $count } articles usually come in these hours.
quiet-lenient = The silence is far longer than any that newsmon has seen on this site.
quiet-cause = Publishing has stopped in the CMS, or the whole site is served from an old copy. If the newsroom is closed, nothing needs doing.
quiet-cause-cache = A cache is serving old copies of the site. If the newsroom has published since, purge the CDN.
certificate = The certificate of { $host } ends on { $ends }, in { $left }.
certificate-ended = The certificate of { $host } ended on { $ends }.
certificate-cause = It has not been renewed, or the new one was not installed. Once it ends, readers get a warning and crawlers stay away.

trouble-subject = newsmon cannot record its polls
trouble-opened = newsmon cannot write to its database, so your sites are not being watched and no other alert will come.
trouble-next = Please pass this on to whoever runs the server. newsmon keeps trying, and writes again once it works.
trouble-resolved-subject = newsmon is recording its polls again
trouble-resolved = The database can be written again, and your sites are being watched. The time between counts as not watched.

mute-done = Notices about { $what } are held until { $until }. What is still wrong then will be announced.
unmute-done = Notices about { $what } go out again from the next poll.
unmute-nothing = { $what } was not muted.
unmute-site-still = { $what } stays muted, because all of { $site } is. Unmute the site to end that.
