## The CMS

cms-trouble = The CMS has told nothing since { $since }, so newsmon goes by the lists alone. { $cause }
cms-no-answer = WordPress's API cannot be reached. { $failure }
cms-closed = WordPress's API answers { $status }. Have a security plugin or the firewall let newsmon read /wp/v2/posts, or take `cms.wordpress` out of the config.
cms-status = WordPress's API answers { $status }. If that lasts, check `cms.wordpress` in the config.
cms-not-the-api = The answer is not that of WordPress's API. Check `cms.wordpress` in the config, and that no plugin prints before the answer.
cms-other-host = WordPress gives its stories' addresses on { $host }, which is not the site. Correct its Site Address, or use the hook instead.
cms-silent = The lists have shown { $count } new stories that it did not tell of. Check the CMS's webhook and its token, or take `cms` out of the config.
cms-last-heard = The CMS last told of a story on { $at }.
cms-title-waiting = No incident is open, but { $count } stories that the CMS has published are in no list yet.

cms-not-json = This is not JSON ({ $detail }). Send an object like { "{" }"url": "…", "title": "…"{ "}" }.
cms-no-url = The story's `url` is missing.
cms-bad-url = The story's address cannot be used: { $detail }.
cms-other-site = { $url } is another site's address. Give the story's public address, on the site that the config names.
cms-not-a-story = { $url } is the home page or a watched list. Give a story's own address.
cms-bad-time = “{ $text }” is no time, or is over a year ahead. Write it like 2026-03-03T09:30:00+09:00.
cms-bad-field = `{ $name }` has a value of the wrong kind. `follow` is true or false, and the others are text.
cms-inbox-full = { $limit } stories are waiting already, and no more are taken. Start `newsmon run`, which takes them in.
cms-line = line { $line }: { $cause }
cms-empty = The input names no story. If a program writes it, check that the program ran.
cms-taken = { $count ->
    [0] No story was announced.
    [one] 1 story was announced. The next poll takes it in.
   *[other] { $count } stories were announced. The next poll takes them in.
}
cms-refused = Refused: { $count }. Send those again once they are corrected; repeats do no harm.

cms-hook-off = No site takes this call. Set the site's `cms.token_env` in the config, and that variable where newsmon runs.
cms-wrong-token = The token or signature is missing or wrong. Send `Authorization: Bearer` with the value of the site's `cms.token_env` variable, or make that the webhook's secret in Ghost.
cms-old-signature = The signature is over { $limit } from this machine's time. Check the clocks of both machines.
cms-too-large = The body is over { $limit } MiB. Send only the story's url, title, section and times.

## A story's timeline

cms-step-announced = The CMS told newsmon of it
cms-step-corrected = Headline corrected; it was “{ $former }”
cms-step-sent-again = Correction sent to IndexNow
cms-step-fetched-again = { $crawler } has fetched it since the correction
cms-not-fetched-again = No crawler is known to have fetched it since the correction.
cms-no-channel = Published, but in no channel

## Following a story

follow-done = Following { $url } until { $until }.
follow-undone = No longer following { $url }.
follow-not-followed = That story is not followed. `newsmon status` lists those that are.
follow-too-many = A site can have { $limit } stories followed at once. Unfollow one first; `newsmon status` lists them.
follow-too-long = A story can be followed for 1 minute to { $limit }.
follow-status = Following until { $until }: { $story }
follow-note = This story is followed until { $until }.
staff-button-follow = Follow for a day
staff-about-follow = Check this story at every poll. You are told if it is unlisted, broken or hidden, and when Google has indexed it.
staff-button-unfollow = Stop following
staff-about-unfollow = Go back to the ordinary checks.

follow-summary-one = “{ $title }”, which is followed, is kept from search.
follow-summary-many = { $count } followed stories are kept from search.
follow-unlisted = No watched page, feed or sitemap lists it
follow-unlisted-cause = Check that it is published under a section, and purge the lists from the cache.
follow-withdrawn = If that is meant, stop following it.
follow-unknown = No story has been seen at this address. Check that it is typed right, and that the story is published.
follow-ended = The story is no longer followed, after { $length } of trouble. It may not have recovered.
follow-indexed-subject = Indexed by Google · { $title }
follow-indexed = Google has indexed “{ $title }”. newsmon saw that on { $at }, { $age } after it came out.
