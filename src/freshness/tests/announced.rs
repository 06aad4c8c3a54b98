//! The CMS as a witness, on a site whose stories name no section.

use super::rig::Rig;
use super::timeline::{ALL, FEED, POLITICS, SITEMAP, UNWATCHED};
use crate::core::{Kind, Span};
use crate::freshness::evidence::{Blame, Staleness};
use crate::freshness::state::Guard;

impl Rig {
    fn announced(minutes: i64) -> Self {
        let mut rig = Self::new(3, Span::minutes(5));
        (rig.labelled, rig.announces) = (false, true);
        rig.round();
        assert_eq!(rig.work(minutes, &ALL), []);
        rig
    }

    fn keep_off_lists(&mut self, count: usize) {
        for _ in 0..count {
            self.publish(POLITICS, self.now - Span::minutes(1)).is_kept_off = true;
        }
    }
}

#[test]
fn a_frozen_section_is_told_within_half_an_hour() {
    let mut rig = Rig::announced(120);
    assert_eq!(rig.guard(POLITICS), Guard::Witnesses);
    rig.freeze(POLITICS);
    assert_eq!(rig.work(30, &ALL), [(Kind::Stale, Some(POLITICS))]);
}

#[test]
fn a_small_desk_is_held_to_its_page_after_five_stories_unless_the_page_has_passed_one_over() {
    let told = vec![(Kind::Stale, Some(POLITICS))];
    for (chosen, hidden, expected) in [
        (&[true; 5][..], 3, told),
        (&[true; 5], 2, vec![]),
        (&[true; 4], 3, vec![]),
        (&[true, false, true, true, true, true], 3, vec![]),
    ] {
        let mut rig = Rig::new(3, Span::minutes(5));
        (rig.labelled, rig.announces) = (false, true);
        // The feed is shorter than the sitemap, and most of its stories are other desks'.
        for (hours, desk) in (1..=100).rev().zip([POLITICS, 1, 2, UNWATCHED, UNWATCHED].into_iter().cycle()) {
            rig.publish(desk, rig.now - Span::hours(hours));
        }
        rig.round();
        for chosen in chosen {
            rig.publish(POLITICS, rig.now - Span::minutes(4)).chosen = *chosen;
            assert_eq!(rig.work(60, &[1, 2, UNWATCHED]), []);
        }
        rig.freeze(POLITICS);
        let opened = [rig.work(10 * hidden, &ALL), rig.work(180, &[1, 2, UNWATCHED])].concat();
        assert_eq!(opened, expected, "{chosen:?} {hidden}");
        assert!(opened.is_empty() || matches!(rig.stale().reason, Staleness::Witnessed { by_hints: true, .. }));
    }
}

#[test]
fn a_small_desk_whose_editor_chooses_costs_one_alarm_at_most() {
    let mut rig = Rig::announced(0);
    let mut opened = Vec::new();
    for turn in 0..48 {
        rig.publish(POLITICS, rig.now - Span::minutes(4)).chosen = turn % 8 < 5;
        opened.extend(rig.work(60, &[1, 2, UNWATCHED]));
    }
    assert_eq!(opened, [(Kind::Stale, Some(POLITICS))]);
}

#[test]
fn a_section_that_a_page_has_listed_beside_its_own_is_no_hint() {
    let mut rig = Rig::announced(60);
    for _ in 0..5 {
        rig.publish(UNWATCHED, rig.now - Span::minutes(4)).also = vec![POLITICS];
        rig.work(10, &ALL);
    }
    assert_eq!(rig.work(180, &[1, 2, UNWATCHED]), []);
}

#[test]
fn every_list_stopping_is_one_incident_within_half_an_hour_however_long_it_lasts() {
    for (desks, by_cache) in [(&ALL[..], true), (&ALL[..], false), (&[POLITICS][..], false)] {
        let mut rig = Rig::announced(2 * 24 * 60);
        for source in 0..=SITEMAP {
            rig.freeze(source);
            rig.outlets[source].cache_to_blame = by_cache;
        }
        assert_eq!(rig.work(30, desks), [(Kind::Stale, None)], "{desks:?}");
        assert!(matches!(rig.stale().reason, Staleness::Stopped { .. }));
        assert_eq!(rig.stale().blame(), if by_cache { Blame::Cache } else { Blame::Unclear });
        assert_eq!(rig.stale().missing()[0].title.as_deref(), Some("Written 864"));
        assert_eq!(rig.work(8 * 60, desks), []);
        assert_eq!((rig.hit.len(), rig.stale().missing()[0].title.as_deref()), (51 * desks.len(), Some("Written 864")));
        rig.outlets.iter_mut().for_each(|outlet| outlet.frozen = None);
        assert_eq!((rig.work(120, &ALL), rig.open_now()), (vec![], vec![]));
        rig.freeze(POLITICS);
        assert_eq!(rig.work(30, &ALL), [(Kind::Stale, Some(POLITICS))], "and the stop has not become the usual delay");
    }
}

#[test]
fn a_list_that_stays_frozen_when_the_others_recover_has_its_own_incident() {
    let mut rig = Rig::announced(180);
    (0..=SITEMAP).for_each(|source| rig.freeze(source));
    rig.work(60, &ALL);
    (0..=SITEMAP).filter(|source| *source != FEED).for_each(|source| rig.outlets[source].frozen = None);
    rig.work(20, &ALL);
    assert_eq!(rig.open_now(), [(Kind::Stale, Some(FEED))]);
}

#[test]
fn a_story_or_two_in_no_channel_are_no_incident_by_day_or_by_night() {
    for (count, others) in [(1, &[][..]), (2, &[][..]), (1, &[1, 2][..]), (2, &[1, 2][..])] {
        let mut rig = Rig::announced(2 * 24 * 60);
        rig.rounds(1);
        rig.keep_off_lists(count);
        let opened = [rig.rounds(1), rig.work(150, others), rig.work(60, &ALL)].concat();
        assert_eq!(opened, [], "{count} {others:?}");
    }
}

#[test]
fn a_desk_whose_stories_all_reach_no_channel_is_told_of() {
    let mut rig = Rig::announced(180);
    let mut opened = Vec::new();
    for _ in 0..4 {
        opened.extend(rig.work(10, &[1, 2]));
        rig.keep_off_lists(1);
    }
    opened.extend(rig.work(10, &[1, 2]));
    assert_eq!(opened, [(Kind::Stale, Some(POLITICS))]);
}

#[test]
fn a_site_that_is_built_hourly_has_not_stopped_whenever_its_cms_began_to_tell() {
    for hours_untold in [0, 12] {
        let mut rig = Rig::new(3, Span::minutes(5));
        (rig.labelled, rig.site.alerts.late_after) = (false, Span::hours(2));
        rig.round();
        let mut opened = Vec::new();
        for hour in 0..24 {
            rig.announces = hour >= hours_untold;
            (0..=SITEMAP).for_each(|source| rig.freeze(source));
            opened.extend(rig.work(60, &ALL));
        }
        assert_eq!(opened, [], "{hours_untold}");
    }
}
