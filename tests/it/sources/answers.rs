//! Answers that come with status 200 and are of no use to crawlers.

use serde_json::json;

use crate::support::{DESKS, FEED, Paper, Reply, SITEMAP, Watch};

fn polled() -> Watch {
    let watch = Watch::new();
    watch.poll();
    watch
}

/// Serves the edited document through this many polls, each with a new story.
fn edited(watch: &Watch, path: &str, polls: usize, edit: impl Fn(String) -> String) {
    for _ in 0..polls {
        watch.paper.publish(DESKS[0], 0);
        watch.paper.set(path, Reply::ok("application/xml", edit(watch.paper.usual(path))));
        watch.polls(1);
    }
}

fn mended(watch: &Watch, path: &str) {
    watch.paper.mend(path);
    watch.polls(2);
    assert_eq!((watch.incidents(), watch.events()), (vec![], vec!["opened".to_owned(), "resolved".into()]));
}

#[test]
fn a_section_that_redirects_home_or_to_another_is_broken() {
    for (to, words) in [("/", "redirects to the home page"), (DESKS[1], "another section, /economy")] {
        let watch = polled();
        watch.paper.set(DESKS[0], Reply::redirect(301, to));
        watch.busy_polls(3);
        assert_eq!(watch.incidents(), ["broken-source /politics"]);
        assert!(watch.mails()[0].text.contains(words), "{}", watch.mails()[0].text);
        mended(&watch, DESKS[0]);
    }
}

#[test]
fn a_renamed_section_is_harmless() {
    let watch = polled();
    watch.paper.set("/government/", Reply::html(watch.paper.usual(DESKS[0])));
    watch.paper.set(DESKS[0], Reply::redirect(301, "/government/"));
    watch.polls(4);
    assert!(watch.mails().is_empty());
}

#[test]
fn links_that_move_to_a_backend_are_broken_and_neither_stored_nor_followed() {
    let (watch, backend) = (polled(), Paper::new());
    edited(&watch, SITEMAP, 3, |xml| xml.replace(&watch.paper.origin, &backend.origin));
    assert_eq!(watch.incidents(), [format!("broken-source {SITEMAP}")]);
    assert!(watch.mails()[0].text.contains(&backend.origin) && backend.requests().is_empty());
    assert!(!watch.run(&["export", "--format", "json"]).ok().contains(&backend.origin));
    mended(&watch, SITEMAP);
}

#[test]
fn a_host_that_a_feed_has_always_used_is_harmless() {
    let (mut watch, other) = (Watch::new(), Paper::new());
    (watch.site()["categories"], watch.site()["sitemaps"]) = (json!([]), json!([]));
    edited(&watch, FEED, 5, |xml| xml.replace(&watch.paper.origin, &other.origin));
    assert!(watch.mails().is_empty());
}

#[test]
fn a_feed_that_stops_being_well_formed_is_malformed_and_lists_nothing_meanwhile() {
    let watch = polled();
    edited(&watch, FEED, 4, |xml| format!("<br><b>Warning</b>: Undefined variable<br>{xml}"));
    assert_eq!(watch.incidents(), [format!("malformed {FEED}")]);
    assert!(watch.mails()[0].text.contains("Warning</b>"), "{}", watch.mails()[0].text);
    let stories = watch.run(&["export", "--format", "json"]).json();
    let new: Vec<_> = stories.as_array().unwrap().iter().filter(|story| story["arrival"] == "new").collect();
    assert!(new.len() == 4 && new.iter().all(|story| story["seen"]["feed"].is_null()), "{new:#?}");
    mended(&watch, FEED);
}

#[test]
fn a_feed_that_never_was_well_formed_is_read_as_ever() {
    let watch = Watch::new();
    edited(&watch, FEED, 5, |xml| xml.replace("<title>", "<title>R&D "));
    assert!(watch.incidents().is_empty());
}
