use percent_encoding::{NON_ALPHANUMERIC, percent_encode};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;

fn url(text: &str) -> Url {
    Url::parse(text).unwrap()
}

fn key(text: &str) -> Key {
    Key::of(&url(text))
}

#[test]
fn stored_values_never_change() {
    let keys = [
        key("https://herald.example/"),
        key("https://herald.example/news/2026/03/03/국회-예산안-100001"),
        key("http://127.0.0.1:8080/news/articleView.html?idxno=123&lang=ko"),
        Key::of_guid("100001"),
    ];
    assert_eq!(
        keys.map(|key| key.0),
        [-4050460767859764962, 1052268756791332885, 6324962457289711389, 6252455906753432390]
    );
}

#[test]
fn a_change_of_scheme_or_host_prefix_and_other_respellings_keep_the_key() {
    let spellings: [&[&str]; 6] = [
        &[
            "https://herald.example/news/123456",
            "http://www.herald.example/news/123456/#comments",
            "https://M.Herald.example:443/news/123456?utm_source=rss&fbclid=x",
            "https://amp.herald.example/amp/news/123456/amp/?amp=1",
            "https://herald.example/m/news/123456.amp?outputType=amp",
            "https://herald.example/news/123456/index.html?ref=sidebar&page=2&section=politics",
            "https://herald.example//news/123456;jsessionid=AB12",
        ],
        &[
            "https://herald.example/news/articleView.html?idxno=123",
            "https://herald.example/news/articleView.html?sc_section_code=S1N1&idxno=123&page=3&total=900",
            "https://herald.example/news/articleViewAmp.html?IDXNO=123&amp;utm_medium=feed",
        ],
        &["https://herald.example/?p=7", "https://herald.example/index.php?p=7&replytocom=9"],
        &["https://herald.example/hello", "https://herald.example/hello?ref=rss", "https://herald.example/hello?m=1"],
        &[
            "https://herald.example/한글?q=한+글",
            "https://herald.example/%ed%95%9c%ea%b8%80?q=%C7%D1%20%B1%DB",
            "https://herald.example/\u{1112}\u{1161}\u{11ab}\u{1100}\u{1173}\u{11af}?q=한%20글",
        ],
        &["https://한글.example/a", "https://xn--bj0bj06e.example/a"],
    ];
    for group in spellings {
        group.iter().for_each(|other| assert_eq!(key(other), key(group[0]), "{other}"));
    }
}

#[test]
fn what_may_identify_is_never_dropped() {
    for (one, other) in [
        ("/?p=1", "/?p=2"),
        ("/board.php?bo_table=news&wr_id=5", "/board.php?bo_table=column&wr_id=5"),
        ("/view.php?section=1&no=5", "/view.php?section=2&no=5"),
        ("/read?oid=005&aid=0001474024", "/read?oid=006&aid=0001474024"),
        ("/view?ref=12", "/view?ref=13"),
        ("/article.php?sid=12", "/article.php?sid=13"),
        ("/read-the-story.php?page=a", "/read-the-story.php?page=b"),
        ("/politics?page=1", "/politics?page=2"),
        ("/articleList.html?sc_section_code=S1N1", "/articleList.html?sc_section_code=S1N2"),
        ("/a/b", "/a%2Fb"),
        ("/v?a=1&b=2", "/v?a=1%26b=2"),
        ("/v/AbC", "/v/abc"),
        ("/v?x=%FF%01", "/v?x=%FE%01"),
        ("/amp", "/"),
    ] {
        assert_ne!(key(&format!("https://a.example{one}")), key(&format!("https://a.example{other}")), "{one}");
    }
    assert_ne!(key("http://127.0.0.1:81/1"), key("http://127.0.0.1:82/1"));
    assert_ne!(key("https://sports.a.example/1"), key("https://a.example/1"));
}

#[test]
fn lists_that_share_a_storys_key_have_keys_of_their_own() {
    let at = |path: &str| url("https://a.example/").join(path).unwrap();
    for (one, other) in [
        ("/post-news-sitemap.xml?page=1", "/post-news-sitemap.xml?page=2"),
        ("/news-and-views?section=1", "/news-and-views?section=2"),
        ("/?feed=rss", "/?feed=atom"),
        ("/sitemap.xml?source=naver", "/sitemap.xml?source=google"),
        ("/sitemap.xml?y=2026&m=1", "/sitemap.xml?y=2026"),
    ] {
        let (one, other) = (at(one), at(other));
        assert_eq!(Key::of(&one), Key::of(&other), "{one}");
        assert!(SourceKey::of(&one) != SourceKey::of(&other) && FileKey::of(&one) != FileKey::of(&other), "{one}");
    }
    for twin in ["/amp/sitemap.xml", "https://m.a.example/sitemap.xml"].map(at) {
        assert_eq!(SourceKey::of(&twin), SourceKey::of(&at("/sitemap.xml")));
        assert_ne!(FileKey::of(&twin), FileKey::of(&at("/sitemap.xml")));
    }
}

#[test]
fn an_ordinary_list_keeps_the_key_under_which_it_was_stored() {
    for address in ["http://www.a.example/정치/?ref=nav&utm_source=x", "https://a.example:81/map.xml?year=2026&page=2"]
    {
        let url = url(address);
        assert_eq!([SourceKey::of(&url).0, FileKey::of(&url).0], [Key::of(&url).0; 2], "{url}");
    }
}

#[test]
fn a_story_number_survives_a_slug_edit_and_is_never_a_date() {
    for (path, number) in [
        ("/news/2026/03/03/budget-passes-100001", Some("100001")),
        ("/news/100001/budget-passes-at-last", Some("100001")),
        ("/news/100001-budget.html", Some("100001")),
        ("/articleView.html?idxno=12&page=2", Some("12")),
        ("/article/005/0001474024", Some("005/0001474024")),
        ("/news/budget-passes-20260303", None),
        ("/news/202603/budget-passes-at-last", None),
        ("/news/deficit-rises-to-100000", None),
        ("/series/100001/2", None),
        ("/spip.php?article60", Some("60")),
        ("/index.php?article60/budget-passes", Some("60")),
        ("/spip.php?rubrique60", None),
        ("/budget-passes-at-last?p2", None),
        ("/board.php?bo_table=news&wr_id=5", None),
    ] {
        assert_eq!(story_number(&url(&format!("https://a.example{path}"))).as_deref(), number, "{path}");
    }
}

#[test]
fn a_day_is_read_only_where_the_path_spells_one() {
    for path in
        ["/2026/03/04/a", "/x/2026-03-04/a.html", "/20260304/1", "/2026/mar/04/a", "/202603/04/a", "/2026/0304/a"]
    {
        assert_eq!(path_day(path), chrono::NaiveDate::from_ymd_opt(2026, 3, 4), "{path}");
    }
    for path in ["/2026/03/10-best-films", "/news/20260304", "/2026/13/04/a", "/2026/03", "/news/2012/1104"] {
        assert_eq!(path_day(path), None, "{path}");
    }
}

#[test]
fn siblings_are_one_site_but_neighbours_under_a_public_suffix_are_not() {
    let same = |a: &str, b: &str| same_site(&url(&format!("http://{a}")), &url(&format!("https://{b}")));
    assert!(same("www.herald.co.kr", "sports.herald.co.kr") && same("localhost:81", "localhost:81"));
    assert!(!same("herald.co.kr", "tribune.co.kr") && !same("a.github.io", "b.github.io"));
    assert!(!same("127.0.0.1:81", "127.0.0.1:82") && !same("10.0.0.1", "11.0.0.1"));
}

/// One story's URL in one of several content systems, respelled by the bits of `how`.
fn spelled(system: usize, slug: &str, id: u32, how: u8) -> String {
    let bit = |number: u8| how & (1 << number) != 0;
    let slug: String = if bit(0) { slug.nfd().collect() } else { slug.into() };
    let slug = if bit(1) { percent_encode(slug.as_bytes(), NON_ALPHANUMERIC).to_string() } else { slug };
    let (path, mut query) = match system {
        0 => (format!("/news/{slug}-{id}"), vec![]),
        1 => (format!("/news/{id}/{slug}"), vec![]),
        2 => ("/news/articleView.html".into(), vec![format!("idxno={id}")]),
        3 => (String::new(), vec![format!("p={id}")]),
        4 => ("/view.php".into(), vec![format!("ref={id}")]),
        _ => ("/board.php".into(), vec![format!("table={slug}"), format!("unheard_of={id}")]),
    };
    query.extend(bit(2).then(|| format!("utm_campaign={how}")));
    if bit(3) {
        query.reverse();
    }
    let host = ["https://", "http://www.", "https://m.", "http://amp."][usize::from(how >> 4 & 3)];
    format!(
        "{host}a.example{path}{}?{}{}",
        if bit(6) { "/" } else { "" },
        query.join("&"),
        if bit(7) { "#top" } else { "" }
    )
}

proptest! {
    #![proptest_config(Config { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn harmless_respellings_share_a_key(system in 0..6usize, slug in "[가-힣é]{1,4}(-[a-z가-힣]{1,5}){0,4}", id: u32, how: (u8, u8)) {
        prop_assert_eq!(key(&spelled(system, &slug, id, how.0)), key(&spelled(system, &slug, id, how.1)));
    }

    #[test]
    fn different_ids_never_share_a_key(system in 0..6usize, slug in "[a-z가-힣-]{1,20}", id in 0..3_000_000u32, step in 1..20u32, how: (u8, u8)) {
        prop_assert_ne!(key(&spelled(system, &slug, id, how.0)), key(&spelled(system, &slug, id + step, how.1)));
    }

    #[test]
    fn no_url_makes_it_panic(rest in "(20|26|03|amp|%C7|%|[/?&=;.#_-]|id=|\\PC){0,30}") {
        let url = url(&format!("https://a.example/{rest}"));
        let _ = (Key::of(&url), story_number(&url), day_in_path(&url));
    }
}
