//! A cheap hash of where a document's links lead. Most answers differ from the last only in a clock,
//! a counter or an advertisement, and those need not be parsed.

use memchr::memmem;
use xxhash_rust::xxh3::Xxh3;

use super::Document;
use super::tags::Tags;

/// Absent when the document shows no links to go by.
pub fn gist(document: Document, is_page: bool) -> Option<u64> {
    let (body, mut hash) = (document.body, Xxh3::new());
    hash.update(document.url.as_str().as_bytes());
    if is_page {
        let mut links = Tags::skim(body).filter(|tag| tag.is("a") || tag.is("base")).peekable();
        links.peek()?;
        links.for_each(|tag| hash.update(tag.whole));
    } else {
        // From the first entry to the last end tag, which leaves out build dates and cache stamps.
        let first = memchr::memchr_iter(b'<', body)
            .find(|at| [&b"item"[..], b"entry", b"url"].iter().any(|name| body[at + 1..].starts_with(name)))?;
        hash.update(body.get(first..memmem::rfind(body, b"</")?)?);
    }
    Some(hash.digest())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(body: &str, is_page: bool) -> Option<u64> {
        let url = "https://a.example/".parse().unwrap();
        gist(Document { url: &url, content_type: None, body: body.as_bytes(), zone: chrono_tz::UTC }, is_page)
    }

    #[test]
    fn a_page_changes_with_its_links_alone() {
        let page = "<script>t=1</script><p>5 min ago <A\nhref=/news/1>One</A>";
        assert_eq!(of(&page.replace("t=1", "t=2").replace("5 min", "7 min"), true), of(page, true));
        for (from, to) in [
            ("/1", "/2"),
            ("href", "rel=nofollow href"),
            ("<p>", "<base href=/x/>"),
            ("<p>", "<!--"),
            ("</script>", ""),
        ] {
            assert_ne!(of(&page.replace(from, to), true), of(page, true), "{to}");
        }
    }

    #[test]
    fn a_feed_changes_with_its_entries_alone() {
        let feed = "<rss><lastBuildDate>1</lastBuildDate><item><link>/a</link></item></rss><!-- cached 1 -->";
        assert_eq!(of(&feed.replace('1', "2"), false), of(feed, false));
        assert_ne!(of(&feed.replace("/a", "/b"), false), of(feed, false));
        assert_eq!((of(r#"{"items": []}"#, false), of("<p>Nothing</p>", true)), (None, None));
    }
}
