//! `crawler-errors` and `crawl-drop`.

use super::*;
use crate::support::{DESKS, Reply};

/// Ten minutes in which Googlebot and readers each make 20 requests, then a poll.
fn ten_minutes(watch: &Watch, address: &str, status: u16, readers_get: u16) {
    let times = (0..20).map(|n| watch.paper.now() + TimeDelta::seconds(n * 30));
    let hits = times.flat_map(|at| {
        [Hit { address, status, ..Hit::googlebot(at, "/") }, Hit { status: readers_get, ..Hit::reader(at, "/") }]
    });
    log(watch, hits);
    watch.paper.advance(10);
    watch.poll();
}

/// Hours of log without a poll, with a reader every minute and Googlebot as given.
fn hours(watch: &Watch, count: i64, with_googlebot: bool) {
    let times = || (0..count * 60).map(|n| watch.paper.now() + minutes(n));
    log(
        watch,
        times().flat_map(|at| [Some(Hit::reader(at, "/")), with_googlebot.then(|| Hit::googlebot(at, "/"))]).flatten(),
    );
    watch.paper.advance(count * 60);
    DESKS.into_iter().for_each(|desk| drop(watch.paper.publish(desk, 1)));
    watch.polls(1);
}

#[test]
fn a_firewall_that_refuses_the_real_crawler_is_one_incident_with_its_cause() {
    let watch = with_log(Watch::new());
    ten_minutes(&watch, LISTED, 200, 200);
    (0..3).for_each(|_| ten_minutes(&watch, STRANGER, 403, 200));
    assert!(watch.incidents().is_empty());

    (0..3).for_each(|_| ten_minutes(&watch, LISTED, 403, 200));
    assert_eq!(watch.incidents(), ["crawler-errors"]);
    let text = unwrapped(&watch.mails()[0].text);
    for part in ["403", "A firewall", "verified as the real Googlebot", "readers got such an error on 0 of"] {
        assert!(text.contains(part), "{part} in {text}");
    }

    (0..5).for_each(|_| ten_minutes(&watch, LISTED, 200, 200));
    assert_eq!(watch.events(), ["opened", "resolved"]);
}

#[test]
fn an_outage_that_the_polls_report_is_not_reported_again_from_the_log() {
    let watch = with_log(Watch::new());
    watch.poll();
    DESKS.into_iter().for_each(|desk| watch.paper.set(desk, Reply::status(503)));
    (0..5).for_each(|_| ten_minutes(&watch, LISTED, 503, 503));
    assert_eq!(watch.incidents(), ["server-error /economy", "server-error /politics", "server-error /sports"]);
    assert_eq!(watch.events(), ["opened"]);
}

#[test]
fn a_crawler_that_stays_away_is_a_drop_until_it_returns() {
    let watch = with_log(Watch::new());
    (0..5).for_each(|_| hours(&watch, 20, true));
    assert!(watch.incidents().is_empty());
    hours(&watch, 4, false);
    assert_eq!(watch.incidents(), ["crawl-drop"]);
    let text = unwrapped(&watch.mails().pop().unwrap().text);
    assert!(text.contains("Visits by Googlebot in the last 3 h: 0, where about 180 are usual."), "{text}");
    hours(&watch, 3, true);
    assert!(watch.incidents().is_empty());
}

#[test]
fn a_log_that_stops_growing_is_unknown_and_no_drop() {
    let watch = with_log(Watch::new());
    (0..5).for_each(|_| hours(&watch, 20, true));
    for _ in 0..5 {
        watch.paper.advance(55);
        watch.busy_polls(1);
        assert!(watch.incidents().is_empty());
    }
    assert_eq!(watch.status()["sites"][0]["log_troubles"][0]["code"], "stopped");
    hours(&watch, 1, true);
    assert!(watch.incidents().is_empty());
    assert_eq!(watch.status()["sites"][0]["log_troubles"], json!([]));
}
