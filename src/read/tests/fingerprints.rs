use super::*;
use crate::read::testing::response;

fn of(body: &str) -> Option<u64> {
    Parsed::of(Document::of(&response(200, body), chrono_tz::UTC)).fingerprint(true)
}

#[test]
fn a_page_changes_with_whatever_decides_its_links() {
    let page = "<title>Desk</title><script>t=1</script><svg><style/></svg><div class=list><p>5 min ago <A\nhref=/news/1>One</A>";
    assert_eq!(of(&page.replace("t=1", "t=2").replace("5 min", "7 min")), of(page));
    for (from, to) in [
        ("/1", "/2"),
        ("One", "Other"),
        ("One", "<img alt=x>One"),
        ("<p>", "</div><p>"),
        ("min ago", "most read"),
        ("href", "rel=nofollow href"),
        ("<p>", "<base href=/x/>"),
        ("<p>", "<!--"),
        ("<p>", "<template>"),
        ("<p>", "<h2>Most read</h2><p>"),
        ("=list", "=sidebar"),
        ("Desk", "Page not found"),
        ("</script>", ""),
    ] {
        assert_ne!(of(&page.replace(from, to)), of(page), "{to}");
    }
    assert_eq!(of("<p>Nothing</p>"), None);
}

#[test]
fn a_digest_leaves_out_stamps_alone() {
    let feed = "<rss><lastBuildDate>1</lastBuildDate><item><link>/a</link></item></rss><!-- cached 1 -->\n";
    let of = |body: &str| digest(&response(200, body));
    assert_eq!(of(&feed.replace('1', "2")), of(feed));
    for (from, to) in [
        ("/a", "/b"),
        ("<rss>", "Warning <rss>"),
        ("<rss>", "<rss xml:base='/x/'>"),
        (">1<", ">&<"),
        ("</rss>", ""),
        ("cached", "--><a href=/b><!--"),
    ] {
        assert_ne!(of(&feed.replace(from, to)), of(feed), "{to}");
    }
    let mut hidden = response(200, feed);
    hidden.headers.push(("x-robots-tag".into(), "noindex".into()));
    assert_ne!(digest(&hidden), of(feed));
}
