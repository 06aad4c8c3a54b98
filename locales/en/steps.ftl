## The steps under a verdict

step-name = { $step ->
        [listed] listing
        [page] story pages
        [crawled] crawling (access logs)
       *[indexed] indexing (Search Console)
    }
step-group = { $state ->
        [failing] Failing
        [cannot-check] Cannot be checked
        [not-checked] Not checked
       *[ok] OK
    }: { $names }.

## cannot-check

unseen-pages = newsmon cannot see the pages of { $count } new stories, so it would not notice a fault on them.
unseen-example = For example: { $url }
unseen-only-newsmon = This is what newsmon gets. Whether crawlers get through shows in access logs and Search Console.
unseen-throttled = The pages answer 429: too many requests.
unseen-throttled-cause = A rate limit catches newsmon. Ask whoever runs the server or CDN to exempt its address, or lower `http.per_host_rate`.
unseen-own-limit-cause = The limit is newsmon's own. `newsmon explain` on one of the stories gives the details.
unseen-host = The last { $count } new stories are on { $host }, which newsmon may not visit, so their pages go unchecked.
unseen-moved-cause = The site's sources redirect there, so it seems to have moved. Change the site's `url` in the config to { $url }, and keep its `name` so that its history stays.
unseen-host-cause = If { $url } is yours, make it the site's `url` in the config, or list one of its pages among the site's sources. If the stories are a partner's, accept this.
unseen-robots = newsmon cannot read { $file }, so it would not notice a new rule in it.
unseen-logs = The access logs have given no line for a day, so newsmon cannot tell whether crawlers come.
unseen-log-paths = Nothing new in: { $paths }
unseen-console = Search Console has not worked for a day, so newsmon cannot tell whether stories are indexed.
unseen-cms = The CMS has told nothing for a day, so newsmon would be slow to notice that every list has stopped.
unseen-job = A part of newsmon has failed for a day, so one step goes unchecked.
unseen-service-cause = This says nothing about the site. Pass the details on to whoever runs newsmon.

## Firewalls

firewall-named = The firewall is { $name }, and it answers newsmon with a bot challenge.
firewall-unnamed = A firewall answers newsmon with a bot challenge.
firewall-advice = { $firewall ->
        [aws] In AWS WAF, add an Allow rule above the challenge for newsmon's IP address, or for a secret header that you put in the site's `headers`.
        [cloudflare] In Cloudflare, add a Skip rule for a secret header that you put in the site's `headers`. Bot Fight Mode heeds only an IP Access rule for newsmon's address.
        [vercel] In Vercel's Firewall, add a Bypass rule for newsmon's IP address, or for a secret header that you put in the site's `headers`.
        [site-ground] Ask SiteGround's support to exempt newsmon's IP address.
       *[other] Ask whoever runs the firewall to let newsmon in by its IP address, or by a secret header that you put in the site's `headers`.
    } A User-Agent will not do, since anyone can send it.
