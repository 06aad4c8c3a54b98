use chrono::TimeDelta;
use serde_json::json;

use super::{MARKUP, add_site, publish, watched};
use crate::support::{DESKS, Paper, Reply, Watch, free_port};

const DAY: i64 = 24 * 60;

/// Polls after each of these steps in minutes, and gives the number of digests so far after each.
fn digests_after<const N: usize>(watch: &Watch, steps: [i64; N]) -> [usize; N] {
    steps.map(|minutes| {
        watch.paper.advance(minutes);
        watch.poll();
        watch.events().iter().filter(|event| *event == "digest").count()
    })
}

#[test]
fn it_is_sent_once_whatever_the_clock_does() {
    let mut watch = Watch::new();
    watch.config["digest"] = json!({"schedule": "0 10,11 * * TUE"});
    // Not at the first pass, though it falls on the schedule; then due, repeated, and replayed.
    assert_eq!(digests_after(&watch, [0, 55, 5, 0, -30, 35]), [0, 0, 1, 1, 1, 1]);
    assert_eq!(digests_after(&watch, [22 * DAY, 5]), [2, 2], "one catch-up after three weeks");
}

#[test]
fn a_clock_that_was_years_ahead_does_not_silence_it() {
    assert_eq!(digests_after(&watched(), [3650 * DAY, -3650 * DAY + 5, 7 * DAY]), [1, 1, 2]);
}

#[test]
fn an_hour_that_comes_twice_gives_one() {
    let mut watch = Watch::of(Paper::at("2026-11-01T00:50:00-04:00".parse().unwrap()));
    watch.config["timezone"] = json!("America/New_York");
    watch.config["digest"] = json!({"schedule": "30 1 * * SUN"});
    assert_eq!(digests_after(&watch, [0, 45, 30, 30, 60]), [0, 1, 1, 1, 1]);
}

#[test]
fn each_recipient_gets_one_mail_with_their_own_sites() {
    let mut watch = Watch::new();
    add_site(&mut watch, "evening")["to"] = json!(["night@herald.example", "SEO@herald.example"]);
    assert_eq!(digests_after(&watch, [0, 7 * DAY]), [0, 2]);
    for mail in watch.mails().iter().filter(|mail| mail.event() == "digest") {
        let has_both = mail.header("To").contains("seo@");
        assert_eq!((mail.text.contains("herald"), mail.text.contains("evening")), (has_both, true), "{mail:?}");
    }
}

#[test]
fn it_compares_with_last_week_once_enough_of_both_was_watched() {
    let mut watch = Watch::new();
    watch.site()["interval"] = json!("1d");
    watch.poll();
    let days = |count: usize, minutes_before_poll: i64| {
        for _ in 0..count {
            DESKS.iter().for_each(|desk| drop(watch.paper.publish(desk, DAY - minutes_before_poll)));
            watch.paper.advance(DAY);
            watch.poll();
        }
    };
    days(5, 3);
    days(4, 18);
    let early = watch.run(&["digest"]).ok();
    assert!(early.contains("Too little of this period or the one before") && !early.contains("(was "), "{early}");
    days(3, 18);
    let text = watch.run(&["digest"]).ok();
    assert!(
        text.contains("Worse than the period before: stories are listed later") && text.contains("(▲ was 3 min)"),
        "{text}"
    );
}

#[test]
fn a_slow_page_is_the_first_fix() {
    let watch = watched();
    watch.paper.newsroom().lag.extend(DESKS.map(|desk| (desk.into(), TimeDelta::minutes(15))));
    watch.busy_polls(9);
    let text = watch.run(&["digest"]).ok();
    assert!(text.split_once("New stories in 7 days").unwrap().0.contains("takes 18 min to list"), "{text}");
}

#[test]
fn a_story_is_called_never_listed_only_after_a_while_and_stays_text() {
    let watch = watched();
    watch.paper.freeze("/politics");
    publish(&watch, "/politics", MARKUP);
    watch.polls(2);
    assert!(!watch.run(&["digest"]).ok().contains("never listed"));
    watch.polls(6);
    let html = watch.run(&["digest", "--format", "html"]).ok();
    assert!(html.split_once("Stories never listed").unwrap().1.contains("&lt;img src=x"));
    assert!(["<img", "<svg", "<script", "<style", "<link"].iter().all(|tag| !html.contains(tag)));
}

#[test]
fn a_hundred_sites_fit_in_one_mail() {
    let mut watch = Watch::new();
    for number in 1..100 {
        add_site(&mut watch, &format!("지역 신문 {number}"));
    }
    watch.config["language"] = json!("ko");
    watch.poll();
    watch.busy_polls(1);
    watch.paper.set("*", Reply::status(500));
    watch.polls(3);
    let html = watch.run(&["digest", "--format", "html"]).ok();
    assert!(html.len() < 75_000 && (1..100).all(|number| html.contains(&format!("지역 신문 {number}<"))));
}

#[test]
fn sending_by_hand_works_beside_the_daemon_and_reports_a_failure() {
    let mut watch = Watch::live();
    let _daemon = watch.start(&["run"]);
    crate::support::wait_for("a first pass", || watch.run(&["status"]).code == 0);
    watch.run(&["digest", "--send"]).ok();
    assert_eq!(watch.events(), ["digest"]);
    watch.config["email"]["smtp"] = json!({"host": "127.0.0.1", "port": free_port(), "tls": "none"});
    assert!(watch.run(&["digest", "--send"]).refused().contains("seo@herald.example"));
}
