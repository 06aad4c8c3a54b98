## Trouble

engines-google-trouble = Search Console could not be asked since { $since }, so Google's figures are not up to date. { $why }
engines-indexnow-trouble = IndexNow has had trouble since { $since }. { $why }
engines-file-unreadable = The key file { $path } cannot be read: { $reason }. Check `search_console.key_file`, and that the user who runs newsmon may read the file.
engines-file-not-json = { $path } is not a JSON key file, or is cut short.
engines-file-other-kind = { $path } is for an OAuth client or a person, and not a service account's key.
engines-file-lacks = { $path } has no `{ $field }`, so it is not a service account's key.
engines-file-damaged = The `private_key` in { $path } is damaged.
engines-file-token-address = The `token_uri` in { $path } is not an https address.
engines-file-fix = In Google Cloud, open IAM & Admin > Service Accounts > Keys, add a JSON key, and use that file unchanged.
engines-clock-fast = Google refuses the sign-in because this machine's clock is { $length } fast. Set the clock, best by turning on time synchronisation (NTP).
engines-clock-slow = Google refuses the sign-in because this machine's clock is { $length } slow. Set the clock, best by turning on time synchronisation (NTP).
engines-sign-in = Google refuses the sign-in of { $account }: { $message }. The key or the account may have been deleted or disabled: make a new JSON key. Also check that this machine's clock is right.
engines-api-off = The Google Search Console API is not enabled in the key's project. Enable it, and wait a few minutes: { $page }
engines-no-property = The account has no property for { $wanted }. In Search Console, open the property's Settings > Users and permissions, and add { $account } with Full permission.
engines-other-properties = It has only: { $names }.
engines-other-property = The property { $property } does not cover { $site }. Correct the site's `property` in the config, or add the account to a property that does.
engines-denied = Google denies access to { $property }. In Search Console, open that property's Settings > Users and permissions, and give { $account } Full permission.
engines-quota = Google's quota is used up. newsmon waits and tries again. If another tool inspects the same property, lower `inspections_per_day`.
engines-budget-spent = The `inspections_per_day` of the last 24 hours are used up. Try again later.
engines-no-answer = { $host } gives no answer: { $detail }. If this lasts, check this machine's network, firewall and proxy.
engines-unavailable = The service answers { $answer }. That is no fault of the site's, and newsmon tries again by itself.
engines-status = The service answers { $answer }. Check its address in the config, and any proxy on the way.
engines-unreadable = The answer lacks what was asked for. If this lasts, check `search_console.api_url`, and any proxy on the way.
engines-key-no-answer = The key file on { $host } gives no answer, so stories wait until it does.
engines-key-differs = The key file on { $host } does not hold the key. /KEY.txt must hold only the value of `indexnow.key`. Stories wait until it does.
engines-key-missing = The key file on { $host } answers { $status }. Put a file at /KEY.txt that holds the key, where KEY is the value of `indexnow.key`. Stories wait until then.
engines-key-rejected = The engine does not accept the key for { $host } (403). Check that a firewall or bot protection lets search engines fetch the key file. If it does, make a new key: Bing can refuse a good one for ever. Stories wait meanwhile.
engines-urls-rejected = The engine refused the addresses on { $host } ({ $status }), and they are not sent again. Check `indexnow.url` and `indexnow.key`: Naver takes only keys of 0-9, a-f and hyphens.

## One story

engines-step-sent = Sent to Naver and Bing by IndexNow
engines-step-refused = IndexNow refused it ({ $status })
engines-step-crawled = Crawled by Google, says Search Console
engines-step-crawled-after = Crawled by Google, says Search Console, { $age } after publication
engines-step-indexed = Found indexed by Google
engines-step-indexed-within = Found indexed by Google, within { $max } of publication
engines-step-indexed-between = Found indexed by Google, between { $min } and { $max } after publication
engines-verdict-indexed = Google has it indexed (asked { $at }).
engines-verdict-not-indexed = Google has not indexed it (asked { $at }).
engines-verdict-unknown = Google shows no sign of knowing this address (asked { $at }).
engines-verdict-wording = In Google's words: "{ $words }".
engines-verdict-crawl = Last crawled { $at }.
engines-verdict-canonical = Google's canonical: { $url }
engines-obstacle-disallowed = robots.txt kept Google out
engines-obstacle-noindex = Google found a noindex rule
engines-obstacle-refused = The server refused Google's request
engines-obstacle-fetch-failed = Google got an error in place of the page
engines-obstacle-other-canonical = Another address counts as the original
engines-obstacle-passed-over = Google fetched the page and left it out
engines-obstacle-not-crawled = Google has not fetched the page

## Figures

engines-none-asked = Google: no answer about a new story in this period.
engines-indexed = Google has indexed { $indexed } of the { $asked } new stories that it was asked about ({ $share }).
engines-time-to-index = Half of those were indexed within { $time }.
engines-time-to-crawl = Google's crawl typically came after { $time }.
engines-sample = This is a sample: `inspections_per_day` left no room for { $count } more.
engines-sent =
    { $count ->
        [one] IndexNow took { $number } new story for Naver and Bing.
       *[other] IndexNow took { $number } new stories for Naver and Bing.
    }
engines-waiting = Waiting: { $number }.
engines-refused = Refused: { $number }.
engines-section-index = Google's index
engines-section-traffic = Clicks from Google
engines-section-sitemaps = Sitemaps submitted to Google
engines-section-indexnow = Telling Naver and Bing
engines-tile-asked = Stories asked about
engines-tile-indexed = Indexed
engines-tile-crawl = Half crawled within
engines-tile-index = Half indexed within
engines-legend = From Search Console. Times run from publication, and leave out stories that were never crawled or indexed. Google is first asked after 30 minutes, so indexing may have come sooner.
engines-surface-search = Search
engines-surface-news-tab = News tab
engines-surface-google-news = Google News
engines-surface-discover = Discover
engines-column-surface = Shown in
engines-column-clicks = Clicks
engines-column-impressions = Impressions
engines-traffic-days = { $from } – { $to }, as far as Google has finished counting (Pacific time).
engines-column-sitemap = Sitemap
engines-column-downloaded = Last read by Google
engines-column-errors = Errors
engines-column-warnings = Warnings
engines-sitemap-pending = not yet
engines-no-sitemaps = None is submitted. Add the news sitemap under Sitemaps in Search Console to see when Google reads it.
engines-more-sitemaps = And { $count } more in Search Console.

## not-indexed

engines-incident =
    Google has indexed { $indexed ->
        [0] none
       *[other] only { $indexed }
    } of { $asked } new stories, where about { $expected } would be usual by now.
engines-incident-never = Google has indexed none of { $asked } new stories, and there is no usual share to hold that against.
engines-cause-never = Google may not know the site, or may be keeping it out. In Search Console, submit the sitemap, and look under Manual actions, Security issues and Removals.
engines-reason-worded =
    { $count ->
        [one] Google says of { $count } story: "{ $words }". { $meaning }.
       *[other] Google says of { $count } stories: "{ $words }". { $meaning }.
    }
engines-reason =
    { $count ->
        [one] { $count } story: { $meaning }.
       *[other] { $count } stories: { $meaning }.
    }
engines-pages-sound = newsmon itself found { $count } of the missing stories listed, reachable and open to search engines.
engines-pages-faulty = newsmon itself found a fault on { $count } of the missing stories: { $fault }.
engines-pages-unchecked = newsmon saw { $count } of the missing stories listed, but has not checked their pages.
engines-incident-sample = These stories are a sample, since the site publishes more than `inspections_per_day` covers.
engines-example = published { $out }, listed within { $listed }, no crawl reported
engines-example-crawled = published { $out }, listed within { $listed }, crawled { $crawled }
engines-cause-explained = It most likely follows from another problem on the site: { $problems }. Mend that first; Google then needs some hours to catch up.
engines-cause-disallowed = The cause is on the site: robots.txt bars Google from these stories. Google keeps a copy of that file for up to a day, so a rule that is already gone may still count. Run `newsmon robots` on one of them.
engines-cause-noindex = The cause is on the site: the pages told Google not to index them. Have the CMS vendor remove the noindex tag or header, also from the mobile pages, which are the ones that Google reads.
engines-cause-canonical = Google takes other addresses for the originals. One story's details (on the dashboard, or by `newsmon explain`) show which. Check the canonical tag and redirects in the article template.
engines-cause-only-google = The pages answer newsmon but not Google. A firewall, bot protection or a rule against foreign addresses is probably turning Googlebot away: ask whoever runs the server or the CDN.
engines-cause-pages = The cause is on the site: Google cannot fetch these pages. Check one of them again (on the dashboard, or by `newsmon explain`), and send the result to the CMS vendor.
engines-cause-unclear = Google names no fault, but newsmon did not find most of these pages in order. Check one of them again (on the dashboard, or by `newsmon explain`) before blaming Google.
engines-cause-passed-over = Nothing points to a technical fault on the site: Google fetches the pages and leaves them out. See whether Google reports trouble at https://status.search.google.com/ and, if not, look at Manual actions and Security issues in Search Console.
engines-cause-not-crawled = newsmon finds these stories listed and in order, but Google has not come for them. See whether Google reports trouble at https://status.search.google.com/ and, if not, look at Settings > Crawl stats in Search Console: a firewall may be stopping Googlebot.

## test-google

engines-test-off = Search Console is not set up. Make a service account's JSON key in Google Cloud, and name it as `search_console.key_file` in the config. docs/engines.md has the five steps.
engines-test-ok = [OK]
engines-test-fails = [FAILED]
engines-test-key = Key file
engines-test-sign-in = Sign-in
engines-test-signed-in = Google accepts the key.
engines-test-property = Property of { $site }
engines-test-inspection = Inspection for { $site }
engines-test-failed = Search Console does not work yet. Failed: { $steps }
engines-test-works = Search Console works. newsmon asks about each new story 30 minutes after it comes out.
