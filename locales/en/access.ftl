## Incidents

access-this-address = this address
access-new-articles = { $count ->
        [one] a new article
       *[other] { $count } new articles
    }
access-summary-staging = robots.txt closes the whole site to { $crawlers }.
access-summary-disallow = robots.txt forbids { $crawlers } to fetch { $what }.
access-summary-robots-down = robots.txt keeps failing, which stops { $crawlers } from crawling the site.
access-summary-noindex = A noindex rule tells { $crawlers } to keep { $what } out of search.
access-summary-nofollow = A nofollow rule tells { $crawlers } not to follow the links at { $what }.
access-summary-expired = An unavailable_after date that has passed tells { $crawlers } to drop { $what }.
access-summary-login = A login stands in front of { $what }, and crawlers cannot log in.
access-summary-javascript = Its article links appear only after JavaScript has run.
access-rule = line { $number }, “{ $rule }”, under “User-agent: { $group }”
access-fact-rule = In { $file }, { $rule }, decides for { $crawlers }.
access-fact-robots-down = { $file } failed { $reads } times in a row while the site's pages answered. The last time: { $answer }.
access-fact-header = The response has this header: { $written }
access-fact-tag = The page has this tag: { $written }
access-fact-javascript = The HTML that the server sends has no article links of its own. In a browser, the page shows them.
access-fact-rendering = newsmon now reads this page through a browser, so it is still being watched.
access-changed = The file changed between { $after } and { $by }.
access-added = Added: { $line }
access-removed = Removed: { $line }
access-more-changes = Other lines changed: { $count }
access-articles-too = New articles shut out in the same way: { $count }
access-article-seen = first seen { $time }
access-status = status { $status }
access-login-demanded = The server answers 401 and asks for a password.
access-login-redirect = It leads to the login page { $url }
access-login-form = The page holds a login form and next to nothing else.
access-cause-staging = This is what a test server's robots.txt looks like, and a deployment may have copied it to the live site. Put the live file back now: Google keeps its copy for up to 24 hours, unless you ask for a recrawl in Search Console's robots.txt report.
access-cause-disallow = The rule probably matches more than was meant. Remove it, narrow it, or add a longer Allow rule to the same group.
access-cause-robots-down = While robots.txt fails, crawlers take the whole site for forbidden. Ask whoever runs the server to make it answer 200, or 404 if there is no such file.
access-cause-noindex = A template, a CMS setting such as “hide from search engines”, or a server rule probably came over from a test site. Ask the CMS vendor to remove the noindex.
access-cause-nofollow = A template or a server rule marks the page nofollow, so crawlers do not find stories through it. Ask the CMS vendor to remove it.
access-cause-expired = The CMS writes an expiry date that is already past. Ask the vendor to correct or remove it.
access-cause-login = A members-only setting or a test site's password is probably switched on. Open the pages to everyone. For a paywall, serve the story and declare it with isAccessibleForFree in structured data.
access-cause-javascript = The list is filled in by a script. Google and Naver run scripts only later, and other crawlers may never do so. Ask the CMS vendor to put the links in the HTML as <a href> (server-side rendering).
