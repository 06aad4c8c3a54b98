//! Servers that answer with `Retry-After`.

use serde_json::json;

use super::watched;
use crate::support::{DESKS, Reply, SITEMAP, Watch};

fn refusal(status: u16) -> Reply {
    Reply::status(status).header("retry-after", "3600")
}

/// Each desk publishes a story whose page gives `reply`, and a poll follows. Returns the stories' paths.
fn publish_failing(watch: &Watch, desks: &[&str], reply: &Reply) -> Vec<String> {
    let paths: Vec<_> = desks.iter().map(|desk| watch.paper.publish(desk, 2).path).collect();
    paths.iter().for_each(|path| watch.paper.set(path, reply.clone()));
    watch.polls(1);
    paths
}

fn story_requests(watch: &Watch) -> usize {
    watch.paper.requests().iter().filter(|seen| seen.path.starts_with("/news/")).count()
}

#[test]
fn a_429_from_one_story_ends_the_checks_for_four_intervals_and_they_are_made_afterwards() {
    let mut watch = watched();
    let before = story_requests(&watch);
    watch.config["http"] = json!({"per_host_rate": 2});
    let refused = publish_failing(&watch, &DESKS, &refusal(429));
    watch.config["http"] = json!({"per_host_rate": 0});
    let meanwhile = watch.busy_polls(3);
    assert_eq!(story_requests(&watch) - before, 1);

    refused.iter().for_each(|path| watch.paper.mend(path));
    watch.polls(3);
    for path in refused.iter().chain(meanwhile.iter().map(|story| &story.path)) {
        assert!(!watch.paper.requests_for(path).is_empty(), "{path}");
    }
    assert_eq!(watch.events(), [""; 0]);
}

#[test]
fn stories_that_ask_for_a_rest_while_they_are_broken_are_left_alone_and_still_told() {
    let watch = watched();
    let mut polls_with_requests = Vec::new();
    for poll in 0..9 {
        let before = story_requests(&watch);
        publish_failing(&watch, &DESKS, &refusal(503));
        polls_with_requests.extend((story_requests(&watch) > before).then_some(poll));
    }
    assert_eq!(polls_with_requests, [0, 4, 8]);
    assert_eq!(watch.incidents(), ["broken-articles"]);
}

#[test]
fn one_resting_source_is_left_alone_and_stops_no_other_work() {
    let mut watch = Watch::new();
    watch.site()["categories"] = json!(["/politics", "/sports"]);
    watch.poll();
    watch.busy_polls(2);
    watch.paper.set("/sports", refusal(503));
    let before = watch.paper.requests_for("/sports").len();
    for _ in 0..16 {
        publish_failing(&watch, &DESKS[..2], &Reply::status(500));
    }
    assert_eq!(watch.paper.requests_for("/sports").len() - before, 4);
    assert_eq!(watch.incidents(), ["broken-articles", "server-error /sports"]);
    let site = &watch.status()["sites"][0];
    assert!(site["suggested"].to_string().contains("/economy"), "{site:#}");
    assert!(site["findings"].to_string().contains("/sports"), "{site:#}");
}

#[test]
fn an_index_rests_when_the_child_with_the_news_asks_for_it() {
    let mut watch = Watch::new();
    watch.site()["sitemaps"] = json!(["/index.xml"]);
    let child = format!("<sitemap><loc>{}</loc></sitemap>", watch.paper.url(SITEMAP));
    watch.paper.set("/index.xml", Reply::ok("application/xml", format!("<sitemapindex>{child}</sitemapindex>")));
    watch.poll();
    watch.paper.set(SITEMAP, refusal(429));
    watch.polls(8);
    assert_eq!(watch.paper.requests_for(SITEMAP).len(), 3);
}
