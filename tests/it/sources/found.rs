//! Sources that the config lacks, and names for those that it leaves unnamed.

use serde_json::{Value, json};

use crate::support::{DESKS, FEED, Reply, Watch};

/// The config lacks the sports desk and the feed, and the site has been searched once.
fn searched(discover: &str) -> Watch {
    let mut watch = Watch::new();
    (watch.site()["categories"], watch.site()["feeds"]) = (json!(DESKS[..2]), json!([]));
    watch.site()["discover"] = json!(discover);
    watch.poll();
    watch.polls(1);
    assert!(watch.paper.requests_for(DESKS[2]).is_empty());
    watch.paper.advance(55);
    watch.polls(2);
    watch
}

fn paths(watch: &Watch, field: &str) -> Vec<String> {
    let path = |source: &Value| source["url"].as_str().unwrap().replace(&watch.paper.origin, "");
    watch.status()["sites"][0][field].as_array().unwrap().iter().map(path).collect()
}

#[test]
fn found_sources_are_suggested_with_their_lines_or_not_looked_for() {
    let watch = searched("suggest");
    assert_eq!(
        (paths(&watch, "sources").len(), paths(&watch, "suggested")),
        (3, vec![FEED.into(), DESKS[2].to_owned()])
    );
    assert!(watch.run(&["status"]).ok().contains("- {url: /sports, name: \"sports\"}") && watch.mails().is_empty());
    assert!(searched("off").paper.requests_for(DESKS[2]).is_empty());
}

#[test]
fn a_found_section_is_watched_and_retired_quietly_when_it_leaves_the_menu_and_dies() {
    let watch = searched("watch");
    assert_eq!(
        (&paths(&watch, "sources")[2..4], paths(&watch, "suggested")),
        (&[DESKS[2], FEED].map(String::from)[..], vec![])
    );
    watch.paper.set("/", Reply::html(watch.paper.usual("/").replace("\"/sports\"", "\"/\"")));
    watch.paper.set(DESKS[2], Reply::status(404));
    watch.polls(4);
    assert!(!paths(&watch, "sources").contains(&DESKS[2].into()) && watch.mails().is_empty());
}

#[test]
fn a_found_section_that_dies_while_the_menu_keeps_it_is_told() {
    let watch = searched("watch");
    watch.paper.set(DESKS[2], Reply::status(404));
    watch.polls(3);
    assert_eq!(watch.incidents(), ["broken-source /sports"]);
}

#[test]
fn a_source_that_was_taken_out_of_the_config_is_not_brought_back() {
    let mut watch = Watch::new();
    watch.site()["discover"] = json!("watch");
    watch.poll();
    watch.site()["categories"] = json!(DESKS[..2]);
    watch.paper.advance(60);
    watch.polls(2);
    assert_eq!(paths(&watch, "sources").len(), 4);
}

#[test]
fn a_section_with_a_code_for_an_address_goes_by_its_title_in_mail() {
    let mut watch = Watch::new();
    watch.site()["categories"] = json!(["/s/101", "/s/102"]);
    for (path, desk, name) in [("/s/101", DESKS[0], "정치"), ("/s/102", DESKS[1], "경제")] {
        watch
            .paper
            .set(path, Reply::html(watch.paper.usual(desk).replacen("<title>", &format!("<title>{name} - "), 1)));
    }
    watch.poll();
    watch.paper.set("/s/102", Reply::status(500));
    watch.polls(3);
    assert!(watch.mails()[0].subject.contains("경제"), "{}", watch.mails()[0].subject);
}

#[test]
fn a_section_is_not_adopted_while_it_is_hidden_or_may_be() {
    let hide = [
        (DESKS[2], Reply::html(crate::reading::stories(1..9)).header("x-robots-tag", "none")),
        ("/robots.txt", Reply::ok("text/plain", "User-agent: *\nDisallow: /sports$")),
        ("/robots.txt", Reply::status(503)),
    ];
    for (path, reply) in hide {
        let mut watch = Watch::new();
        (watch.site()["categories"], watch.site()["discover"]) = (json!(DESKS[..2]), json!("watch"));
        watch.paper.set(path, reply);
        watch.poll();
        watch.paper.advance(60);
        watch.polls(2);
        let is_watched = || watch.status()["sites"][0]["sources"].to_string().contains(&watch.paper.url("/sports\""));
        assert!(!watch.paper.requests_for(DESKS[2]).is_empty() && !is_watched(), "{path}");
        watch.paper.mend(path);
        watch.paper.advance(24 * 60);
        watch.polls(2);
        assert!(is_watched(), "{path}");
    }
}
