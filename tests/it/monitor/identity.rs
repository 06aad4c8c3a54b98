//! One article, many URLs; and many articles that a template makes look like one.

use serde_json::json;

use super::{XML, page};
use crate::support::{FEED, Reply, Watch};

const OLD: [(&str, &str); 3] = [
    ("/story/harbour-bridge-reopens-to-traffic", "Harbour bridge reopens to traffic"),
    ("/story/council-votes-on-new-library", "Council votes on the new library"),
    ("/story/ferry-timetable-changes-in-spring", "Ferry timetable changes in spring"),
];

/// A site with one category, whose list the test writes.
fn one_page() -> Watch {
    let mut watch = Watch::new();
    (watch.site()["categories"], watch.site()["feeds"], watch.site()["sitemaps"]) =
        (json!(["/list"]), json!([]), json!([]));
    list(&watch, &[]);
    watch
}

fn list(watch: &Watch, newest: &[(&str, &str)]) {
    watch.paper.set("/list", Reply::html(page(&[newest, &OLD].concat())));
    watch.polls(1);
}

fn article(title: &str, canonical: &str) -> Reply {
    let time = "<meta property='article:published_time' content='2026-03-03T10:07:00+09:00'>";
    Reply::html(format!(
        "<html><head><title>{title}</title><link rel='canonical' href='{canonical}'>{time}</head></html>"
    ))
}

/// A site with one feed, and a poll of it with these paths, guids and titles.
fn feed(watch: &mut Watch, items: &[(&str, &str, &str)]) {
    (watch.site()["categories"], watch.site()["sitemaps"]) = (json!([]), json!([]));
    let item = |(path, guid, title): &(&str, &str, &str)| {
        format!(
            "<item><title>{title}</title><link>{}</link><guid isPermaLink='false'>{guid}</guid></item>",
            watch.paper.url(path)
        )
    };
    let items: String = items.iter().map(item).collect();
    watch
        .paper
        .set(FEED, Reply::ok(XML, format!("<rss version='2.0'><channel><title>Feed</title>{items}</channel></rss>")));
    watch.polls(1);
}

#[test]
fn an_edited_slug_is_known_by_its_guid() {
    let mut watch = Watch::new();
    feed(&mut watch, &[("/story/budget-pases", "a", "Budget pases")]);
    let before = watch.stored().remove(0);
    feed(&mut watch, &[("/story/budget-passes", "a", "Budget passes")]);
    let after = watch.stored();
    assert_eq!((after.len(), &after[0]["seen"]), (1, &before["seen"]));
    assert_eq!(
        (&after[0]["url"], &after[0]["title"]),
        (&json!(watch.paper.url("/story/budget-passes")), &json!("Budget passes"))
    );
}

#[test]
fn an_edited_slug_is_known_by_the_old_urls_redirect() {
    let watch = one_page();
    list(&watch, &[("/story/mayor-resigns-after-long-inqiury", "Mayor resigns after long inqiury")]);
    let new = "/story/mayor-steps-down-after-inquiry";
    watch.paper.set("/story/mayor-resigns-after-long-inqiury", Reply::redirect(301, new));
    watch.paper.set(new, article("Mayor steps down", new));
    list(&watch, &[(new, "Mayor steps down after the inquiry")]);
    assert_eq!((watch.stored().len(), watch.new_articles()), (4, 1));
}

#[test]
fn a_guid_that_is_shared_or_reused_merges_nothing() {
    let mut watch = Watch::new();
    feed(&mut watch, &[("/story/rain", "x", "Rain"), ("/story/snow", "x", "Snow"), ("/story/hail", "1", "Hail")]);
    feed(&mut watch, &[("/story/fog", "1", "Fog"), ("/story/hail", "2", "Hail"), ("/story/wind", "x", "Wind")]);
    assert_eq!(watch.stored().len(), 5);
}

#[test]
fn a_canonical_that_stories_share_merges_nothing() {
    let watch = one_page();
    let stories = [
        ("/story/rain-floods-the-old-town", "Rain floods the old town"),
        ("/story/snow-closes-the-high-pass", "Snow closes the high pass"),
    ];
    stories.iter().for_each(|(path, title)| watch.paper.set(path, article(title, "/story/some-template-default")));
    list(&watch, &stories);
    assert_eq!(watch.new_articles(), 2);
}

#[test]
fn a_feeds_redirector_and_a_pages_link_are_one_article() {
    let watch = Watch::after(0);
    let story = watch.paper.publish("/politics", 1);
    watch.paper.advance(5);
    watch.paper.set(FEED, Reply::ok(XML, watch.paper.usual(FEED).replace(&story.path, "/go/abcdef")));
    watch.paper.set("/go/abcdef", Reply::redirect(302, &story.path));
    watch.poll();
    assert_eq!(watch.stored_once(&story)["seen"].as_object().unwrap().len(), 3);
}

#[test]
fn twins_that_the_budget_leaves_for_a_later_round_are_merged_then() {
    let watch = Watch::after(0);
    let stories: Vec<_> = (0..14).map(|_| watch.paper.publish("/politics", 1)).collect();
    watch.paper.advance(5);
    let mut xml = watch.paper.usual(FEED);
    for (story, letter) in stories.iter().zip('a'..) {
        xml = xml.replace(&story.path, &format!("/go/{letter}"));
        watch.paper.set(&format!("/go/{letter}"), Reply::redirect(301, &story.path));
    }
    watch.paper.set(FEED, Reply::ok(XML, xml));
    let before = watch.paper.requests().len();
    watch.poll();
    assert!(watch.paper.requests()[before..].iter().filter(|seen| seen.path.starts_with("/go/")).count() < 14);
    watch.polls(1);
    assert!(stories.iter().all(|story| watch.stored_once(story)["seen"].as_object().unwrap().len() == 3));
}

#[test]
fn a_change_of_scheme_or_tracking_makes_nothing_new() {
    let watch = Watch::after(0);
    let before = watch.stored().len();
    let xml =
        watch.paper.usual(FEED).replace("http://127", "https://127").replace("</link>", "?utm_campaign=spring</link>");
    watch.paper.set(FEED, Reply::ok(XML, xml));
    watch.polls(1);
    assert_eq!(watch.stored().len(), before);
}
