//! Counts are true, and each loss has its cause.

use serde_json::{Value, json};

use super::watched;
use super::web::Dashboard;
use crate::support::{FEED, Reply, SITEMAP, Watch};

/// The code and the cost of each fix that has one.
fn costly_fixes(watch: &Watch) -> Vec<(String, u64)> {
    let digest = watch.run(&["digest", "--format", "json"]).json();
    let cost = |fix: &Value| (fix["code"].as_str().unwrap().to_owned(), fix["stories"].as_u64().unwrap());
    digest["fixes"].as_array().unwrap().iter().map(cost).filter(|(_, stories)| *stories > 0).collect()
}

/// Five minutes in which each of these desks publishes `each` stories.
fn rush(watch: &Watch, desks: &[&str], each: usize) {
    desks.iter().flat_map(|desk| std::iter::repeat_n(desk, each)).for_each(|desk| drop(watch.paper.publish(desk, 2)));
    watch.polls(1);
}

#[test]
fn two_frozen_pages_are_one_incident_with_all_their_stories_and_their_losses() {
    let mut watch = watched();
    watch.busy_polls(15);
    let desks = ["/politics", "/economy"];
    desks.iter().for_each(|desk| watch.paper.freeze_in_cache(desk));
    (0..6).for_each(|_| rush(&watch, &desks, 10));
    watch.polls(6);
    let incidents = watch.status()["sites"][0]["incidents"].take();
    let told: Vec<_> = incidents.as_array().unwrap().iter().map(|one| json!([one["affected"], one["blame"]])).collect();
    assert_eq!(told, vec![json!([60, "cache"]); 2]);
    let status = watch.run(&["status"]).stdout;
    assert!(status.contains("1 incident is open") && status.contains("and 115 more"), "{status}");

    // Each page has room for only twenty of its sixty.
    desks.iter().for_each(|desk| watch.paper.mend(desk));
    watch.polls(3);
    assert_eq!(costly_fixes(&watch), [("stale".into(), 120)]);
    watch.config["web"] = json!({"listen": "127.0.0.1:8490", "public_url": "https://monitor.example/newsmon/"});
    let digest = watch.run(&["digest"]).ok();
    assert!(digest.contains("It hit 120 stories, and 80 of them never got listed."), "{digest}");
    assert!(
        digest.contains("https://monitor.example/newsmon/incident?id=") && !digest.contains("in the CMS"),
        "{digest}"
    );

    let dashboard = Dashboard::of(&mut watch);
    let last = dashboard.get(&format!("/incident?id={}&page=3", incidents[1]["id"])).body;
    assert!(last.contains("101–120 of 120") && last.contains("Back to normal") && last.contains("curl "), "{last}");
    assert_eq!(dashboard.get(&format!("/incident.csv?id={}", incidents[0]["id"])).body.lines().count(), 121);
}

#[test]
fn what_a_page_lost_while_it_was_down_is_not_blamed_on_sections() {
    let mut watch = Watch::new();
    watch.site()["categories"] = json!(["/politics", "/economy"]);
    watch.poll();
    watch.busy_polls(2);
    watch.paper.set("/economy", Reply::status(500));
    (0..3).for_each(|_| rush(&watch, &["/economy"], 8));
    watch.busy_polls(1);
    watch.paper.mend("/economy");
    watch.polls(8);
    let fixes = costly_fixes(&watch);
    assert!(
        matches!(&fixes[..], [(down, 24), (rest, 3)] if down == "server-error" && rest == "no-category"),
        "{fixes:?}"
    );
    let digest = watch.run(&["digest"]).ok();
    assert!(digest.contains("By section: sports (3)."), "{digest}");
}

#[test]
fn an_outage_of_the_whole_site_counts_once_everywhere() {
    let mut watch = watched();
    watch.paper.set("*", Reply::status(503));
    watch.polls(3);
    assert_eq!(watch.incidents().len(), 5);
    assert!(watch.run(&["status"]).stdout.contains("1 incident is open"));
    assert_eq!(watch.run(&["digest", "--format", "json"]).json()["sites"][0]["incidents"].as_array().unwrap().len(), 1);
    let metrics = Dashboard::of(&mut watch).get("/metrics").body;
    assert!(metrics.contains(r#"kind="server-error",level="critical",muted="false"} 1"#), "{metrics}");
}

#[test]
fn a_channels_only_source_has_its_share() {
    let watch = watched();
    watch.busy_polls(1);
    watch.paper.freeze(SITEMAP);
    watch.busy_polls(1);
    watch.polls(7);
    let site = watch.status()["sites"][0].take();
    let share = |path| {
        let is_it = |source: &&Value| source["url"] == watch.paper.url(path);
        site["sources"].as_array().unwrap().iter().find(is_it).unwrap()["never_listed_share"].clone()
    };
    assert_eq!(
        [share(SITEMAP), site["channels"]["sitemap"]["never_listed_share"].clone(), share(FEED)],
        [0.5, 0.5, 0.0]
    );
}
