## What stories' pages have lost

changed-feature =
    { $feature ->
        [text] text
        [title] own title
        [snippet] snippet
        [canonical] canonical
        [structured-data] structured data
        [headline] headline (h1)
        [image] image
        [own-image] own image
        [preview] image preview
       *[large-preview] large image preview
    }
changed-cost =
    { $feature ->
        [text] Put the story's text back into the HTML, or declare a paywall in structured data.
        [title] Put the story's headline into the title tag; results show it.
        [snippet] Remove nosnippet or max-snippet:0; with it, results show no description.
        [canonical] Put the canonical link back, or copies of a story compete with it.
        [structured-data] Put valid NewsArticle structured data back; News reads the date, author and image there.
        [headline] Put the story's headline back into an h1.
        [image] Put og:image back; Discover and Naver show it.
        [own-image] Have og:image name the story's picture, and not one for all.
        [preview] Remove noimageindex or max-image-preview:none; with it, results show no image.
       *[large-preview] Put max-image-preview:large back; Discover needs it for large images.
    }
changed-summary = New stories have lost their { $what }.
changed-cause = The story template has probably changed. Give this to whoever made the last release.
changed-fact = { $what }: { $count } stories since { $since }. Before: { $before }. Now: { $after }.
changed-before = A story from before the change: { $url }
changed-letters = { $length } letters
changed-none = none
changed-no-limit = no limit
changed-accepted = stories without their { $feature }
changed-usual = from now on, until stories have it again

## robots.txt

robots-changed-subject = robots.txt has changed
robots-changed = The rules of this file changed by { $since }:
robots-changed-advice = If that is meant, there is nothing to do. If not, have the old file put back.
robots-disagree-subject = Servers disagree on robots.txt
robots-disagree = Since { $since }, this file has had other rules in some answers. Crawlers get one version or the other by chance:
robots-disagree-advice = Have the same file put on every server, and purge it from the cache. You are told once.
robots-meaning = What the new robots.txt means
robots-other-meaning = What the other version means
robots-emptied = It now has no rules at all: it is empty, gone, or a web page.
robots-lines = The lines that changed
robots-no-effect = No crawler that newsmon knows has lost or gained a watched section, feed, sitemap or recent story.
robots-lost = { $crawlers } may no longer fetch: { $what }
robots-gained = { $crawlers } may now fetch: { $what }
robots-everything = all watched pages and recent stories
robots-some-stories = { $count } of the last { $all } stories
robots-purpose =
    { $purpose ->
        [search] Search
        [ai-search] AI search
        [ai-training] AI training
       *[other] Other
    }
robots-who = Who may crawl
robots-column-purpose = Purpose
robots-column-verdict = robots.txt
robots-open = Allowed
robots-shut = Disallowed
robots-closed = Disallowed: { $what }
robots-not-known = (a name that newsmon does not know)
robots-not-confirmed = (unconfirmed)
robots-as-read = For the watched pages and recent stories, by robots.txt as of { $at }.
robots-versions = Versions of robots.txt
robots-first-version = The earliest version on record.

## compare

compare-heading = { $test } against { $live }
compare-extent = Sources: { $sources }. Stories: { $stories }, of which { $twins } could be held to the same story on the live site.
compare-left-out = Not compared, since they are on other hosts: { $sources }
compare-locked = The test server is locked, as it should be: { $locks }. That must not go live.
compare-lock =
    { $lock ->
        [login] a login
        [robots] Disallow: / in robots.txt
        [header] an X-Robots-Tag header with noindex
       *[wordpress] WordPress's “Discourage search engines”
    }
compare-lost = LOST
compare-loss = { $what }, on { $count } of { $of } stories
compare-live = Live:
compare-test = Test:
compare-robots = robots.txt would change
compare-loses = This release would lose something that the live site has.
compare-passes = This release loses nothing that was checked.
compare-which-site = say which site this is a copy of, with --site; the sites are { $sites }
compare-is-live = that is the live site; give the test server's address
compare-other-paths = give the test server's own address, without a path; it must have the live site's paths
compare-no-answer = cannot reach the test server: { $error }; check the address, and that it opens from this computer
compare-leaves = the test server sends its visitors to { $url }; give that address if it is the test server, or else set the test CMS's own address
compare-login = the test server does not let newsmon in; give a valid login as https://user:password@host/, or with --header
compare-down = the test server answers { $status }; try again once it is up
compare-firewall = { $challenge } Let newsmon through with a secret header: --header for the test server, `headers` in the config for the live site
compare-throttled = a server answered 429 (too many requests); lower http.per_host_rate, and try again
compare-no-live-stories = no story could be read on the live site, so there is nothing to compare with; `newsmon audit` tells why
compare-no-test-stories = the test server lists no story that could be read; publish a few there, and try again
