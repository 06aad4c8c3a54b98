//! The rules, one situation at a time.

use super::simulation::rig::Rig;
use crate::model::Span;
use crate::model::incident::{Evidence, Kind, Stale, Staleness};
use crate::model::summary::Guard;

const POLITICS: usize = 0;
const FEED: usize = 3;
const SITEMAP: usize = 4;
const ALL: [usize; 3] = [0, 1, 2];

type Opened = Vec<(Kind, Option<usize>)>;

impl Rig {
    /// Three desks, polled every five minutes, after three hours of healthy work.
    fn learned() -> Self {
        let mut rig = Self::new(3, Span::minutes(5));
        rig.round();
        assert_eq!(rig.work(180, &ALL), []);
        rig
    }

    /// These desks each publish every ten minutes.
    fn work(&mut self, minutes: i64, desks: &[usize]) -> Opened {
        let mut opened = Vec::new();
        for _ in 0..minutes / 10 {
            for desk in desks {
                self.publish(*desk, self.now - Span::minutes(3));
            }
            opened.extend(self.rounds(2));
        }
        opened
    }

    fn rounds(&mut self, count: usize) -> Opened {
        (0..count).flat_map(|_| self.round()).collect()
    }

    fn freeze(&mut self, source: usize) {
        self.outlets[source].frozen = Some(self.now - self.interval);
    }

    fn fail(&mut self, source: usize, status: u16, polls: usize) -> Opened {
        self.outlets[source].status = Some(status);
        let opened = self.rounds(polls);
        self.outlets[source].status = None;
        opened
    }

    fn open_now(&self) -> Opened {
        self.open.iter().map(Self::name).collect()
    }

    fn guard(&self, source: usize) -> Guard {
        self.sources[source].summary.freshness.guard
    }
}

#[test]
fn two_overdue_witnesses_convict_any_channel_and_a_fresh_link_acquits_it() {
    for source in [POLITICS, FEED, SITEMAP] {
        let mut rig = Rig::learned();
        assert_eq!(rig.guard(source), Guard::Witnesses);
        rig.freeze(source);
        assert_eq!(rig.work(30, &ALL), [(Kind::Stale, Some(source))]);
        let Evidence::Stale(Stale { reason: Staleness::Witnessed { missing, .. }, .. }) = &rig.open[0].evidence else {
            panic!()
        };
        assert!(missing.len() >= 2);
        assert_eq!(rig.work(600, &ALL), []);
        rig.outlets[source].frozen = None;
        assert_eq!((rig.work(120, &ALL), rig.open_now()), (vec![], vec![]), "the backlog is not lateness");
    }
}

#[test]
fn one_missing_article_is_enough_only_when_the_cache_is_shown_to_hide_it() {
    for (cache_to_blame, expected) in [(false, vec![]), (true, vec![(Kind::Stale, Some(POLITICS))])] {
        let mut rig = Rig::learned();
        rig.freeze(POLITICS);
        rig.outlets[POLITICS].cache_to_blame = cache_to_blame;
        assert_eq!([rig.work(10, &ALL), rig.work(120, &[1, 2])].concat(), expected);
    }
}

#[test]
fn a_desk_that_goes_home_is_not_stale() {
    assert_eq!(Rig::learned().work(3000, &[1, 2]), []);
}

#[test]
fn a_burst_that_overflows_the_page_neither_alarms_nor_spoils_the_mark() {
    let mut rig = Rig::learned();
    for second in 0..70 {
        rig.publish(POLITICS, rig.now - Span::seconds(100 - second));
    }
    assert_eq!(rig.work(60, &[1, 2]), []);
    rig.freeze(POLITICS);
    assert_eq!(rig.work(30, &ALL), [(Kind::Stale, Some(POLITICS))]);
}

#[test]
fn an_editor_who_begins_to_choose_costs_one_alarm_at_most() {
    let mut rig = Rig::learned();
    let mut opened = Vec::new();
    for turn in 1..=200 {
        rig.publish(POLITICS, rig.now - Span::minutes(4)).chosen = turn % 6 == 0;
        opened.extend(rig.work(10, &[1, 2]));
    }
    assert_eq!((opened, rig.open_now()), (vec![(Kind::Stale, Some(POLITICS))], vec![]));
    assert_ne!(rig.guard(POLITICS), Guard::Witnesses);
}

#[test]
fn failed_polls_neither_open_nor_resolve_staleness() {
    let mut rig = Rig::learned();
    rig.outlets[POLITICS].status = Some(503);
    assert_eq!(rig.work(120, &ALL), [(Kind::ServerError, Some(POLITICS))]);
    rig.outlets[POLITICS].status = None;
    assert_eq!((rig.work(30, &ALL), rig.open_now()), (vec![], vec![]));
    rig.freeze(POLITICS);
    rig.work(30, &ALL);
    rig.fail(POLITICS, 503, 2);
    rig.rounds(3);
    assert_eq!(rig.open_now(), [(Kind::Stale, Some(POLITICS))]);
}

#[test]
fn time_without_polls_and_a_clock_that_jumps_count_for_nothing() {
    for jump in [Span::days(3), Span::ZERO - Span::hours(2)] {
        let mut rig = Rig::learned();
        rig.sources[POLITICS].stale_after = Some(Span::hours(1));
        rig.now = rig.now + jump;
        assert_eq!(rig.rounds(6), []);
    }
}

#[test]
fn a_fixed_limit_replaces_the_other_methods_and_a_change_of_it_resolves() {
    let mut rig = Rig::learned();
    rig.sources[POLITICS].stale_after = Some(Span::hours(1));
    rig.freeze(POLITICS);
    assert_eq!((rig.work(50, &ALL), rig.guard(POLITICS)), (vec![], Guard::Fixed));
    assert_eq!(rig.work(10, &ALL), [(Kind::Stale, Some(POLITICS))]);
    rig.sources[POLITICS].stale_after = Some(Span::days(1));
    rig.round();
    assert_eq!(rig.open_now(), []);
}

#[test]
fn a_source_that_falls_behind_becomes_late_and_does_not_flap() {
    let mut rig = Rig::learned();
    rig.outlets[SITEMAP].lag = Span::minutes(50);
    assert_eq!(rig.work(900, &ALL), [(Kind::Stale, Some(SITEMAP)), (Kind::Late, Some(SITEMAP))]);
    rig.outlets[SITEMAP].lag = Span::ZERO;
    assert_eq!((rig.work(120, &ALL), rig.open_now()), (vec![], vec![]));
}

#[test]
fn a_sitemap_that_is_rebuilt_hourly_alarms_twice_and_is_then_known() {
    let mut rig = Rig::learned();
    let mut opened = Vec::new();
    for _ in 0..24 {
        rig.outlets[SITEMAP].frozen = Some(rig.now);
        opened.extend(rig.work(60, &ALL));
    }
    assert_eq!(opened.iter().filter(|(kind, _)| *kind == Kind::Stale).count(), 2, "{opened:?}");
}

#[test]
fn without_labels_a_lenient_limit_applies_while_it_learns() {
    let mut rig = Rig::new(3, Span::minutes(5));
    rig.labelled = false;
    rig.work(180, &ALL);
    rig.freeze(POLITICS);
    assert_eq!((rig.work(25 * 60, &ALL), rig.guard(POLITICS)), (vec![], Guard::Learning));
    assert_eq!(rig.work(120, &ALL), [(Kind::Stale, Some(POLITICS))]);
}

#[test]
fn without_labels_the_origin_is_the_witness_even_of_a_page_that_was_frozen_from_the_start() {
    let mut rig = Rig::new(3, Span::minutes(5));
    rig.labelled = false;
    rig.freeze(POLITICS);
    rig.outlets[POLITICS].cache_to_blame = true;
    assert_eq!(rig.work(60, &ALL), [], "it may just have a long cache time");
    assert_eq!(rig.work(30, &ALL), [(Kind::Stale, Some(POLITICS))]);
    let Evidence::Stale(Stale { reason: Staleness::Witnessed { missing, .. }, .. }) = &rig.open[0].evidence else {
        panic!()
    };
    assert!(!missing.is_empty());
    assert_eq!((rig.work(600, &ALL), rig.open.len()), (vec![], 1));
    rig.outlets[POLITICS].frozen = None;
    assert_eq!((rig.work(120, &ALL), rig.open_now()), (vec![], vec![]));
}

#[test]
fn the_origin_is_asked_once_an_hour_and_only_while_the_site_publishes() {
    let mut rig = Rig::new(3, Span::minutes(5));
    rig.labelled = false;
    rig.outlets[POLITICS].cache_to_blame = true;
    assert_eq!((rig.work(300, &[1, 2]), rig.outlets[POLITICS].bypasses), (vec![], 5));
    assert_eq!((rig.work(300, &[]), rig.outlets[POLITICS].bypasses), (vec![], 6));
}

#[test]
fn a_cache_that_is_renewed_hourly_is_not_stale() {
    let mut rig = Rig::new(3, Span::minutes(5));
    rig.labelled = false;
    rig.outlets[POLITICS].cache_to_blame = true;
    let mut opened = Vec::new();
    for _ in 0..30 {
        rig.outlets[POLITICS].frozen = Some(rig.now);
        opened.extend(rig.work(60, &ALL));
    }
    assert!(opened.iter().all(|(kind, _)| *kind == Kind::Late), "{opened:?}");
}

#[test]
fn rhythm_takes_over_while_the_witnesses_fail() {
    let mut rig = Rig::learned();
    rig.work(3 * 24 * 60, &ALL);
    (rig.outlets[FEED].status, rig.outlets[SITEMAP].status) = (Some(500), Some(500));
    rig.work(30, &ALL);
    rig.freeze(POLITICS);
    assert_eq!((rig.work(480, &ALL), rig.guard(POLITICS)), (vec![(Kind::Stale, Some(POLITICS))], Guard::Rhythm));
}

#[test]
fn a_site_that_stops_is_one_quiet_incident() {
    let mut rig = Rig::learned();
    rig.work(3 * 24 * 60, &ALL);
    assert_eq!(rig.work(12 * 24 * 60, &[]), [(Kind::Quiet, None)]);
    assert_eq!((rig.work(60, &ALL), rig.open_now()), (vec![], vec![]));
}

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
