cache-age = By its Age header, a cache has held this copy for { $age }.

stale-witnessed = New stories are published but not listed here.
stale-witnessed-count = { $count ->
    [one] Other channels show 1 story that belongs here and is overdue.
   *[other] Other channels show { $count } stories that belong here and are overdue.
}
stale-waited = waiting { $time }
stale-rhythm = No new story has been listed for far longer than is usual.
stale-expected = Going by the rest of the site, about { $count } new links should have come.
stale-unclaimed-count = Stories published meanwhile that no watched section lists: { $count }.
stale-unclaimed = New stories are published but reach no watched section.
stale-suspect = Silent meanwhile: { $name } ({ $url }). { $link }
stale-hidden = New stories are published, but a cache hides them on every watched page, feed and sitemap.
stale-stopped = The CMS is publishing, but every watched page, feed and sitemap has stopped.
stale-stopped-count = The CMS has told of { $count } stories that no list shows.
stale-hidden-count = { $count ->
    [one] At least 1 story shows only when { $url } is asked past the cache.
   *[other] At least { $count } stories show only when { $url } is asked past the cache.
}
stale-limit = No new story has been listed for { $limit } or more.
stale-limit-configured = That is the limit set by stale_after.
stale-limit-lenient = newsmon is still learning its habits, so this is a lenient limit.
stale-last-link = Last new link: { $time }.
stale-no-link-yet = It has shown no new link since newsmon began to watch it.
bypass-newer = { $count ->
    [one] A request past the cache shows 1 newer story.
   *[other] A request past the cache shows { $count } newer stories.
}
bypass-origin = A request past the cache gets the same old list, and its headers say that no cache answered.
bypass-same = A request meant to go past the cache gets the same old list. No header says whether a cache answered.
bypass-cached = A request meant to go past the cache was answered from the cache too.
bypass-failed = A request past the cache failed. { $failure }
stale-cause-cache = The CDN or page cache serves an old copy; the CMS behind it is up to date. Purge this address, then shorten its cache time or purge it on each publication.
stale-cause-stubborn-cache = A cache serves an old copy, and cannot be bypassed from outside. Purge this address at the CDN; if the list is still old then, the fault is in the CMS.
stale-cause-origin-down = The cache keeps serving an old copy because the server behind it fails. Ask whoever runs the CMS server.
stale-cause-cms = The CMS itself is not listing the stories. Have the job or internal cache that builds this list checked, and the stories' section.
stale-cause-generator = The CMS has stopped adding stories to this file. Have the job or plugin that makes it checked.
stale-cause-unclear = Either a cache serves an old copy, or the CMS leaves the stories out. Purge this address; if the list is still old then, the fault is in the CMS.
stale-cause-or-editor = newsmon has seen few of this section's stories. If an editor left these off on purpose, nothing is broken, and newsmon learns that at the page's next story.
stale-cause-unwitnessed = Either the list has frozen in the CMS or a cache, or the desk has stopped publishing. Ask the desk for its latest story. If that is not listed, purge this address, then have the CMS checked.
stale-cause-cms-or-desk = No cache is in the way, so the list has frozen in the CMS or the desk has stopped publishing. Ask the desk for its latest story: if that is not listed, the fault is in the CMS.
stale-cause-site-cache = The CDN or page cache serves old copies of the whole site; the CMS behind it is up to date. Purge the whole cache, then find the rule that changed last, or why it is no longer purged on each publication.
stale-cause-stopped-cms = No cache is in the way. Have the job that builds the lists checked, or the plugin or setting that changed last.
stale-cause-stopped = The job that builds the lists has stopped, or a cache holds the whole site. Have the last build or release checked, and purge the whole cache.
stale-cause-unclaimed = On this site nearly every story reaches a section, so one of the silent sections has probably frozen, in the CMS or a cache. Look for a missing story on its section's page. If it belongs to a new section, add that to the config.
stale-wordpress-cache = In WordPress, clear the page cache plugin (such as WP Rocket, LiteSpeed Cache or W3 Total Cache) and the host's cache, and turn on purging when a post is published.
stale-wordpress-category = In WordPress, check the stories' categories under Posts → All Posts, flush the object cache, and try turning off the plugin or theme that changed last.
stale-wordpress-feed = In WordPress, look under Plugins for one that caches or filters the feed, beginning with the one that changed last.
stale-wordpress-sitemap = In WordPress, check that the SEO or sitemap plugin (such as Yoast SEO or Rank Math) includes Posts in its sitemap, then save Settings → Permalinks again.
rhythm-only = A freeze in the CMS may go unnoticed on { $names }, because the stories do not say which section they belong to. Have each story's page name it in <meta property="article:section" content="…">, or the feed in <category>, and a freeze shows in about half an hour.

late = New stories usually take over { $limit } to be listed here.
late-median = The recent median delay is { $median }.
late-or-zone = Every source is about { $hours } behind, which a wrong time zone in the stories' stated times would give too. newsmon cannot tell the two apart: compare one story's stated time with when it was really published.
incomplete-sections = It lists new stories, but no longer those of: { $names }.
incomplete-sections-count = It used to carry all of them, and has passed over the last { $count }.
incomplete-sections-cause = A setting or a query now leaves that section or its kind of story out. Look at the generator's list of included categories and post types.
incomplete-copies = Many of its answers are a copy that is hours old.
incomplete-copies-count = { $old } of the last { $answers } answers lacked stories that it had listed over an hour before. The others were current.
incomplete-copies-cause = One of several servers or caches is not refreshed. Ask whoever runs them to purge all of them on publication, or to let them share one cache.
late-cause = It is rebuilt on a slow schedule, or cached for too long; ask the CMS vendor to refresh it on each publication. If every source is late alike, check the stories' stated times and time zone.
late-cause-cache = A cache keeps it for too long. Shorten its cache time to a few minutes, or purge it on each publication.
quiet = No channel has shown a new story for unusually long.
quiet-expected = About { $count } stories usually come in these hours.
quiet-lenient = The silence is far longer than any that newsmon has seen on this site.
quiet-cause = Publishing has stopped in the CMS, or the whole site is served from an old copy. If the newsroom is closed, nothing needs doing.
quiet-cause-cache = A cache is serving old copies of the site. If the newsroom has published since, purge the CDN.
quiet-unknown = Every list is an old copy from a cache that newsmon cannot get past, and it does not yet know whether this hour is usually quiet. If stories have been published since, purge the CDN.
