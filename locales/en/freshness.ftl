cache-age = By its Age header, a cache has held this copy for { $age }.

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
quiet = No channel has shown a new article for unusually long.
quiet-expected = About { $count } articles usually come in these hours.
quiet-lenient = The silence is far longer than any that newsmon has seen on this site.
quiet-cause = Publishing has stopped in the CMS, or the whole site is served from an old copy. If the newsroom is closed, nothing needs doing.
quiet-cause-cache = A cache is serving old copies of the site. If the newsroom has published since, purge the CDN.
