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

#[test]
fn a_parameter_that_says_nothing_stays_in_the_address_since_the_server_may_need_it() {
    let watch = Watch::new();
    let story_link = regex::Regex::new(r#"(/news/[^"<]+)(["<])"#).unwrap();
    let mut story = watch.paper.publish("/politics", 0);
    for token in 0..6 {
        story = watch.paper.publish("/politics", 0);
        let page = watch.paper.usual(&story.path);
        let tokened = |body: &str| story_link.replace_all(body, format!("$1?code=k{token}$2")).into_owned();
        for (path, kind) in [("/politics", "text/html"), (FEED, XML), (SITEMAP, XML)] {
            watch.paper.set(path, Reply::ok(kind, tokened(&watch.paper.usual(path))));
        }
        let page = Reply::html(tokened(&page));
        watch
            .paper
            .script(&story.path, move |seen| if seen.query.is_some() { page.clone() } else { Reply::status(404) });
        watch.polls(1);
    }
    let queries: Vec<_> = watch.paper.requests_for(&story.path).into_iter().map(|seen| seen.query).collect();
    assert_eq!(queries, [Some("code=k5".into())]);
    let rows: Vec<_> = exported(&watch).into_iter().filter(|row| row["title"] == story.title).collect();
    assert!(
        matches!(&rows[..], [row] if row["url"] == watch.paper.url(&format!("{}?code=k5", story.path))),
        "{rows:?}"
    );
    assert_eq!(watch.incidents(), [""; 0]);
}
