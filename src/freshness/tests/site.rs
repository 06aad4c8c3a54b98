//! What only the site as a whole shows.

use super::rig::Rig;
use super::timeline::{ALL, FEED, POLITICS, SITEMAP, UNWATCHED};
use crate::core::{Kind, Span};
use crate::freshness::evidence::{Blame, Staleness};

const DAY: i64 = 24 * 60;

impl Rig {
    /// Every source serves the copy of this moment, except to a request past the cache.
    fn cache_everything(&mut self) {
        for source in 0..=SITEMAP {
            self.freeze(source);
            self.outlets[source].cache_to_blame = true;
        }
    }

    fn purge(&mut self) {
        self.outlets.iter_mut().for_each(|outlet| outlet.frozen = None);
    }

    /// A day and a half in which every story reached its section, with no label to say which.
    fn unlabelled() -> Self {
        let mut rig = Self::new(3, Span::minutes(5));
        rig.labelled = false;
        assert_eq!(rig.work(DAY * 3 / 2, &ALL), []);
        rig
    }
}

#[test]
fn a_site_that_stops_is_one_quiet_incident() {
    let mut rig = Rig::learned();
    rig.work(3 * 24 * 60, &ALL);
    assert_eq!(rig.work(12 * 24 * 60, &[]), [(Kind::Quiet, None)]);
    assert_eq!((rig.work(60, &ALL), rig.open_now()), (vec![], vec![]));
}

#[test]
fn a_clock_that_steps_within_a_round_is_no_silence() {
    let mut rig = Rig::learned();
    rig.work(3 * DAY, &ALL);
    rig.step_within_round = Span::days(45);
    assert_eq!(rig.round(), []);
    rig.step_within_round = Span::ZERO;
    assert_eq!([rig.rounds(3), rig.work(60, &ALL)].concat(), []);
}

#[test]
fn a_whole_site_in_a_cache_is_one_incident_within_the_hour_however_long_it_was_silent_before() {
    for silent_polls in [0, 5, 16] {
        let mut rig = Rig::learned();
        rig.work(2 * DAY, &ALL);
        rig.cache_everything();
        assert_eq!([rig.rounds(silent_polls), rig.work(60, &ALL)].concat(), [(Kind::Stale, None)], "{silent_polls}");
        assert_eq!(rig.stale().blame(), Blame::Cache);
        assert_eq!(rig.work(240, &ALL), [], "and it is not `quiet` as well");
        assert!((78..=90).contains(&rig.stale().affected(0)), "{:?}", rig.stale());
        rig.purge();
        assert_eq!((rig.work(120, &ALL), rig.open_now()), (vec![], vec![]));
        assert_eq!(rig.hit.len(), 90);
    }
}

#[test]
fn old_copies_that_no_request_gets_past_are_quiet_sooner_than_a_plain_silence() {
    for (stubborn, expected) in [(true, vec![(Kind::Quiet, None)]), (false, vec![])] {
        let mut rig = Rig::learned();
        rig.work(2 * DAY, &ALL);
        for source in 0..=SITEMAP {
            rig.freeze(source);
            rig.outlets[source].stubborn_cache = stubborn;
        }
        assert_eq!(rig.work(60, &ALL), expected);
    }
}

#[test]
fn a_quiet_night_is_asked_past_the_cache_ever_less_often() {
    let mut rig = Rig::learned();
    rig.cache_everything();
    assert_eq!(rig.rounds(12 * 8), []);
    assert_eq!(rig.outlets.iter().map(|outlet| outlet.bypasses).collect::<Vec<_>>(), [0, 0, 0, 9, 0]);
}

#[test]
fn a_whole_site_that_is_always_cached_for_a_while_is_not_stale() {
    for minutes in [20, 60] {
        let mut rig = Rig::new(3, Span::minutes(5));
        rig.round();
        let mut opened = Vec::new();
        for _ in 0..30 {
            rig.cache_everything();
            opened.extend(rig.work(minutes, &ALL));
        }
        assert!(opened.iter().all(|(kind, _)| *kind == Kind::Late), "{minutes}: {opened:?}");
    }
}

#[test]
fn stories_that_reach_no_section_convict_the_site_and_name_the_silent_section() {
    let mut rig = Rig::unlabelled();
    rig.freeze(POLITICS);
    assert_eq!(rig.work(60, &ALL), [(Kind::Stale, None)]);
    let Staleness::Unclaimed { suspects, missing, .. } = &rig.stale().reason else { panic!() };
    assert_eq!((suspects.len(), suspects[0].url.as_str()), (1, "https://herald.example/s?code=0"));
    assert!(missing.len() >= 3);
    assert_eq!(rig.work(2 * DAY, &ALL), [], "one freeze is one incident");
    rig.purge();
    assert_eq!((rig.work(120, &ALL), rig.open_now(), rig.hit.len()), (vec![], vec![], 294));
}

#[test]
fn the_origin_names_the_section_where_it_can() {
    let mut rig = Rig::unlabelled();
    rig.freeze(POLITICS);
    rig.outlets[POLITICS].cache_to_blame = true;
    assert_eq!((rig.work(240, &ALL), rig.stale().blame()), (vec![(Kind::Stale, Some(POLITICS))], Blame::Cache));
}

#[test]
fn unclaimed_convict_nobody_while_every_section_moves_or_one_is_known_to_fail() {
    let mut rig = Rig::unlabelled();
    assert_eq!(rig.work(600, &[0, 1, 2, UNWATCHED]), [], "a new desk");

    let mut rig = Rig::unlabelled();
    assert_eq!([rig.work(10, &[UNWATCHED; 12]), rig.work(120, &ALL)].concat(), [], "an unwatched desk's batch");

    let mut rig = Rig::unlabelled();
    rig.outlets[POLITICS].status = Some(500);
    assert_eq!(rig.work(240, &ALL), [(Kind::ServerError, Some(POLITICS))]);

    let mut rig = Rig::unlabelled();
    rig.freeze(FEED);
    assert_eq!(rig.work(240, &ALL), [(Kind::Stale, Some(FEED))]);
}

#[test]
fn a_new_desk_that_works_while_another_rests_costs_one_alarm() {
    let mut rig = Rig::unlabelled();
    let mut opened = Vec::new();
    for _ in 0..20 {
        opened.extend([rig.work(90, &[1, 2, UNWATCHED]), rig.work(90, &ALL)].concat());
    }
    assert_eq!((opened, rig.open_now()), (vec![(Kind::Stale, None)], vec![]));
}
