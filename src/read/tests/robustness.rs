use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;
use crate::read::html::outline::Outline;
use crate::read::{date, limits, testing};

fn is_over_limit(read: Result<Listing, Unreadable>) -> bool {
    matches!(read, Err(Unreadable::OverLimit(_)))
}

#[test]
fn past_a_limit_comes_a_refusal() {
    let bomb = gzip(&vec![b' '; 1 << 20]).repeat(limits::UNPACKED_BYTES / (1 << 20) + 1);
    assert!(is_over_limit(read_as(Channel::Sitemap, bomb)));
    assert!(is_over_limit(read_as(Channel::Category, "<div>".repeat(400_000))));
    assert!(is_over_limit(read_as(Channel::Sitemap, "http://a.example/\n".repeat(limits::LINKS + 1))));
    let deep = "<div>".repeat(4000) + &"<i></i>".repeat(2000) + &list(0..3);
    assert!(is_over_limit(read_at("/", &deep, Hints { selector: Some("p *"), ..Hints::default() })));
    assert_eq!(read_as(Channel::Category, &deep).unwrap().links.len(), 3);
}

#[test]
fn unclosed_items_do_not_nest() {
    let items = each(0..5000, |number| format!("<li><p><span>{}", story(number)));
    assert_eq!(read_as(Channel::Category, format!("<ul>{items}</ul>")).unwrap().blocks.len(), 1);
}

#[test]
fn an_overlong_url_is_left_out_with_a_warning() {
    let long = "x".repeat(limits::URL_BYTES);
    let read = read_as(Channel::Sitemap, format!("https://herald.example/1\nhttps://herald.example/{long}")).unwrap();
    assert_eq!((read.links.len(), read.warnings.len()), (1, 1));
}

#[test]
fn no_entity_of_a_dtd_is_expanded() {
    let dtd = r#"<!DOCTYPE rss [<!ENTITY a "lol"><!ENTITY b "&a;&a;"><!ENTITY c SYSTEM "other.xml">]>"#;
    let item = "<channel><item><title>&b;&c;</title><link>/1</link></item></channel>";
    let read = read_as(Channel::Feed, format!("{dtd}<rss>{item}</rss>")).unwrap();
    assert_eq!(read.links[0].title.as_deref(), Some("&b;&c;"));
    assert!(read_as(Channel::Feed, format!("{dtd}<rss>&b;</rss>")).is_err());
}

/// Pieces of the formats, since random bytes alone never get past the first tag.
fn soup() -> impl Strategy<Value = Vec<u8>> {
    let pieces = "<rss>|<channel>|<item>|</item>|<entry>|<feed>|<link>|</link>|<link href=|<title>|</title>|<pubDate>|</pubDate>|\
        <urlset>|<url>|</url>|<loc>|</loc>|<![CDATA[|]]>|<!--|-->|<|>|/>|\"|'|&|&#|;|=| |한|é|2026|-03|:|https://herald.example/|\
        /news/123456|<html>|<div class=|<ul>|<li>|</ul>|<h2>|</a>|<a href=|<base href=|<svg>|<script>|<meta charset=|{\"items\":[|\
        <a href=/news/2026/03/03/1>One two three four five six</a>|<a href=/news/654321>One two three four five six</a>|most read";
    let pieces: Vec<_> = pieces.split('|').map(|piece| piece.as_bytes().to_vec()).collect();
    let piece = prop_oneof![12 => proptest::sample::select(pieces), 1 => proptest::collection::vec(any::<u8>(), 0..3)];
    proptest::collection::vec(piece, 0..60).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(Config { cases: 1500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn no_reader_panics_on_any_bytes(body in prop_oneof![4 => soup(), 1 => any::<Vec<u8>>()]) {
        let url = Url::parse("https://herald.example/").unwrap();
        let document = document(&url, &body);
        let (parsed, answer) = (Parsed::of(document), testing::response(200, ""));
        let _ = (parsed.story(&answer), parsed.access(&answer), parsed.error_page(), parsed.navigation());
        if let Ok((read, _)) = parsed.inspect(Hints::default()) {
            prop_assert!(read.links.iter().all(|link| Url::parse(&link.url).is_ok()));
            prop_assert!(read.blocks.iter().flat_map(|block| &block.links).all(|link| *link < read.links.len()));
        }
    }

    #[test]
    fn no_date_makes_it_panic(text in "([0-9]{1,14}|[-+:./ TZ]|Mar|오후|월|시|KST|\\PC){0,14}") {
        let _ = date::parse(&text, chrono_tz::America::New_York);
    }
}

#[test]
fn a_long_base_and_thousands_of_unclosed_fonts_are_refused() {
    let long = "a".repeat(4000);
    let page = format!("<base href='/{long}/'>{}", "<a href=1>x</a>".repeat(5000));
    let feed = format!("<feed xml:base='/{long}/'>{}</feed>", "<entry><link href='1'/></entry>".repeat(5000));
    assert!(is_over_limit(read_as(Channel::Category, page)) && is_over_limit(read_as(Channel::Feed, feed)));
    let fonts = each(0..3000, |number| format!("<p><font size={number}>text</p>"));
    assert!(is_over_limit(read_as(Channel::Category, fonts)));
}

#[test]
fn markup_that_is_slow_to_parse_is_refused() {
    let attributes = each(0..limits::TAG_ATTRIBUTES as u32 + 1, |number| format!(" a{number}"));
    assert!(is_over_limit(read_as(Channel::Category, format!("<div{attributes}>{}", list(0..3)))));
    assert!(is_over_limit(read_as(Channel::Category, "<span>".repeat(2000) + &"</body>".repeat(60_000))));
}

#[test]
fn the_parsers_copies_of_unclosed_fonts_are_left_out() {
    let fonts = each(0..100, |number| format!("<p><font size={number}>text</p>"));
    assert_eq!(Outline::of(&fonts).unwrap().elements.len(), 203);
}
