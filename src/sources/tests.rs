//! The rules on sources, each both ways.

use url::Url;

use super::failure::Failure;
use super::found::{FoundSource, Learned, PageNames, Standing};
use super::hosts::{self, AtHome, HostRuling};
use super::*;
use crate::config::{Config, Site};
use crate::core::{Channel, Kind, Redirect, Span, Time};
use crate::read::listing::{Format, Link, Listing};
use crate::urls::Key;

fn site(settings: &str) -> Site {
    let text = format!("sites: [{{url: 'https://herald.example/', {settings}}}]");
    Config::parse(&text, "newsmon.yaml".as_ref()).unwrap().sites.remove(0)
}

fn url(address: &str) -> Url {
    Url::parse("https://herald.example/").unwrap().join(address).unwrap()
}

fn found(address: &str, standing: Standing) -> FoundSource {
    let at = Time::default();
    FoundSource { channel: Channel::Category, url: url(address), name: None, found: at, offered: at, standing }
}

#[test]
fn a_redirect_is_a_fault_only_to_the_home_page_or_a_configured_section() {
    let mut site = site("discover: watch, categories: [/sport, /arts, /main.html]");
    merge(&mut site, &Learned { found: vec![found("/sports", Standing::Offered)], ..Learned::default() });
    let led = |from: &str, hops: &[&str]| {
        redirected(&url(from), &hops.iter().map(|to| Redirect { status: 301, to: url(to) }).collect::<Vec<_>>(), &site)
    };
    for hops in [&["/"][..], &["http://www.herald.example/index.php"], &["/", "/en/"], &["/?utm_source=old"]] {
        assert!(matches!(led("/sport", hops), Some(Failure::RedirectsHome(_))), "{hops:?}");
    }
    assert_eq!(
        led("/sport", &["/arts/"]),
        Some(Failure::RedirectsToSection { url: url("/arts/"), name: "/arts".into() })
    );
    for to in
        ["/sport/", "https://www.herald.example/sport", "/games", "/sports", "https://sport.herald.example/", "/?cat=3"]
    {
        assert_eq!(led("/sport", &[to]), None, "{to}");
    }
    assert_eq!(led("/main.html", &["/"]), None);
}

/// Newest first.
fn feed(hosts: &[(&str, usize)]) -> Listing {
    let hosts = hosts.iter().flat_map(|(host, count)| std::iter::repeat_n(*host, *count));
    let link = |(number, host): (usize, &str)| {
        let url = url(&format!(
            "https://{host}/news/{number}{}",
            if host == "clicks.example" { "" } else { "-harbour-plan-passed" }
        ));
        let (published, title) = (Some(Time::from_unix(1000 - number as i64)), Some("Harbour plan is passed".into()));
        Link { published, title, ..Link::new(url.to_string(), Key::of(&url)) }
    };
    Listing { links: hosts.enumerate().map(link).collect(), ..Listing::new(Format::Feed) }
}

#[test]
fn a_new_host_is_foreign_unless_the_site_has_moved_or_keeps_other_stories_there() {
    let (site, own) = (site("feeds: [/rss]"), "herald.example");
    let known = [own.to_owned(), "counter.example".into()];
    let is_foreign = |links: &[(&str, usize)], at_home: AtHome| {
        let listing = feed(links);
        let ruling = hosts::strange(&listing, &known, &site.url, &site).map(|strange| strange.rule(&at_home, &site));
        matches!(ruling, Some(HostRuling::Foreign(_)))
    };
    let titled = |title: &str| AtHome::Page { title: Some(title.into()) };
    let same = || titled("Harbour plan is passed - Herald");
    assert!(is_foreign(&[("cms.herald.example", 10)], same()));
    assert!(is_foreign(&[("cms.herald.example", 3), (own, 20)], same()));
    assert!(is_foreign(&[("10.0.0.7:8080", 3), (own, 20)], AtHome::Missing));
    assert!(is_foreign(&[("herald.hosting.example", 10)], AtHome::Missing));

    assert!(!is_foreign(&[("www.herald.example", 10)], same()));
    assert!(!is_foreign(&[("counter.example", 10)], same()));
    assert!(!is_foreign(&[("partner.example", 2), (own, 8)], same()));
    assert!(!is_foreign(&[("partner.example", 4), (own, 8)], AtHome::Missing));
    assert!(!is_foreign(&[("new.example", 10)], AtHome::SendsTo(url("https://new.example/news/0"))));
    assert!(!is_foreign(&[("sport.herald.example", 10)], AtHome::Missing));
    assert!(!is_foreign(&[("sport.herald.example", 10)], titled("Another story altogether")));
    assert!(!is_foreign(&[("clicks.example", 10)], AtHome::Missing));
}

#[test]
fn internal_links_need_no_history() {
    let site = site("feeds: [/rss]");
    for (host, is_fault) in [("localhost:3000", true), ("cms.internal", true), ("web-1", true), ("cdn.example", false)]
    {
        assert_eq!(internal_links(&feed(&[(host, 5)]), &site).is_some(), is_fault, "{host}");
    }
}

fn names(settings: &str, learned: &[(&str, Option<&str>, Option<&str>)]) -> Vec<String> {
    let page = |&(address, menu_text, title): &(&str, Option<&str>, Option<&str>)| PageNames {
        url: url(address),
        menu_text: menu_text.map(String::from),
        title: title.map(String::from),
    };
    let mut site = site(settings);
    merge(&mut site, &Learned { names: learned.iter().map(page).collect(), ..Learned::default() });
    site.sources.into_iter().map(|source| source.name).collect()
}

#[test]
fn unnamed_sections_take_their_menu_text_or_title_or_what_differs() {
    let [a, b] = ["S1N1", "S1N2"].map(|code| format!("/news/articleList.html?sc_section_code={code}"));
    let both = format!("categories: ['{a}', '{b}']");
    assert_eq!(
        names(&both, &[(&a, Some("정치"), Some("x")), (&b, None, Some("경제 < 뉴스 - 헤럴드"))]),
        ["정치", "경제"]
    );
    assert_eq!(names(&both, &[(&a, None, Some("헤럴드 | 정치")), (&b, None, Some("헤럴드 | 경제"))]), ["정치", "경제"]);
    let differing = ["…?sc_section_code=S1N1", "…?sc_section_code=S1N2"];
    assert_eq!(names(&both, &[(&a, None, Some("헤럴드")), (&b, None, Some("헤럴드"))]), differing);
    assert_eq!(names(&both, &[]), differing);
    let hangul = "categories: ['/news/sections/national/all/%EC%A0%95%EC%B9%98', '/news/sections/national/all/정책']";
    assert_eq!(names(hangul, &[]), ["…/정치", "…/정책"]);
}

#[test]
fn a_configured_name_and_a_plain_address_stay() {
    let learned = [("/politics", Some("Politics"), None), ("/s/1", Some("Money"), None), ("/s/2", Some("Arts"), None)];
    assert_eq!(
        names("categories: [/politics, {url: /s/1, name: Arts}, /s/2]", &learned),
        ["/politics", "Arts", "/s/2"]
    );
}

#[test]
fn the_setting_decides_whether_a_found_source_is_watched_or_suggested() {
    let found = vec![
        found("/arts/", Standing::Offered),
        found("/climate", Standing::Offered),
        found("/gone", Standing::Retired),
    ];
    let learned = Learned { found, ..Learned::default() };
    for (setting, watched, suggestions) in
        [("watch", "/arts /climate /rss", 0), ("suggest", "/arts /rss", 1), ("off", "/arts /rss", 0)]
    {
        let mut site = site(&format!("discover: {setting}, categories: [/arts], feeds: [/rss]"));
        merge(&mut site, &learned);
        merge(&mut site, &learned);
        let paths: Vec<_> = site.sources.iter().map(|source| source.url.path()).collect();
        assert_eq!((paths.join(" "), suggested(&site, &learned).len()), (watched.into(), suggestions));
    }
}

#[test]
fn a_found_source_raises_alerts_only_while_the_site_links_to_it() {
    let mut site = site("discover: watch, categories: [/arts]");
    let learned =
        Learned { found: vec![found("/a", Standing::Offered), found("/b", Standing::Unlinked)], ..Learned::default() };
    merge(&mut site, &learned);
    let (checked, later) = (Time::default(), Time::default() + Span::minutes(5));
    let opens =
        |kind, since| site.sources.iter().map(|source| may_open(&learned, source, kind, since)).collect::<Vec<_>>();
    assert_eq!(opens(Kind::Stale, later), [true, true, false]);
    assert_eq!(opens(Kind::BrokenSource, later), [true, false, false]);
    assert_eq!(opens(Kind::BrokenSource, checked), [true, true, false]);
}
