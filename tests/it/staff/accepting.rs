//! "This is meant", no wider than what was seen.

use serde_json::json;

use super::watched;
use crate::support::{DESKS, FEED, Reply, Watch};

impl Watch {
    fn sponsored_polls(&self, count: usize) {
        for _ in 0..count {
            self.publish_hidden("/economy", "/sponsored/");
            self.polls(1);
        }
    }
}

#[test]
fn a_folder_is_accepted_as_offered_and_anything_wider_still_alerts() {
    let watch = watched();
    watch.sponsored_polls(3);
    let covers = "on every page under /sponsored/";
    assert!(watch.mails()[0].text.contains(covers) && watch.said("accept 1 --dry-run").contains(covers));
    assert_eq!(watch.incidents(), ["blocked"]);
    assert!(watch.said("accept 1 --note ads").contains(covers));
    watch.sponsored_polls(14);
    assert_eq!((watch.events(), &watch.listed()[0]["ending"]), (vec!["opened".into()], &json!("accepted")));
    assert!(watch.said("status").contains(covers));
    let digest = watch.said("digest");
    assert!(digest.contains(covers) && !digest.contains("Crawlers shut out"), "{digest}");

    for _ in 0..3 {
        watch.publish_hidden("/politics", "/news/");
        watch.sponsored_polls(1);
    }
    assert_eq!((watch.incidents(), &watch.listed()[0]["affected"]), (vec!["blocked".into()], &json!(3)));
}

#[test]
fn stories_that_share_nothing_are_accepted_alone_and_that_can_be_taken_back() {
    let watch = watched();
    for desk in DESKS {
        watch.publish_hidden(desk, "/news/");
    }
    watch.polls(1);
    assert!(watch.said("accept 1").contains("just these 3 pages"));
    watch.polls(2);
    assert!(watch.incidents().is_empty());
    watch.said("unaccept 1");
    watch.polls(1);
    assert_eq!((watch.incidents(), watch.events()), (vec!["blocked".into()], vec!["opened".into(), "opened".into()]));
    assert!(watch.run(&["unaccept", "1"]).refused().contains("no acceptance 1"));
}

#[test]
fn an_entry_in_the_config_ends_an_incident_without_calling_it_recovered() {
    for entry in [json!({"code": "noindex", "section": "Economy"}), json!("noindex")] {
        let mut watch = watched();
        watch.sponsored_polls(3);
        watch.config["alerts"] = json!({"accept": [entry]});
        watch.sponsored_polls(2);
        assert_eq!((watch.events(), &watch.listed()[0]["ending"]), (vec!["opened".into()], &json!("accepted")));
    }
}

#[test]
fn a_paywall_that_admits_only_crawlers_is_accepted_for_good() {
    let watch = watched();
    let walled_polls = |count, status| {
        for _ in 0..count {
            for desk in DESKS {
                watch.paper.set(&watch.paper.publish(desk, 0).path, Reply::status(status));
            }
            watch.polls(1);
        }
    };
    walled_polls(2, 402);
    assert!(watch.said("accept 1").contains("(402) on every page under /news/"));
    walled_polls(22, 402);
    assert_eq!((watch.status()["state"].clone(), watch.mails().len()), (json!("ok"), 1));
    walled_polls(2, 500);
    assert_eq!(watch.incidents(), ["broken-articles"]);
}

#[test]
fn a_source_is_accepted_for_that_cause_alone() {
    let watch = watched();
    watch.paper.set(FEED, Reply::status(410));
    watch.hide("/sports");
    watch.polls(3);
    assert_eq!(watch.incidents(), ["blocked /sports".into(), format!("broken-source {FEED}")]);
    watch.said("accept 1");
    watch.said("accept 2");
    watch.polls(4);
    assert_eq!((watch.status()["state"].clone(), watch.mails().len()), (json!("ok"), 2));
    watch.paper.set(FEED, Reply::status(500));
    watch.hide("/politics");
    watch.polls(3);
    assert_eq!(watch.incidents(), ["blocked /politics".into(), format!("server-error {FEED}")]);
}

#[test]
fn a_section_that_is_meant_to_stand_still_costs_no_more_requests() {
    let watch = watched();
    watch.busy_polls(3);
    watch.paper.freeze("/sports");
    watch.busy_polls(8);
    assert_eq!(watch.incidents(), ["stale /sports"]);
    watch.said("accept 1");
    let before = watch.paper.requests_for("/sports").len();
    watch.busy_polls(5);
    assert_eq!((watch.incidents(), watch.paper.requests_for("/sports").len() - before), (vec![], 5));
}

#[test]
fn an_accepted_delay_covers_twice_as_much_and_no_more() {
    let watch = watched();
    watch.polls(24);
    let late_polls = |minutes: i64| {
        for _ in 0..12 {
            watch.paper.publish("/sports", -minutes);
            watch.polls(1);
        }
        watch.listed().iter().filter(|it| it["kind"] == "late" && it["ending"].is_null()).cloned().collect::<Vec<_>>()
    };
    for incident in late_polls(35) {
        assert!(watch.said(&format!("accept {}", incident["id"])).contains("80m"));
    }
    assert!(!watch.listed().is_empty() && late_polls(45).is_empty());
    assert!(!late_polls(100).is_empty());
}
