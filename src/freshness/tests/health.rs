//! Failing, slow and soon to be untrusted sources.

use super::rig::Rig;
use super::timeline::{FEED, Opened};
use crate::core::{Kind, Span};

#[test]
fn failures_open_on_the_third_and_are_not_counted_again() {
    let mut rig = Rig::learned();
    assert_eq!([rig.fail(FEED, 503, 2), rig.rounds(20)].concat(), []);
    for (status, kind) in [(503, Kind::ServerError), (429, Kind::ServerError), (404, Kind::BrokenSource)] {
        assert_eq!(rig.fail(FEED, status, 7), [(kind, Some(FEED))]);
        rig.round();
        assert_eq!(rig.open.len(), 1);
        rig.round();
        assert_eq!(rig.open_now(), []);
    }
    assert_eq!(rig.fail(FEED, 503, 1), []);
}

#[test]
fn intermittent_failures_are_one_incident_until_the_rate_has_fallen() {
    let mut rig = Rig::learned();
    let opened: Opened = (0..30).flat_map(|_| [rig.fail(FEED, 500, 1), rig.rounds(2)].concat()).collect();
    assert_eq!(opened, [(Kind::ServerError, Some(FEED))]);
    rig.rounds(6);
    assert_eq!(rig.open.len(), 1);
    rig.rounds(14);
    assert_eq!(rig.open_now(), []);
}

#[test]
fn response_times_around_the_limit_do_not_flap() {
    let mut rig = Rig::learned();
    let mut opened = Vec::new();
    for millis in [3200, 2800, 3100, 2900, 3300] {
        rig.outlets[FEED].response_time = Span::millis(millis);
        opened.extend(rig.rounds(8));
    }
    assert_eq!(opened, [(Kind::Slow, Some(FEED))]);
    rig.outlets[FEED].response_time = Span::millis(200);
    rig.rounds(6);
    assert_eq!(rig.open_now(), []);
}

#[test]
fn a_certificate_is_one_warning_two_weeks_before_its_end() {
    let mut rig = Rig::learned();
    let ends = rig.now + Span::days(14) + Span::minutes(7);
    rig.outlets.iter_mut().for_each(|outlet| outlet.certificate_ends = Some(ends));
    assert_eq!((rig.rounds(2), rig.rounds(5)), (vec![], vec![(Kind::Certificate, None)]));
    rig.outlets.iter_mut().for_each(|outlet| outlet.certificate_ends = Some(ends + Span::days(90)));
    rig.rounds(2);
    assert_eq!(rig.open_now(), []);
}

#[test]
fn a_failing_source_does_not_hold_on_to_a_certificate_that_was_renewed() {
    for (status, is_unreachable) in [(Some(500), false), (None, true)] {
        let mut rig = Rig::learned();
        let ends = rig.now + Span::days(14) + Span::minutes(30);
        rig.outlets.iter_mut().for_each(|outlet| outlet.certificate_ends = Some(ends));
        rig.round();
        (rig.outlets[FEED].status, rig.outlets[FEED].is_unreachable) = (status, is_unreachable);
        rig.outlets.iter_mut().for_each(|outlet| outlet.certificate_ends = Some(ends + Span::days(90)));
        let opened = rig.rounds(20);
        assert!(matches!(opened[..], [(kind, Some(FEED))] if kind.is_failure()), "{opened:?}");
    }
}

#[test]
fn a_certificate_is_not_taken_for_renewed_while_its_host_gives_no_answer() {
    let mut rig = Rig::learned();
    (rig.outlets[FEED].host, rig.outlets[FEED].certificate_ends) = ("b.example", Some(rig.now + Span::days(3)));
    assert_eq!(rig.rounds(2), [(Kind::Certificate, None)]);
    rig.outlets[FEED].is_unreachable = true;
    rig.rounds(5);
    assert!(rig.open_now().contains(&(Kind::Certificate, None)));
}
