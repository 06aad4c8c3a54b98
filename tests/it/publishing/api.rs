//! WordPress's API as a stand-in can fail it. `wordpress.rs` has the real one.

use std::sync::{Arc, Mutex};

use serde_json::{Value, json};

use super::announced;
use crate::engines::assert_says;
use crate::support::{Reply, Seen, Story, Watch};

const POSTS: &str = "/wp-json/wp/v2/posts";

fn parameter(seen: &Seen, name: &str) -> Option<String> {
    let mut pairs = url::form_urlencoded::parse(seen.query.as_deref().unwrap_or_default().as_bytes());
    pairs.find(|(own, _)| own == name).map(|(_, value)| value.into())
}

fn post(watch: &Watch, id: usize, story: &Story) -> Value {
    let at = story.published.to_utc().format("%FT%T").to_string();
    json!({"id": id, "link": watch.paper.url(&story.path), "date_gmt": at, "modified_gmt": at, "status": "publish",
        "title": {"rendered": story.title.replace(' ', "&nbsp;")}, "categories": [7, 2]})
}

/// The posts, newest first, are served whatever times are asked for.
fn with_api() -> (Watch, Arc<Mutex<Vec<Value>>>) {
    let (mut watch, posts) = (announced(0), Arc::new(Mutex::new(Vec::new())));
    watch.site()["cms"] = json!({"wordpress": "/wp-json/"});
    let served = posts.clone();
    watch.paper.script(POSTS, move |seen| {
        let (posts, page) = (served.lock().unwrap(), parameter(seen, "page").unwrap().parse::<usize>().unwrap());
        let body = json!(posts.chunks(100).nth(page - 1).unwrap_or_default()).to_string();
        Reply::ok("application/json", body).header("x-wp-totalpages", &posts.len().div_ceil(100).to_string())
    });
    let category = |id, path, name| json!({"id": id, "link": watch.paper.url(path), "name": name});
    let categories = json!([category(7, "/featured/", "Featured"), category(2, "/politics/", "Law &amp; politics")]);
    watch.paper.set("/wp-json/wp/v2/categories", Reply::ok("application/json", categories.to_string()));
    (watch, posts)
}

#[test]
fn it_is_paged_through_past_caches_and_a_watched_category_comes_first() {
    let (watch, posts) = with_api();
    let stories: Vec<_> = (0..130).map(|_| watch.paper.publish("/politics", 1)).collect();
    *posts.lock().unwrap() = stories.iter().enumerate().rev().map(|(id, story)| post(&watch, id, story)).collect();
    watch.polls(2);
    let row = watch.exported(&stories[0]);
    assert_eq!([&row["announced"], &row["section"]], ["2026-03-03T01:05:00Z", "Law & politics"]);
    assert_eq!((&row["title"], &row["corrections"]), (&json!(stories[0].title), &json!([])));
    let asked = watch.paper.requests_for(POSTS);
    assert!(asked.iter().all(|seen| seen.headers["cache-control"] == "no-cache"));
    assert_eq!((asked.len(), watch.paper.requests_for("/wp-json/wp/v2/categories").len()), (4, 1));
}

#[test]
fn an_api_that_fails_says_nothing_of_the_site_and_is_asked_less_often() {
    let elsewhere = json!([{"id": 1, "link": "https://backend.example/1"}]).to_string();
    for (reply, cause) in [
        (Reply::status(401), "API answers 401. Have a security plugin"),
        (Reply::status(500), "API answers 500"),
        (Reply::html("<title>Log in</title>"), "not that of WordPress's API"),
        (Reply::ok("application/json", elsewhere), "on backend.example, which is not the site"),
    ] {
        let (watch, _) = with_api();
        watch.paper.set(POSTS, reply);
        watch.busy_polls(9);
        let status = watch.run(&["status"]);
        assert_eq!((status.code, watch.events().len(), watch.paper.requests_for(POSTS).len()), (0, 0, 7));
        assert_says(&status.stdout, &["The CMS has told nothing since", cause]);
    }
}
