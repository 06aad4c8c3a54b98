use serde_json::json;

use super::credentials::Credentials;
use super::message::{BadMessage, Message, story_address};
use super::wordpress::newest_post;
use crate::config::{Config, Site};
use crate::core::{Channel, Span, Time};
use crate::stories::announcement::Announcement;

fn now() -> Time {
    "2026-03-03T01:00:00Z".parse().unwrap()
}

fn told(body: serde_json::Value) -> Result<Announcement, BadMessage> {
    let site = Site { timezone: chrono_tz::Asia::Seoul, ..Site::with_sources([(Channel::Category, "/politics")]) };
    Ok(Message::of_body(&body.to_string())?.unwrap().announcement(&[&site], now())?.1)
}

#[test]
fn a_body_is_read_as_a_cms_really_writes_it() {
    for published in
        [json!("2026-03-03T00:30:00Z"), json!("2026-03-03 09:30:00"), json!(1_772_497_800), json!("20260303093000")]
    {
        let body = json!({"url": " /news/1#top ", "title": "A &amp; B\n&#8216;C&#8217;", "section": ["정치", 12], "published": published});
        let told = told(body).unwrap();
        assert_eq!((told.url.as_str(), told.title.unwrap().as_str()), ("https://herald.example/news/1", "A & B ‘C’"));
        assert_eq!(told.sections.iter().map(|it| it.name.as_str()).collect::<Vec<_>>(), ["정치", "12"]);
        assert_eq!(told.published, Some(now() - Span::minutes(30)));
    }
    let blank =
        told(json!({"url": "/news/1", "title": "", "section": null, "published": "2026-03-03", "updated": false}));
    assert_eq!(
        blank,
        Ok(Announcement {
            received: Some(now()),
            ..Announcement::of("https://herald.example/news/1".parse().unwrap())
        })
    );
    let follows = |value| Message::of_body(&json!({"url": "/1", "follow": value}).to_string()).unwrap().unwrap().follow;
    assert_eq!(
        [json!(true), json!(1), json!("true"), json!(0), json!("false")].map(follows),
        [true, true, true, false, false]
    );
}

#[test]
fn a_bad_body_names_its_fault() {
    for (body, words) in [
        (json!({"title": "x"}), "`url` is missing"),
        (json!([1]), "`url` is missing"),
        (json!({"url": "https://other.example/news/1"}), "another site's address"),
        (json!({"url": "/politics/"}), "a watched list"),
        (json!({"url": "ftp://herald.example/1"}), "cannot be used"),
        (json!({"url": "/1", "published": "soon"}), "“soon” is no time"),
        (json!({"url": "/1", "published": "2062-03-03T01:00:00Z"}), "over a year ahead"),
        (json!({"url": "/1", "title": {"rendered": "x"}}), "`title` has a value of the wrong kind"),
    ] {
        let said = told(body).unwrap_err().to_string();
        assert!(said.contains(words), "{said}");
    }
}

#[test]
fn ghost_tells_only_of_posts_that_are_on_the_site() {
    let tag = |name, slug| json!({"name": name, "url": format!("https://herald.example/tag/{slug}/")});
    let post = |status, email_only| {
        json!({"url": "https://herald.example/vote/", "title": "Vote", "status": status, "email_only": email_only,
            "primary_tag": tag("Politics", "politics"), "tags": [tag("Politics", "politics"), tag("#wire", "hash-wire")]})
    };
    let sections = told(json!({"post": {"current": post("published", false), "previous": {}}})).unwrap().sections;
    assert_eq!(sections.iter().map(|it| it.url.as_ref().unwrap().path()).collect::<Vec<_>>(), ["/tag/politics/"]);
    for body in [
        json!({"post": {"current": post("scheduled", false)}}),
        json!({"post": {"current": post("published", true)}}),
        json!({"post": {"current": {}, "previous": post("published", false)}}),
        json!({"page": {"current": post("published", false)}}),
    ] {
        assert_eq!(Message::of_body(&body.to_string()), Ok(None));
    }
}

/// The digest is Python's `hmac.new(b"secret", b"{}1772499600000", "sha256")`.
#[test]
fn ghosts_signature_covers_the_body_and_the_time() {
    let header = "sha256=dd7e0f9885633d40a9ee7b558143cdf1eb0df005b803472652210d546b38b9bb, t=1772499600000";
    let signed = Credentials::of_ghost(header).unwrap();
    assert!(signed.prove("secret", b"{}") && !signed.prove("secret", b"{ }") && !signed.prove("other", b"{}"));
    assert!(!Credentials::of_ghost(&header.replace("t=1", "t=2")).unwrap().prove("secret", b"{}"));
    assert_eq!(
        [-6, -4, 4, 6].map(|minutes| signed.are_current(now() + Span::minutes(minutes))),
        [false, true, true, false]
    );
}

#[test]
fn a_file_has_bodies_or_addresses_on_its_lines_or_is_one_document() {
    let urls = |text| {
        Vec::from_iter(Message::of_file(text).into_iter().map(|(line, it)| (line, it.ok().map(|it| it.unwrap().url))))
    };
    let lines = "{\"url\": \"/1\"}\r\n\r\n/2\r\n{oops\r\n\u{feff}{\"url\": \"/3\"}";
    assert_eq!(urls(lines), [(1, Some("/1".into())), (3, Some("/2".into())), (4, None), (5, Some("/3".into()))]);
    assert_eq!(urls("[\n {\"url\": \"/1\"},\n {\"url\": \"/2\"}\n]"), [(1, Some("/1".into())), (2, Some("/2".into()))]);
}

#[test]
fn sites_on_one_host_each_get_their_own_stories() {
    let text = "sites: [{name: ko, url: 'https://herald.example/', feeds: [/feed]},
        {name: en, url: 'https://herald.example/en/', feeds: [/en/feed]}, {name: sport, url: 'https://sport.herald.example/', feeds: [/feed]}]";
    let config = Config::parse(text, "newsmon.yaml".as_ref()).unwrap();
    let site = |url| story_address(url, &config.sites_named(None).unwrap()).unwrap().0.name.clone();
    let urls = ["https://herald.example/entry/1", "https://herald.example/en/1", "https://sport.herald.example/1"];
    assert_eq!(urls.map(site), ["ko", "en", "sport"]);
}

#[test]
fn the_apis_root_is_taken_in_each_of_its_forms() {
    let posts = |root: &str| newest_post(&format!("https://herald.example{root}").parse().unwrap());
    for root in ["/blog/wp-json/", "/blog/wp-json", "/blog/wp-json/wp/v2/posts"] {
        assert_eq!(posts(root).path(), "/blog/wp-json/wp/v2/posts");
    }
    assert!(posts("/index.php?rest_route=/").as_str().contains("/index.php?rest_route=%2Fwp%2Fv2%2Fposts&per_page=1"));
}
