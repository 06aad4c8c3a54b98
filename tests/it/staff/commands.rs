//! `ack`, `note`, `incidents`, `recheck`, `relearn`, maintenance windows, and trouble that comes and goes.

use serde_json::json;

use super::{NOTE, failing, watched};
use crate::support::{DESKS, FEED, Reply, SITEMAP};

#[test]
fn an_acknowledgement_stops_one_incidents_reminders_and_its_note_goes_everywhere_as_text() {
    let mut watch = failing();
    watch.config["alerts"] = json!({"remind_after": "30m"});
    assert!(watch.mails()[0].text.contains("newsmon ack 1\n") && watch.run(&["status"]).stdout.contains("Incident 1."));
    watch.run(&["ack", "#1", "--by", "김 SEO", "--note", NOTE]).ok();
    watch.paper.set(SITEMAP, Reply::status(404));
    watch.polls(10);
    assert_eq!(
        (watch.events(), watch.mails()[2].kinds()),
        (["opened", "opened", "reminder"].map(String::from).into(), vec!["broken-source"])
    );
    assert_eq!(watch.status()["sites"][0]["incidents"][0]["acknowledged"]["by"], "김 SEO");
    watch.said("mute herald --for 2h --reason upgrade");
    watch.paper.mend(FEED);
    watch.polls(2);

    let resolution = watch.mails().remove(3);
    assert!(
        resolution.event() == "resolved" && resolution.html.contains("&lt;b&gt;업체"),
        "a mute delays no good news"
    );
    for text in [resolution.text, watch.run(&["digest"]).stdout, watch.run(&["incidents"]).ok()] {
        assert!(
            text.contains("(김 SEO): =1+1 <b>업체</b>") && text.contains(": upgrade") && !text.contains('\u{1b}'),
            "{text}"
        );
    }
    let past = watch.listed().remove(1);
    assert_eq!((&past["ending"], &past["notes"][0]["text"]), (&json!("recovered"), &json!(NOTE)));
    assert!(watch.run(&["ack", "1"]).refused().contains("is over"));
    assert!(watch.run(&["note", "9", "x"]).refused().contains("no incident 9"));
    assert!(watch.run(&["note", "1", &"가".repeat(2001)]).refused().contains("2000"));
}

#[test]
fn incidents_are_listed_by_period_kind_and_state_and_as_csv() {
    let watch = failing();
    watch.run(&["ack", "1", "--by", "=cmd()"]).ok();
    let count = |options: &str| watch.said(&format!("incidents --format json {options}")).matches("\"kind\"").count();
    let day = watch.paper.now().date_naive();
    assert_eq!(
        [format!("--since {day}"), format!("--until {day}"), "--kind stale".into(), "--open".into()]
            .map(|it| count(&it)),
        [1, 0, 0, 1]
    );
    let csv = watch.run(&["incidents", "--format", "csv"]).ok();
    assert!(
        csv.starts_with("\u{feff}id,site,kind,")
            && csv.contains("\r\n1,herald,server-error,critical,")
            && csv.contains(",'=cmd(),"),
        "{csv}"
    );
    watch.paper.mend(FEED);
    watch.polls(4);
    assert_eq!(["--since 5m", "--since 1h", "--open"].map(count), [0, 1, 0]);
}

#[test]
fn planned_work_is_recorded_and_told_only_if_it_runs_over() {
    for (polls, events) in [(5, vec![]), (6, vec!["opened", "resolved"])] {
        let mut watch = watched();
        watch.site()["maintenance"] =
            json!([{"schedule": watch.paper.now().format("%M %H * * *").to_string(), "for": "30m"}]);
        watch.paper.set("*", Reply::status(503));
        watch.polls(5);
        assert!(watch.mails().is_empty() && watch.run(&["status"]).stdout.contains("Planned maintenance until"));
        watch.polls(polls - 5);
        watch.paper.mend("*");
        watch.polls(3);
        assert_eq!((watch.events(), watch.listed().len()), (events.iter().map(ToString::to_string).collect(), 5));
        assert_eq!(watch.run(&["digest"]).stdout.contains("Earlier · "), polls == 6);
    }
}

#[test]
fn noindex_on_one_server_of_two_is_one_conversation() {
    let watch = watched();
    for _ in 0..5 {
        watch.hide("/sports");
        watch.polls(1);
        watch.paper.mend("/sports");
        watch.polls(3);
    }
    let mails = watch.mails();
    assert_eq!(watch.events(), ["opened", "resolved", "opened"]);
    assert!(mails[2].subject.contains("back again") && mails[2].text.contains("unstable"), "{}", mails[2].subject);
    assert_eq!(
        (mails[2].header("In-Reply-To"), watch.incidents()),
        (mails[0].header("Message-ID"), vec!["blocked /sports".into()])
    );
    watch.polls(5);
    assert!(watch.mails()[3].text.contains("came back 4 times") && watch.incidents().is_empty());
    assert_eq!(watch.listed().len(), 1);
}

#[test]
fn late_ends_on_a_quiet_desk_and_one_more_late_story_does_not_bring_it_back() {
    let watch = watched();
    watch.paper.newsroom().lag.insert("/sports".into(), chrono::TimeDelta::minutes(45));
    watch.busy_polls(24);
    assert!(watch.incidents().contains(&"late /sports".into()), "{:?}", watch.incidents());
    watch.polls(9);
    watch.paper.newsroom().lag.clear();
    watch.busy_polls(1);
    for expected in [true, false] {
        assert_eq!(watch.incidents().contains(&"late /sports".into()), expected);
        watch.paper.advance(180);
        watch.polls(1);
    }
    watch.paper.newsroom().lag.insert("/sports".into(), chrono::TimeDelta::minutes(35));
    watch.busy_polls(1);
    watch.polls(8);
    assert!(!watch.incidents().contains(&"late /sports".into()));
}

#[test]
fn recheck_fetches_now_and_the_incident_follows() {
    let watch = failing();
    assert!(watch.said("recheck 1").contains("The server answers 500"));
    watch.paper.mend(FEED);
    let others = watch.paper.requests_for(DESKS[0]).len();
    assert!(watch.said("recheck 1").contains("The last check was better"));
    assert!(watch.said(&format!("recheck {FEED}")).contains("No incident is open"));
    assert_eq!(watch.paper.requests_for(DESKS[0]).len(), others);

    let hidden = DESKS.map(|desk| watch.publish_hidden(desk, "/news/"));
    watch.polls(1);
    assert_eq!(watch.incidents(), ["blocked"]);
    watch.paper.mend(&hidden[0].path);
    assert!(!watch.said(&format!("recheck {}", watch.paper.url(&hidden[0].path))).contains("noindex"));
    hidden.iter().for_each(|story| watch.paper.mend(&story.path));
    assert!(watch.said("recheck 2").contains("Back to normal"));
    assert!(watch.run(&["recheck", "https://elsewhere.invalid/1"]).refused().contains("watched site"));
}

#[test]
fn relearning_forgets_a_sources_habits_and_keeps_its_history() {
    let watch = watched();
    watch.busy_polls(3);
    let stories = watch.said("export").matches("\"url\"").count();
    watch.paper.set(FEED, Reply::ok("application/xml", watch.paper.usual(FEED) + "stray"));
    watch.polls(3);
    assert_eq!(watch.incidents(), [format!("malformed {FEED}")]);
    watch.said(&format!("relearn {FEED}"));
    watch.polls(2);
    assert_eq!((watch.incidents(), watch.said("export").matches("\"url\"").count()), (vec![], stories));

    watch.paper.mend(FEED);
    watch.busy_polls(6);
    watch.paper.freeze("/sports");
    watch.busy_polls(8);
    assert!(watch.incidents().contains(&"stale /sports".into()));
    assert!(watch.said("relearn herald").contains("closed"));
    assert!(watch.listed().iter().any(|it| it["kind"] == "stale" && it["ending"] == "removed"));
}
