links-page = A page with { $n ->
    [one] 1 story link
   *[other] { $n } story links
}
links-feed = A feed with { $n ->
    [one] 1 entry
   *[other] { $n } entries
}
links-sitemap = A sitemap with { $n ->
    [one] 1 URL
   *[other] { $n } URLs
}
links-index = An index of { $n ->
    [one] 1 sitemap
   *[other] { $n } sitemaps
}
links-in-boxes = Only in side boxes or menus, which do not make the page fresh ({ $n })
links-kept = Kept ({ $n })
links-dropped = Dropped ({ $n })
links-warning = Warning:
links-hint = Add --why to see why each link was kept or dropped. --selector and --article-pattern override the guess.

links-why-selected = the selector matches it
links-why-pattern = article_pattern matches it
links-why-long-id = its URL has a story number
links-why-dated = its URL has a date
links-why-long-slug = its URL spells out a headline
links-why-slug = its URL has several words
links-why-short-id = its URL has a number
links-why-second-mark = its URL has more than one mark of a story
links-why-learned = the site's feeds or sitemaps use this shape of URL
links-why-named = a feed, a sitemap or the CMS names it as a story
links-why-headline = its text reads like a headline
links-why-phrase = its text could be a headline
links-why-in-heading = it is a heading
links-why-among-headlines = links of its shape have headlines
links-why-among-articles = it stands in a list of articles
links-why-bare = its URL has no number, date or slug
links-why-label = its text is a short label
links-why-among-labels = links of its shape have short labels
links-why-in-menu = it is in a menu, header or footer
links-why-listing = its URL names a list, a person or a service
links-why-policy = it is about the site itself
links-why-never = it leads to a home page, an archive, a further page or a file
links-why-scores = it stands in a strip of scores
links-why-odd-one-out = it is unlike the page's stories, as promotions and sister businesses are
links-why-off-site = it leads to another site
links-why-no-pattern = article_pattern does not match it
links-why-not-selected = the selector does not match it
links-why-same-page = it leads to this page
links-why-nofollow = crawlers are told not to follow it (rel)
links-why-not-crawlable = it is not a web address that a crawler can follow
links-why-inert = it is in a <template>
links-why-too-few-signs = too few signs of an article

init-looking = Looking at { $site } (at most { $budget } requests)
init-categories = Category pages ({ $n })
init-feeds = Feeds ({ $n })
init-sitemaps = Sitemaps ({ $n })
init-articles = { $n ->
    [one] 1 article
   *[other] { $n } stories
}
init-news-sitemap = news sitemap, { init-articles }
init-index = index of { $n ->
    [one] 1 sitemap
   *[other] { $n } sitemaps
}
init-missing = Missing or left out
init-home-unreadable = The home page could not be read ({ $cause }), so its menu was not searched.
init-no-categories = No category page was found. If scripts build the menu or the lists, crawlers may not see them either. Add the pages under `categories`.
init-only-home = No category page was found in the menu, so only the home page is watched. Add the pages under `categories`.
init-hidden = { $url } is hidden from crawlers ({ $cause }), and is left out. If that is a mistake, fix it and add the address to the config.
init-site-hidden = The site is hidden from crawlers ({ $cause }), so its pages are left out. A staging site often is, and so is one that is set to discourage search engines. Open it to crawlers and run init again. To watch it as it is, write its pages under `categories` by hand.
init-by-noindex = noindex: { $rule }
init-by-robots = robots.txt: { $rule }
init-no-feed = No feed was found. If there is one, add it under `feeds`: it gives publication times and shows when a category misses stories.
init-wordpress = WordPress's API is open, so newsmon will ask it what has been published.
init-api-closed = WordPress's API tells newsmon of no story. If you open it, add `cms: { "{" }wordpress: /wp-json/{ "}" }`: it shows when every list stops at once.
init-no-sitemap = No sitemap was found in robots.txt or at the usual paths. Search engines find new stories fastest in a news sitemap.
init-no-news-sitemap = No news sitemap was found. An ordinary sitemap does not say when a story was published.
init-not-in-robots = robots.txt names no sitemap. Add a `Sitemap:` line so that every crawler finds it.
init-broken = The site names { $url }, but it could not be read ({ $cause }).
init-abandoned = { $url } has had nothing new for over { $days } days, and is left out.
init-more-categories = { $n } more menu links were not tried. Add any that matter under `categories`.
init-edition = The edition in another language ({ $language }) at { $url } is left out. Give it a site of its own in the config, or run `newsmon init` on that address.
init-budget-spent = All { $budget } requests were used before the search was done.
init-added = The site is added to { $path }. Reload or restart `newsmon run` to watch it.
init-challenged = Then run init again, with `--header 'X-Monitor-Key: SECRET'` if the rule goes by a header.
init-header-refused = The header was sent, and did not let newsmon in.
init-has-site = The config has this site already, as { $site }. Nothing was changed.
init-add-by-hand = The site cannot be added as the config stands: it may share its name with another. Nothing was changed. Add these lines under `sites`, with a `name` of its own:
init-wrote = Wrote { $path } after { $n } requests.
init-next = Read it over and add your mail server, then start watching with:

init-comment-top = Written by `newsmon init`. After an edit, check it with `newsmon check-config`.
init-comment-timezone = for reports, and for times that the site writes without a zone
init-comment-language = of reports and mail: en or ko
init-comment-email = Until `smtp` is set, alerts are saved as files in the folder `mail`. Try it with `newsmon test-email`.
init-comment-interval = how often each source is polled
init-comment-discover = also watch new sections, feeds and sitemaps; or suggest, or off
init-comment-wordpress = asked at each poll what has been published
init-comment-logs = to see which crawlers came

found-label = found
found-advice = { $n ->
    [one] The site has a source that is not watched. To watch it, add it to the site in the config, or set `discover: watch`:
   *[other] The site has { $n } sources that are not watched. To watch them, add them to the site in the config, or set `discover: watch`:
}

## check-config and test-email

check-valid = { $path } is valid.
check-warning = warning: { $warning }
check-sources =
    { $categories ->
        [one] 1 category
       *[other] { $categories } categories
    }, { $feeds ->
        [one] 1 feed
       *[other] { $feeds } feeds
    }, { $sitemaps ->
        [one] 1 sitemap
       *[other] { $sitemaps } sitemaps
    }
check-site = { $sources }, every { $interval }; alerts go to { $to }
check-maintenance = next maintenance on { $at }
check-critical-only = critical only
check-for-sites = for { $sites }
check-mail-folder = the mail folder
check-row = { $row }
check-off = off
check-database = { $path }, kept for { $kept }
check-smtp = from { $from } through { $server }; try `newsmon test-email`
check-no-smtp = written to { $folder } until `email.smtp` is set
check-digest = next on { $at } ({ $zone })
check-google = up to { $count } inspections a day for each property; try `newsmon test-google`
check-no-tls = with `tls: none`, the mail password or token travels unencrypted
check-plain-token-url = `token_url` is not https, so the client secret travels unencrypted
check-no-recipient = nobody gets the alerts of { $site }; add `email.to`
check-no-key = a site's `property` has no effect without `search_console.key_file`
check-no-token = the variable that `web.token_env` names is not set, so the dashboard would not start
check-hook-token = the CMS of { $site } cannot call the hook: the variable that `cms.token_env` names is not set
check-hook-listen = the CMS of { $site } cannot call the hook: `newsmon run` listens only where `web.listen` is set
check-missing = `{ $key }`: { $path } is missing, or hidden from this user
check-teams = webhook { $number } gets plain JSON; if it is to post in Teams, set `format: teams`
check-telegram = webhook { $number } needs a `url` like https://api.telegram.org/botYOUR-TOKEN/sendMessage
check-rate = the { $sources } sources of { $site } take { $length } to poll, more than its interval; lengthen `interval` or raise `http.per_host_rate`
test-no-smtp = No mail was sent, since `email.smtp` is not set. The test mail is in { $folder }.
test-no-recipient = there is nobody to send mail to; add `email.to`. The test mail is in { $folder }
test-mail-taken = { $host } took the test mail for { $to }. If it does not arrive, look in the spam folder.
test-hook-taken = Webhook { $name } took the test message.
test-teams-taken = Webhook { $name } took the test message. If no card appears, look at the workflow's run history.
test-hook-refused = webhook { $name }: { $refusal }
test-failed = { $causes }
