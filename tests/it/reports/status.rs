use chrono::TimeDelta;
use serde_json::json;

use super::{add_site, watched};
use crate::support::{Reply, SITEMAP, Watch};

#[test]
fn without_a_database_it_is_unknown_and_makes_none() {
    let watch = Watch::new();
    let run = watch.run(&["status", "--json"]);
    assert_eq!((run.code, &run.json()["state"]), (3, &json!("unknown")));
    assert_eq!(run.json()["sites"][0]["sources"].as_array().unwrap().len(), 5);
    assert!(watch.run(&["status"]).stdout.starts_with("[UNKNOWN] Nothing has been polled yet."));
    assert!(!watch.folder.path("newsmon.db").exists());
}

#[test]
fn delay_is_given_per_channel_and_per_source() {
    let watch = watched();
    watch.paper.newsroom().lag.insert(SITEMAP.into(), TimeDelta::minutes(10));
    watch.busy_polls(4);
    let site = &watch.status()["sites"][0];
    let sitemap = json!({"articles": 12, "listed": 6, "side_box_only": 0, "never_listed": 0, "never_listed_share": 0.0,
                         "median_delay": 780, "p95_delay": 780});
    assert_eq!(site["channels"]["sitemap"], sitemap);
    assert_eq!((&site["sources"][0]["listed"], &site["sources"][0]["median_delay"]), (&json!(4), &json!(180)));
    assert_eq!(site["sources"][0]["never_listed_share"], json!(null));
    let recent = watch.run(&["status", "--json", "--since", "5m"]).json();
    assert_eq!(recent["sites"][0]["channels"]["feed"]["articles"], 3);
}

#[test]
fn problems_and_mutes_come_before_the_table() {
    let watch = watched();
    watch.paper.set("/economy", Reply::status(500));
    watch.polls(1);
    let blip = watch.run(&["status"]).ok();
    assert!(blip.contains("1 source failed its last poll") && blip.contains("failing 500"), "{blip}");
    watch.polls(2);
    watch.run(&["mute", "herald", "--for", "2h", "--reason", "CMS upgrade"]).ok();
    let run = watch.run(&["status"]);
    let parts =
        ["[CRITICAL, MUTED] Server errors", "Likely cause", "until Tue 3 Mar 12:15. Reason: CMS upgrade", "Median"];
    let places = parts.map(|part| run.stdout.find(part).unwrap_or_else(|| panic!("no {part} in {}", run.stdout)));
    assert!(run.code == 2 && places.is_sorted() && !run.stdout.contains('\x1b'), "{run:?}");
}

#[test]
fn a_site_that_is_not_polled_does_not_hide_behind_the_others() {
    let mut watch = watched();
    add_site(&mut watch, "evening");
    let run = watch.run(&["status"]);
    assert!(run.code == 3 && run.stdout.contains("Not being polled: evening."), "{run:?}");
    watch.run(&["status", "--site", "herald"]).ok();
    assert_eq!(watch.run(&["status", "--site", "nobody"]).code, 3);
}

#[test]
fn polls_that_are_old_or_from_the_future_show_nothing() {
    let watch = watched();
    for (minutes, code) in [(15, 0), (1, 3), (-120, 3)] {
        watch.paper.advance(minutes);
        let run = watch.run(&["status"]);
        assert_eq!(
            (run.code, run.stdout.starts_with("[UNKNOWN] newsmon is not polling")),
            (code, code == 3),
            "{run:?}"
        );
    }
}

#[test]
fn korean_is_for_people_and_json_stays_english() {
    let mut watch = watched();
    watch.config["language"] = json!("ko");
    watch.paper.set("/economy", Reply::status(500));
    watch.polls(3);
    assert!(watch.run(&["status"]).stdout.contains("[심각] 서버 오류"));
    assert!(watch.run(&["status", "--json"]).stdout.is_ascii());
}

#[test]
fn it_is_not_ok_while_the_audit_has_an_error_that_nobody_accepted() {
    let mut watch = watched();
    let nameless = watch.paper.usual(SITEMAP).replace("<news:name>The Herald</news:name>", "");
    watch.paper.set(SITEMAP, Reply::ok("application/xml", nameless));
    watch.polls(16);
    let run = watch.run(&["status"]);
    assert!(run.code == 1 && run.stdout.contains("The daily audit found 1 error"), "{run:?}");
    assert_eq!(watch.status()["sites"][0]["findings"][0]["code"], "sitemap-missing-news-field");
    assert!(watch.run(&["digest"]).ok().contains("New this week · Error"));
    watch.config["alerts"] = json!({"accept": ["sitemap-missing-news-field"]});
    watch.polls(2);
    watch.run(&["status"]).ok();
}
