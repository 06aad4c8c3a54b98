//! One source freezes, or only seems to.

use super::rig::Rig;
use super::timeline::{ALL, FEED, POLITICS, SITEMAP, UNWATCHED};
use crate::core::{Answer, Kind, Span};
use crate::freshness::evidence::{Blame, Bypass, Stale, Staleness};
use crate::freshness::state::{Freshness, Guard};
use crate::sources::failure::Failure;

#[test]
fn two_overdue_witnesses_convict_any_channel_and_a_fresh_link_acquits_it() {
    for source in [POLITICS, FEED, SITEMAP] {
        let mut rig = Rig::learned();
        assert_eq!(rig.guard(source), Guard::Witnesses);
        rig.freeze(source);
        assert_eq!(rig.work(30, &ALL), [(Kind::Stale, Some(source))]);
        let missing = rig.stale().missing();
        assert!(missing.len() >= 2);
        assert_eq!(rig.work(600, &ALL), []);
        rig.outlets[source].frozen = None;
        assert_eq!((rig.work(120, &ALL), rig.open_now()), (vec![], vec![]), "the backlog is not lateness");
    }
}

#[test]
fn one_missing_story_is_enough_only_when_the_cache_is_shown_to_hide_it() {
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
        rig.site.sources[POLITICS].stale_after = Some(Span::hours(1));
        rig.now = rig.now + jump;
        assert_eq!(rig.rounds(6), []);
    }
}

#[test]
fn a_fixed_limit_replaces_the_other_methods_and_a_change_of_it_resolves() {
    let mut rig = Rig::learned();
    rig.site.sources[POLITICS].stale_after = Some(Span::hours(1));
    rig.freeze(POLITICS);
    assert_eq!((rig.work(50, &ALL), rig.guard(POLITICS)), (vec![], Guard::Fixed));
    assert_eq!(rig.work(10, &ALL), [(Kind::Stale, Some(POLITICS))]);
    rig.site.sources[POLITICS].stale_after = Some(Span::days(1));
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
    // An unwatched desk's stories reach no section either.
    let desks = [0, 1, 2, UNWATCHED];
    rig.work(180, &desks);
    rig.freeze(POLITICS);
    assert_eq!((rig.work(25 * 60, &desks), rig.guard(POLITICS)), (vec![], Guard::Learning));
    assert_eq!(rig.work(120, &desks), [(Kind::Stale, Some(POLITICS))]);
}

#[test]
fn without_labels_the_origin_is_the_witness_even_of_a_page_that_was_frozen_from_the_start() {
    let mut rig = Rig::new(3, Span::minutes(5));
    rig.labelled = false;
    rig.freeze(POLITICS);
    rig.outlets[POLITICS].cache_to_blame = true;
    assert_eq!(rig.work(60, &ALL), [], "it may just have a long cache time");
    assert_eq!(rig.work(30, &ALL), [(Kind::Stale, Some(POLITICS))]);
    let missing = rig.stale().missing();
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
fn a_long_freeze_hits_every_story_that_waits() {
    let mut rig = Rig::learned();
    rig.freeze(POLITICS);
    rig.work(600, &[0, 0, 0, 1]);
    assert_eq!((rig.hit.len(), rig.stale().missing().len()), (177, 10), "the last three are not overdue yet");
    rig.outlets[POLITICS].frozen = None;
    rig.round();
    assert_eq!((rig.hit.len(), rig.open_now()), (180, vec![]));
}

#[test]
fn a_section_that_was_frozen_from_the_start_is_known_by_its_name_on_the_stories() {
    let mut rig = Rig::new(3, Span::minutes(5));
    rig.name_sections();
    rig.freeze(POLITICS);
    assert_eq!(rig.work(90, &ALL), [], "it may be a page that is changed only now and then");
    assert_eq!(rig.work(10, &ALL), [(Kind::Stale, Some(POLITICS))]);
}

#[test]
fn a_name_on_the_stories_is_no_witness_once_the_page_has_passed_one_over() {
    let mut rig = Rig::new(3, Span::minutes(5));
    rig.name_sections();
    rig.round();
    for turn in 0..100 {
        rig.publish(POLITICS, rig.now - Span::minutes(4)).chosen = turn == 6;
        assert_eq!(rig.work(10, &[1, 2]), []);
    }
}

#[test]
fn only_sections_whose_stories_have_no_labels_ask_for_them() {
    for labelled in [false, true] {
        let mut rig = Rig::new(3, Span::minutes(5));
        rig.labelled = labelled;
        rig.work(180, &ALL);
        let asking: Vec<_> = rig.states.iter().map(Freshness::lacks_labels).collect();
        assert_eq!(asking, [!labelled, !labelled, !labelled, false, false]);
    }
}

#[test]
fn blame_needs_proof() {
    let failed = Bypass::Failed(Failure::Status(403, None));
    for (bypass, if_young, if_old) in [
        (Bypass::Newer(1), Blame::Cache, Blame::Cache),
        (Bypass::FromOrigin, Blame::Cms, Blame::Cms),
        (Bypass::Same, Blame::Unclear, Blame::Unclear),
        (Bypass::StillCached, Blame::Unclear, Blame::Cache),
        (failed, Blame::Unclear, Blame::Cache),
    ] {
        let reason = Staleness::Witnessed { missing: Vec::new(), count: 2, by_hints: false };
        let stale = Stale { bypass: Some(bypass), answer: Some(Answer::default()), ..Stale::of(reason) };
        assert_eq!([stale.blame(), Stale { copy_predates: true, ..stale }.blame()], [if_young, if_old]);
    }
}
