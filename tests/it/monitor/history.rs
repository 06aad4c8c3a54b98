//! What is remembered, and how sources are asked.

use chrono::TimeDelta;
use serde_json::json;

use super::XML;
use crate::support::{FEED, Reply, SITEMAP, Watch};

#[test]
fn a_baseline_has_no_delay_and_a_new_article_has_a_range_per_channel() {
    let watch = Watch::after(0);
    assert!(watch.stored().iter().all(|row| row["baseline"] == true && row["seen"]["feed"]["delay_max"].is_null()));
    watch.paper.newsroom().lag.insert(SITEMAP.into(), TimeDelta::minutes(10));
    let story = watch.paper.publish("/economy", 1);
    watch.polls(4);
    let seen = &watch.stored_once(&story)["seen"];
    let range =
        |channel: &str| (seen[channel]["delay_min"].as_i64().unwrap(), seen[channel]["delay_max"].as_i64().unwrap());
    assert_eq!([range("category"), range("sitemap")], [(0, 240), (540, 840)]);
    assert_eq!(watch.paper.requests_for(&story.path).len(), 1, "one page check");
    assert_eq!(
        watch.paper.requests().iter().filter(|seen| seen.path.starts_with("/news/")).count(),
        1,
        "none for a baseline"
    );
    let sightings: i64 = watch.database().query_row("SELECT count(*) FROM sightings", [], |row| row.get(0)).unwrap();
    assert_eq!(sightings as usize, watch.stored().len() * 3);
}

#[test]
fn a_time_of_publication_that_is_still_to_come_is_none() {
    let mut watch = Watch::new();
    watch.site()["sitemaps"] = json!([]);
    watch.poll();
    let story = watch.paper.publish("/economy", 1);
    watch.paper.advance(5);
    watch.paper.set(FEED, Reply::ok(XML, watch.paper.usual(FEED).replace("10:01:00", "22:01:00")));
    watch.paper.set(&story.path, Reply::html("<p>Soon</p>"));
    watch.poll();
    assert!(watch.stored_once(&story)["published"].is_null());
}

#[test]
fn validators_are_saved_only_with_the_links_and_both_are_sent() {
    let watch = Watch::after(0);
    let modified = "Tue, 03 Mar 2026 01:00:00 GMT";
    let tagged = move |body: String| Reply::ok(XML, body).header("etag", "\"v2\"").header("last-modified", modified);
    watch.paper.set(FEED, tagged("<html><body>Oops</body></html>".into()));
    watch.polls(1);
    watch.paper.set(FEED, tagged(watch.paper.usual(FEED)));
    watch.polls(2);
    let requests = watch.paper.requests_for(FEED);
    assert_ne!(requests[2].headers["if-none-match"], "\"v2\"");
    assert_eq!(
        [&requests[3].headers["if-none-match"], &requests[3].headers["if-modified-since"]],
        ["\"v2\"", modified]
    );
}

#[test]
fn a_200_is_read_even_under_unchanged_validators() {
    let watch = Watch::after(0);
    let modified = "Tue, 03 Mar 2026 01:00:00 GMT";
    let tagged = || Reply::ok(XML, watch.paper.usual(FEED)).header("etag", "\"v1\"").header("last-modified", modified);
    watch.paper.set(FEED, tagged());
    watch.polls(1);
    let story = watch.paper.publish("/politics", 2);
    watch.paper.advance(5);
    watch.paper.set(FEED, tagged());
    watch.poll();
    assert_eq!(watch.paper.requests_for(FEED).last().unwrap().headers["if-none-match"], "\"v1\"");
    assert_eq!(watch.stored_once(&story)["seen"]["feed"]["delay_max"], 180);
}

#[test]
fn a_server_that_answers_304_whatever_has_changed_is_found_out() {
    let watch = Watch::after(14);
    let mut last = None;
    for _ in 0..12 {
        last = Some(watch.paper.publish("/politics", 2));
        watch.paper.advance(5);
        let body = watch.paper.usual(FEED);
        watch.paper.script(FEED, move |seen| match seen.headers.contains_key("if-none-match") {
            true => Reply::status(304),
            false => Reply::ok(XML, body.clone()).header("etag", "\"always\""),
        });
        watch.poll();
    }
    assert_eq!(watch.events(), [""; 0]);
    assert_eq!(watch.stored_once(&last.unwrap())["seen"]["feed"]["delay_max"], 180);
}

#[test]
fn a_redirect_is_followed_each_time_and_recorded() {
    let watch = Watch::after(0);
    watch.paper.set("/politics", Reply::redirect(302, "/economy"));
    watch.polls(3);
    assert_eq!(watch.paper.requests_for("/politics").len(), 4);
    let hop: String = watch.database().query_row("SELECT max(redirects) FROM polls", [], |row| row.get(0)).unwrap();
    assert_eq!(hop, format!("302 {}", watch.paper.url("/economy")));
}

#[test]
fn retry_after_is_obeyed_for_four_intervals_and_no_source_is_given_up() {
    let watch = Watch::after(0);
    watch.paper.set(FEED, Reply::status(429).header("retry-after", "999999"));
    watch.polls(21);
    assert_eq!(watch.paper.requests_for(FEED).len(), 1 + 6);
    assert_eq!(watch.incidents(), [format!("server-error {FEED}")]);
}

#[test]
fn pruned_articles_that_are_still_listed_do_not_return() {
    let mut watch = Watch::after(1);
    watch.config["retention"] = json!("8d");
    // After so long a pause the clock is not believed for a day.
    for days in [9, 1] {
        watch.paper.advance(days * 24 * 60);
        watch.polls(1);
    }
    assert_eq!(watch.stored().len(), 0);
    // Another source, which has never listed them, and a list that comes back after a fault.
    watch.site()["categories"].as_array_mut().unwrap().push(json!("/"));
    watch.paper.set(FEED, Reply::ok(XML, "<rss version='2.0'><channel><title>Empty</title></channel></rss>"));
    watch.polls(1);
    watch.paper.mend(FEED);
    assert_eq!(watch.busy_polls(1).len(), watch.stored().len());
    let old_polls: i64 =
        watch.database().query_row("SELECT count(DISTINCT at) FROM polls", [], |row| row.get(0)).unwrap();
    assert_eq!(old_polls, 4);
}

#[test]
fn a_clock_that_leaps_years_ahead_and_back_loses_nothing() {
    let watch = Watch::after(2);
    let (before, leap) = (watch.stored().len(), 10 * 365 * 24 * 60);
    watch.paper.advance(leap);
    watch.polls(2);
    watch.paper.advance(-leap);
    let story = watch.busy_polls(2).pop().unwrap();
    assert_eq!(
        (watch.stored().len(), watch.events().iter().filter(|event| *event != "digest").count()),
        (before + 6, 0)
    );
    assert_eq!(watch.stored_once(&story)["seen"]["feed"]["delay_max"], 180);
    assert_eq!(watch.run(&["status"]).code, 0);
}

#[test]
fn a_renamed_site_keeps_its_history_and_a_new_selector_is_a_new_baseline() {
    let mut watch = Watch::new();
    let plain = watch
        .paper
        .usual("/politics")
        .replace("</body>", "<p id='more'><a href='/x'>One</a><a href='/y'>Two</a></p></body>");
    watch.paper.set("/politics", Reply::html(plain));
    watch.poll();
    let before = watch.stored().len();
    watch.site()["name"] = json!("renamed");
    watch.site()["categories"][0] = json!({"url": "/politics", "selector": "#more a"});
    watch.polls(1);
    assert_eq!((watch.stored().len(), watch.new_articles()), (before + 2, 0));
}
