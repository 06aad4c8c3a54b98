use super::*;
use crate::urls::Key;

fn rss(items: &str) -> String {
    format!("<rss><channel><title>Herald</title><link>https://herald.example/</link>{items}</channel></rss>")
}

fn item(number: u32, title: &str) -> String {
    format!("<item><title>{title}</title><link>https://herald.example/news/{number}</link></item>")
}

fn feed(body: impl AsRef<[u8]>) -> Listing {
    read_as(Channel::Feed, body).unwrap()
}

#[test]
fn every_dialect_gives_the_same_entry() {
    for body in [
        rss("<item><title><![CDATA[R&amp;D]]></title><comments>/c</comments><link>/news/1</link><guid>g</guid>\
             <pubDate>2026-03-03 09:00:00</pubDate><dc:date>2026-04-04</dc:date><category>Tech</category></item>"),
        r#"<rdf:RDF><channel><items><rdf:li resource="/x"/></items></channel><item rdf:about="/news/1"><guid>g</guid>
           <title>R&#38;D</title><dc:date>2026-03-03T00:00:00Z</dc:date><dc:subject>Tech</dc:subject></item></rdf:RDF>"#.into(),
        r#"<a:feed xml:base="/news/"><a:entry><a:source><a:title>Wire</a:title></a:source><a:id>g</a:id>
           <a:link rel="replies" href="c"/><a:link href="1"/><a:title type="html">&lt;b>R&amp;amp;D&lt;/b></a:title>
           <a:published>2026-03-03T00:00:00Z</a:published><a:category term="Tech"/></a:entry></a:feed>"#.into(),
        r#"{"items": [{"id": "g", "url": "/news/1", "title": "R&D", "date_published": "2026-03-03T00:00:00Z", "tags": ["Tech"]}]}"#.into(),
    ] {
        let declared = r#" xmlns:a="a" xmlns:dc="d" xmlns:rdf="r">"#;
        let read = feed(body.replacen('>', declared, 1));
        let link = &read.links[0];
        assert_eq!((read.format, paths(&read), read.warnings.len()), (Format::Feed, vec!["/news/1"], 0), "{body}");
        assert_eq!((link.title.as_deref(), link.guid.as_deref()), (Some("R&D"), Some("g")), "{body}");
        assert_eq!((link.published, &link.labels[..]), (at("2026-03-03T00:00:00Z"), &["Tech".to_owned()][..]), "{body}");
    }
}

#[test]
fn an_update_or_a_bare_date_is_no_publication_time() {
    let read = feed(
        r#"<feed><entry><link href="/1"/><updated>2026-03-03T00:00:00Z</updated></entry>
           <entry><link href="/2"/><published>2026-03-03</published></entry>
           <entry><link href="/3"/><published>soon</published></entry></feed>"#,
    );
    assert!(read.links.iter().all(|link| link.published.is_none() && link.guid.is_none()));
    let dated: Vec<_> = read.links.iter().map(|link| link.dated).collect();
    assert_eq!(dated, [at("2026-03-03T00:00:00Z"), at("2026-03-03T00:00:00+09:00"), None]);
    assert!(read.warnings[0].contains("\"soon\""));
}

#[test]
fn a_fault_in_one_entry_loses_no_entry() {
    for first in [
        item(1, "R&D &nbsp;\u{b}"),
        item(1, "a < b, it's <PD수첩>"),
        item(1, "x").replace("</title>", ""),
        item(1, "x").replace("</item>", ""),
        item(1, "x").replace("</item>", "<description><p>open<br><img src=\"a></description></item>"),
        item(1, "x").replace("</item>", "<description><![CDATA[</item><item>]]></description></item>"),
        item(1, "x").replace("</item>", "<author>홍길동（hong@herald.example）</author></item>"),
        item(1, "x").replace("</item>", "<guid>\0\u{ffff}</guid><category></category><pubDate/></item>"),
    ] {
        let body =
            format!("\u{feff}\n<br /><b>Warning</b>: notice<?xml version=\"1.0\"?>{}", rss(&(first + &item(2, "y"))));
        assert_eq!(paths(&feed(&body)), ["/news/1", "/news/2"], "{body}");
    }
    assert!(feed(rss(&item(1, "R&D"))).warnings[0].contains("not well-formed"));
}

#[test]
fn a_cut_keeps_whole_links_and_never_half_of_one() {
    let body = rss(&(item(11, "x") + &item(22, "y")));
    for end in 0..body.len() - "</channel></rss>".len() {
        let whole = body[..end].matches("</link>").count().saturating_sub(1);
        match read_as(Channel::Feed, &body[..end]) {
            Ok(read) => {
                assert!(paths(&read) == ["/news/11", "/news/22"][..whole] && read.warnings[0].contains("cut off"))
            }
            Err(_) => assert_eq!(whole, 0),
        }
    }
}

#[test]
fn text_is_decoded_once_whatever_is_declared() {
    let title = "똠방각하 재방송, 시청률 급등";
    let declaring = |label: &str| format!("<?xml version=\"1.0\"{:80}encoding='{label}'?>{}", "", rss(&item(1, title)));
    let legacy = |label| encoding_rs::EUC_KR.encode(&declaring(label)).0.into_owned();
    let utf_16: Vec<u8> = declaring("utf-16").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let url = Url::parse("https://herald.example/rss").unwrap();
    for (body, content_type) in [
        (legacy("euc-kr"), None),
        (legacy("MS949"), Some("text/xml; charset=ISO-8859-1")),
        (legacy("utf-8"), Some("text/xml;charset=\"cp949\"")),
        (legacy("utf-8"), Some("text/html; charset=utf-8")),
        (legacy("iso-8859-1"), None),
        (declaring("euc-kr").into_bytes(), Some("text/xml; charset=euc-kr")),
        ([&[0xff, 0xfe], &utf_16[..]].concat(), None),
        (utf_16, None),
    ] {
        let read = listing(Document { content_type, ..document(&url, &body) }, Hints::default()).unwrap();
        assert_eq!(read.links[0].title.as_deref(), Some(title), "{content_type:?}");
    }
}

#[test]
fn a_redirector_is_keyed_by_its_story() {
    let story = Key::of(&Url::parse("https://herald.example/news/1").unwrap());
    for inside in [
        "<link>https://feeds.example/~r/abc</link><feedburner:origLink>https://herald.example/news/1</feedburner:origLink>",
        "<link>https://feeds.example/go?url=https%3A%2F%2Fherald.example%2Fnews%2F1</link>",
    ] {
        let link = feed(rss(&format!("<item>{inside}</item>"))).links.remove(0);
        assert!(link.key == story && link.url.starts_with("https://feeds.example/"));
    }
}

#[test]
fn links_stay_as_written_and_a_shared_guid_merges_nothing() {
    let entry = |link: &str| format!("<item><link>{link}</link><guid>same</guid></item>");
    let links = ["/한글?a=1&copy=2&reg_id=3&amp;b=4", "/2", "/2?utm_source=rss"];
    assert_eq!(paths(&feed(rss(&links.map(entry).concat()))), ["/한글?a=1&copy=2&reg_id=3&b=4", "/2"]);
}

#[test]
fn an_empty_feed_is_sound_but_one_without_links_is_not() {
    assert!(feed(rss("")).links.is_empty());
    for body in [&rss("<item><title>x</title></item>"), r#"{"error": "no"}"#, "", "<error>no</error>"] {
        assert!(matches!(read_as(Channel::Feed, body), Err(Unreadable::Malformed(_))), "{body}");
    }
    assert_eq!(read_as(Channel::Feed, list(0..5)).unwrap_err(), Unreadable::WebPage);
}
