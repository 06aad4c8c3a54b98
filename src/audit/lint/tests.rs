use super::*;
use crate::core::Fault::*;
use crate::read::Document;
use crate::read::robots::Line;
use crate::read::testing::url;

const HEAD: &str = r#"<?xml version="1.0"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9" xmlns:news="http://www.google.com/schemas/sitemap-news/0.9">"#;
const NEWS: &str = "
<url><loc>https://herald.example/view?id=1&amp;s=2</loc><lastmod>2026-03-03</lastmod><priority>0.5</priority>
<news:news><news:publication><news:name>Herald</news:name><news:language>ko</news:language></news:publication>
<news:publication_date>2026-03-03T09:00+09:00</news:publication_date><news:title><![CDATA[R&D 예산]]></news:title>
</news:news></url>";
const FEED: &str = "<rss version='2.0'><channel><item><title>예산 &#183; 국회</title><link>https://herald.example/1</link>
<description><![CDATA[<date>soon</date>]]></description><pubDate>Tue, 03 Mar 2026 09:00:00 +0900</pubDate></item></channel></rss>";

fn lint(check: fn(&Url, Document, Time) -> Vec<Finding>, body: impl AsRef<[u8]>) -> Vec<Finding> {
    let file = url("/list.xml");
    let document = Document { url: &file, content_type: None, body: body.as_ref(), zone: chrono_tz::UTC };
    check(&file, document, "2026-03-03T01:00:00Z".parse().unwrap())
}

fn faults(findings: Vec<Finding>) -> Vec<Fault> {
    findings.iter().map(|finding| finding.fault).collect()
}

fn urlset(entries: &str) -> String {
    format!("{HEAD}{entries}</urlset>")
}

#[test]
fn each_edit_of_a_sound_sitemap_gives_its_own_fault() {
    for (from, to, expected) in [
        ("", "", None),
        ("<lastmod>2026-03-03", "<lastmod>2026-03", None),
        ("T09:00+09:00", "T00:00:00.25Z", None),
        ("2026-03-03T09:00+09:00", "2026-03-01", None),
        (">ko<", ">zh-TW<", None),
        ("&amp;", "&", Some(SitemapBroken)),
        ("Herald", "Herald&nbsp;", Some(SitemapBroken)),
        ("Herald", "Herald\u{8}", Some(SitemapBroken)),
        ("<?xml", "\n<?xml", Some(SitemapBroken)),
        ("</urlset>", "", Some(SitemapBroken)),
        ("xmlns:news", "xmlns:other", Some(SitemapBroken)),
        ("sitemap/0.9", "sitemap/1.0", Some(SitemapNamespace)),
        ("sitemap-news", "news", Some(SitemapNamespace)),
        ("https://herald.example", "", Some(SitemapBadLocation)),
        ("/view", "/정치", Some(SitemapUnencoded)),
        ("T09:00+09:00", "T09:00:00", Some(SitemapBadDate)),
        ("<lastmod>2026-03-03", "<lastmod>2026-02-30", Some(SitemapBadDate)),
        ("+09:00", "Z", Some(SitemapFutureDate)),
        ("2026-03-03T", "2026-02-27T", Some(OldNews)),
        ("<news:name>Herald</news:name>", "", Some(NewsFieldMissing)),
        (">ko<", ">ko-KR<", Some(NewsLanguage)),
        ("0.5", "5", Some(SitemapPriority)),
    ] {
        assert_eq!(faults(lint(sitemap, urlset(NEWS).replacen(from, to, 1))), Vec::from_iter(expected), "{to}");
    }
    assert_eq!(faults(lint(sitemap, encoding_rs::EUC_KR.encode(&urlset(NEWS)).0)), [SitemapNotUtf8]);
    assert_eq!(faults(lint(sitemap, "https://herald.example/1\nhttps://herald.example/정치\n")), [SitemapUnencoded]);
}

#[test]
fn the_proof_is_the_line_to_mend() {
    let Proof::Rewrite { count, proper, .. } = &lint(sitemap, urlset(&NEWS.repeat(2).replace("view", "정")))[0].proof
    else {
        panic!("no line to use")
    };
    assert_eq!((*count, &**proper), (2, "<loc>https://herald.example/%EC%A0%95?id=1&amp;s=2</loc>"));
    let broken = lint(sitemap, urlset(&NEWS.replace("&amp;", "&")));
    assert!(matches!(&broken[0].proof, Proof::Line(Line { number: 3, text }) if text.contains("id=1&s=2")));
}

#[test]
fn each_limit_is_held_at_its_edge() {
    assert_eq!(faults(lint(sitemap, urlset(&NEWS.repeat(1000)))), []);
    assert_eq!(faults(lint(sitemap, urlset(&NEWS.repeat(1001)))), [NewsOverLimit]);
    let lines = |count| faults(lint(sitemap, "http://h.example/\n".repeat(count)));
    assert_eq!(
        [lines(49_999), lines(50_000), lines(50_001)],
        [vec![], vec![SitemapOverNaverLimit], vec![SitemapOverLimit]]
    );
    let large = lint(feed, format!("{FEED}<!--{}-->", "x".repeat(NAVER_BYTES)));
    assert_eq!((large[0].fault, large[0].agent), (FeedOverNaverLimit, Some("Yeti")));
}

#[test]
fn each_edit_of_a_sound_feed_gives_its_own_fault() {
    for (from, to, expected) in [
        ("", "", None),
        ("Tue, 03 Mar 2026 09:00:00 +0900", "2026-03-03T09:00:00+09:00", None),
        ("&#183;", "&middot;", Some(FeedBroken)),
        ("https://herald.example", "", Some(FeedBadLink)),
        (" +0900", "", Some(FeedBadDate)),
        ("+0900", "KST", Some(FeedBadDate)),
        ("Tue", "화", Some(FeedBadDate)),
        ("+0900", "GMT", Some(FeedFutureDate)),
        ("pubDate", "comments", Some(FeedNoDate)),
    ] {
        assert_eq!(faults(lint(feed, FEED.replace(from, to))), Vec::from_iter(expected), "{to}");
    }
    let atom = "<feed><entry><link href='/1'/><updated>2026-03-03T00:00:00Z</updated></entry></feed>";
    assert_eq!(faults(lint(feed, atom)), []);
}
