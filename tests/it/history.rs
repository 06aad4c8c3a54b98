//! Stories, their times and their identity.

use serde_json::{Value, json};

use crate::support::{FEED, Reply, SITEMAP, Watch};

const XML: &str = "application/xml";

fn exported(watch: &Watch) -> Vec<Value> {
    watch.run(&["export", "--format", "json"]).json().as_array().unwrap().clone()
}

#[test]
fn tag_pages_in_a_sitemap_are_stored_and_shown_nowhere() {
    let watch = Watch::new();
    watch.poll();
    let before = exported(&watch).len();
    let tag = format!("<url><loc>{}</loc></url></urlset>", watch.paper.url("/tag/harbour-plan/"));
    watch.paper.set(SITEMAP, Reply::ok(XML, watch.paper.usual(SITEMAP).replace("</urlset>", &tag)));
    watch.polls(1);
    let database = rusqlite::Connection::open(watch.folder.path("newsmon.db")).unwrap();
    let rows: u32 = database.query_row("SELECT count(*) FROM articles", [], |row| row.get(0)).unwrap();
    assert_eq!((exported(&watch).len(), rows as usize), (before, before + 1));
    assert!(watch.paper.requests_for("/tag/harbour-plan/").is_empty());
}

#[test]
fn a_token_in_a_feed_doubles_nothing_and_explain_sees_through_it() {
    let watch = Watch::new();
    let story = watch.paper.publish("/politics", 0);
    let mut counts = Vec::new();
    for token in 0..3 {
        let tokened = watch.paper.usual(FEED).replace("</link>", &format!("?v=k{token}x</link>"));
        watch.paper.set(FEED, Reply::ok(XML, tokened));
        watch.polls(1);
        counts.push(exported(&watch).len());
    }
    let plain = Watch::new();
    plain.poll();
    assert_eq!(counts, [exported(&plain).len() + 1; 3]);
    let explained = watch.run(&["explain", &watch.paper.url(&format!("{}?v=other", story.path)), "--json"]).json();
    assert_eq!(explained["arrival"], "baseline");
}

#[test]
fn a_story_is_explained_by_its_shortlink_and_has_its_author() {
    let watch = Watch::new();
    watch.poll();
    let story = watch.paper.publish("/politics", 1);
    watch.paper.advance(5);
    let head = "<link rel='shortlink' href='/?p=200'><meta name='author' content='Jo Kim'></head>";
    watch.paper.set(&story.path, Reply::html(watch.paper.usual(&story.path).replace("</head>", head)));
    watch.poll();
    let explained = watch.run(&["explain", &watch.paper.url("/?p=200"), "--json"]).json();
    assert_eq!((&explained["url"], &explained["author"]), (&json!(watch.paper.url(&story.path)), &json!("Jo Kim")));
}

#[test]
fn polls_under_a_clock_that_is_weeks_ahead_prune_nothing() {
    let mut watch = Watch::new();
    watch.config["retention"] = json!("30d");
    watch.poll();
    let (before, leap) = (exported(&watch).len(), 45 * 24 * 60);
    watch.paper.advance(leap);
    watch.polls(3);
    watch.paper.advance(-leap);
    watch.polls(1);
    assert!(before > 0);
    assert_eq!(exported(&watch).len(), before);
}
