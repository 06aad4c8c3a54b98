## The week

markup-section = Article markup
markup-column-cause = Finding
markup-column-share = Share of stories
markup-sound = Nothing to improve on the pages checked ({ $checked }).
markup-legend = Pages checked: { $checked }. None of this keeps a story out of search, but it shapes how News, Discover and Naver show it. `newsmon audit` gives examples and fixes.

## Findings

finding-markup-broken = The article's structured data is not valid JSON
finding-markup-broken-fix = Google ignores the whole block. The usual cause is a quotation mark or a line break in the headline: have the template write the JSON-LD with a JSON encoder.
finding-article-date-unreadable = A date in the markup is not in ISO 8601
finding-article-date-unreadable-fix = Write it like 2026-03-03T09:00:00+09:00, or Google may show another date.
finding-article-date-no-zone = A date in the markup has no time zone
finding-article-date-no-zone-fix = Add the offset, as in 2026-03-03T09:00:00+09:00. Without it Google uses its crawler's zone, and a Korean time can be read 16 or 17 hours late.
finding-article-date-future = A date in the markup is in the future
finding-article-date-future-fix = Usually local time is written with Z or +00:00. Give the true offset, and check the server's clock.
finding-article-date-at-odds = The page's date differs from the feed's or sitemap's
finding-article-date-at-odds-fix = Have the page, the feed and the sitemap take the time from one field. A difference of whole hours is a wrong time zone in one of them.
finding-image-fails = The story's image does not load
finding-image-fails-fix = Correct the address in `image` or `og:image`, and let the image server answer requests that come with no referrer.
finding-image-disallowed = robots.txt keeps Google from the story's image
finding-image-disallowed-fix = Allow the image folder in robots.txt, or stories are shown with no picture.
finding-no-markup = The page has no NewsArticle markup
finding-no-markup-fix = It is optional. A JSON-LD NewsArticle with headline, image, datePublished and author helps Google show the right title, picture and time.
finding-markup-no-headline = The markup has no headline
finding-markup-no-headline-fix = Put the story's headline in `headline`.
finding-markup-no-author = The markup names no author
finding-markup-no-author-fix = Give `author` one Person or Organization for each writer, with a `name` and a `url`.
finding-markup-author-title = The author's name holds more than the name
finding-markup-author-title-fix = Google wants the name alone in `author.name`. Move a job title to `jobTitle`, and leave out "By" and mail addresses.
finding-no-open-graph = Open Graph tags that Naver reads are missing
finding-no-open-graph-fix = Give every story its own og:type, og:title, og:description, og:image and og:url.
finding-article-no-date = The markup gives no time of publication
finding-article-no-date-fix = Give `datePublished` a date, a time and an offset, like 2026-03-03T09:00:00+09:00.
finding-no-image = The markup names no image
finding-no-image-fix = Name the story's picture in `image` and `og:image`. Otherwise search engines pick one, or show none.
finding-image-small = The story's image is under 1,200 px wide
finding-image-small-fix = Discover wants 1,200 px or more for a large card. Point `image` and `og:image` at the original, not at a thumbnail.
finding-image-unfit-for-naver = The og:image does not suit Naver
finding-image-unfit-for-naver-fix = Naver wants more than 150×150 px, at least 5,000 bytes, and a width of at most three times the height.
finding-image-shared = Most stories have the same og:image
finding-image-shared-fix = Use each story's own picture. Naver passes over an image that pages share, and Google advises against logos.
finding-small-preview = Large image previews are not allowed
finding-small-preview-fix = Add <meta name="robots" content="max-image-preview:large"> to the article template, or Discover shows only a thumbnail.
