use super::outlines;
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
fn a_page_changes_with_whatever_decides_its_access() {
    let page = "<meta name=robots content=all><meta name=csrf-token content=k1><link rel=next href=/k1>\
        <script type=a/json nonce=k1>code</script><input type=text value=k1><p>5 views<!-- k1 --><a href=/news/1>One</a>";
    assert_eq!(of(&page.replace("k1", "k2")), of(page));
    for (from, to) in [
        ("=all", "=noindex"),
        ("=next", "=https://api.w.org/"),
        ("a/json", "module"),
        ("=text", "=password"),
        ("code", "isAccessibleForFree: false"),
        ("code", "_cf_chl_opt"),
        ("5 views", "555 views"),
    ] {
        assert_ne!(of(&page.replace(from, to)), of(page), "{to}");
    }
}

#[test]
fn sloppy_pages_with_one_fingerprint_read_the_same() {
    let read = |page: &str| {
        let answer = response(200, page);
        let parsed = Parsed::of(Document::of(&answer, chrono_tz::UTC));
        format!("{:?} {:?}", parsed.inspect(Hints::default()), parsed.access(&answer))
    };
    let mut random = fastrand::Rng::with_seed(2);
    let mut skipped = 0;
    for _ in 0..3000 {
        let page = outlines::sloppy_page(&mut random).concat();
        // Most of these links stand where they are not markup.
        let edited = page.replacen("href=no", "href=/news/654321", random.usize(1..4));
        if edited != page && of(&page).is_some() && of(&page) == of(&edited) {
            assert_eq!(read(&page), read(&edited), "{page}");
            skipped += 1;
        }
    }
    assert!(skipped > 100, "{skipped}");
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
