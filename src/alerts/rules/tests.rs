use super::notices::Mute;
use super::*;
use crate::alerts::evidence::Evidence;
use crate::alerts::letter::Event;
use crate::audit::evidence::{AuditEvidence, Findings};
use crate::config::Site;
use crate::core::{Channel, Kind, MessageId, Span};
use crate::engines::evidence::EngineEvidence;
use crate::engines::types::NotIndexed;
use crate::freshness::evidence::FreshnessEvidence;
use crate::sources;
use crate::sources::evidence::{Failing, SourceEvidence};
use crate::sources::failure::Failure;
use crate::sources::poll::{Content, Poll};
use crate::sources::round::Round;
use crate::sources::state::PollState;
use crate::store::sites::RoundTimes;

const INTERVAL: Span = Span::minutes(5);

/// A site's incidents from round to round, kept as the monitor keeps them.
#[derive(Default)]
struct Desk {
    now: Time,
    incidents: Vec<Incident>,
    mutes: Vec<Mute>,
    outage: bool,
    blackout_told: bool,
}

fn failing(source: i64, status: u16, also_unreachable: &[&str]) -> Verdict<Evidence> {
    let failure = Failure::Status(status, None);
    let also_unreachable = also_unreachable.iter().map(ToString::to_string).collect();
    let (kind, evidence) = (failure.kind(), Failing { failure, answer: None, failed: 3, polls: 3, also_unreachable });
    Verdict::wrong(Some(SourceId(source)), kind, Time::default(), SourceEvidence::Failing(evidence).into())
}

fn down(source: i64) -> Verdict<Evidence> {
    failing(source, 503, &[])
}

fn down_now(desk: &Desk, source: i64) -> Verdict<Evidence> {
    let Ruling::Wrong { evidence, .. } = down(source).ruling else { panic!() };
    Verdict::wrong(Some(SourceId(source)), Kind::ServerError, desk.now + INTERVAL, *evidence)
}

fn up(source: i64) -> Verdict<Evidence> {
    Verdict::right(Some(SourceId(source)), Kind::ServerError)
}

fn turning(source: i64) -> Verdict<Evidence> {
    Verdict { ruling: Ruling::Turning, ..up(source) }
}

impl Desk {
    /// The notices of one round, each with its sources.
    fn round(&mut self, verdicts: &[Verdict<Evidence>]) -> Vec<(Event, Vec<i64>)> {
        self.now = self.now + INTERVAL;
        let now = self.now;
        let subject = |id| Some(Subject { id, channel: Channel::Feed, url: String::new(), name: String::new() });
        let moment = Moment { now, interval: INTERVAL, is_outage: self.outage };
        self.incidents.retain(|incident| incident.resolved.is_none_or(|at| at >= moment.earliest_to_relapse()));
        apply(&mut self.incidents, verdicts, subject, moment);
        let (remind_after, blackout_told) = (Some(Span::hours(1)), self.blackout_told);
        let notices =
            notices(&self.incidents, &Telling { verdicts, mutes: &self.mutes, remind_after, blackout_told, moment });
        for notice in &notices {
            for incident in self.incidents.iter_mut().filter(|incident| notice.incidents.contains(incident)) {
                incident.note_told(&MessageId(now.to_string()), now);
            }
        }
        let sources = |incidents: &[Incident]| incidents.iter().filter_map(|it| Some(it.source_id()?.0)).collect();
        notices.iter().map(|notice| (notice.event, sources(&notice.incidents))).collect()
    }

    fn rounds(&mut self, count: usize, verdicts: &[Verdict<Evidence>]) -> Vec<(Event, Vec<i64>)> {
        (0..count).flat_map(|_| self.round(verdicts)).collect()
    }
}

#[test]
fn an_outage_that_begins_and_ends_in_mid_round_is_one_mail_each_way() {
    let mut desk = Desk::default();
    assert_eq!(desk.round(&[down(1), turning(2)]), []);
    assert_eq!(desk.round(&[down(1), down(2)]), [(Event::Opened, vec![1, 2])]);
    assert_eq!([desk.round(&[up(1), down(2)]), desk.round(&[up(1), up(2)])].concat(), []);
    assert_eq!(desk.round(&[up(2)]), [(Event::Resolved, vec![1, 2])]);
}

#[test]
fn a_notice_does_not_wait_for_ever_on_a_wavering_source() {
    assert_eq!(Desk::default().rounds(3, &[down(1), turning(2)]), [(Event::Opened, vec![1])]);
}

#[test]
fn saying_nothing_resolves_nothing_and_reminders_keep_their_pace() {
    let mut desk = Desk::default();
    desk.round(&[down(1)]);
    assert_eq!(desk.rounds(25, &[]), [(Event::Reminder, vec![1]), (Event::Reminder, vec![1])]);
}

#[test]
fn another_way_of_failing_is_the_same_incident() {
    let mut desk = Desk::default();
    desk.round(&[down(1)]);
    assert_eq!(desk.round(&[failing(1, 404, &[])]), []);
    assert_eq!(desk.incidents.iter().map(|incident| incident.kind).collect::<Vec<_>>(), [Kind::BrokenSource]);
}

#[test]
fn a_mute_holds_back_all_but_good_news_and_what_is_better_by_its_end_is_never_told() {
    let mut desk = Desk::default();
    desk.round(&[down(1)]);
    desk.mutes.push(Mute { until: desk.now + INTERVAL * 3, ..Mute::default() });
    assert_eq!(desk.round(&[up(1), down(2), down(3)]), []);
    assert_eq!(desk.round(&[up(1), down(2), down(3)]), [(Event::Resolved, vec![1])]);
    assert_eq!(desk.round(&[up(2), down(3)]), [(Event::Opened, vec![3])]);
    assert_eq!(desk.round(&[up(2), down(3)]), []);
}

#[test]
fn a_mute_of_one_kind_covers_no_other() {
    let mut desk = Desk::default();
    desk.mutes.push(Mute { kind: Some(Kind::Blocked), until: Time::default() + Span::days(1), ..Mute::default() });
    assert_eq!(desk.round(&[down(1)]), [(Event::Opened, vec![1])]);
}

#[test]
fn a_quick_relapse_is_the_same_incident_and_must_hold_longer_each_time() {
    let mut desk = Desk::default();
    let rounds_to_resolve = |desk: &mut Desk| (1..).find(|_| !desk.round(&[up(1)]).is_empty());
    for expected in [2, 5, 14, 20, 20] {
        assert_eq!(desk.round(&[down_now(&desk, 1)]), [(Event::Opened, vec![1])]);
        assert_eq!(rounds_to_resolve(&mut desk), Some(expected));
    }
    assert_eq!((desk.incidents.len(), desk.incidents[0].course.relapses), (1, 4));
    desk.rounds(36, &[]);
    desk.round(&[down_now(&desk, 1)]);
    assert_eq!(rounds_to_resolve(&mut desk), Some(2), "three hours later it is a new incident");
}

#[test]
fn the_hold_outlasts_the_lulls_and_covers_sources_that_went_wrong_together() {
    let mut desk = Desk::default();
    desk.round(&[down(1), down(2)]);
    assert_eq!(desk.rounds(4, &[up(1)]), [(Event::Resolved, vec![1])]);
    assert_eq!(desk.round(&[down_now(&desk, 1)]), [(Event::Opened, vec![1])]);
    assert_eq!(desk.rounds(10, &[up(1), up(2)]), [], "three lulls of a quarter of an hour");
    assert_eq!(desk.round(&[up(1), up(2)]), [(Event::Resolved, vec![1, 2])]);
}

/// Seeded patterns of good and bad polls, through the rule for failures and the state machine.
#[test]
fn any_pattern_of_polls_sends_few_mails_and_a_lasting_fault_is_always_told() {
    const DAY: usize = 288;
    const LASTING: usize = 3;
    let site = Site::with_sources([(Channel::Feed, "/feed")]);
    let (mut most_in_a_day, mut flickering) = (0, 0);
    for seed in 0..150 {
        let mut dice = fastrand::Rng::with_seed(seed);
        let longest = [0, 1].map(|_| dice.choice([1, 2, 4, 8, 16, 45, 100]).unwrap());
        let mut pattern = Vec::new();
        while pattern.len() < 3 * DAY {
            for is_bad in [false, true] {
                pattern.extend(vec![is_bad; dice.usize(1..=longest[usize::from(is_bad)])]);
            }
        }
        pattern.extend([false; DAY]);

        let (mut desk, mut states, mut mails) = (Desk::default(), [PollState::default()], Vec::new());
        let mut lasting = Vec::new();
        for (number, is_bad) in pattern.iter().enumerate() {
            let outcome = if *is_bad { Err(Failure::Status(502, None)) } else { Ok(Content::of(None)) };
            let polls = [Poll::new(0, desk.now + INTERVAL, outcome)];
            let round = Round::new(&site, &[], &[SourceId(1)], &states, &polls, RoundTimes::default(), polls[0].at);
            states[0].note(&polls[0], round.sources[0].timing, false, INTERVAL);
            let open = desk.incidents.iter().cloned().map(Incident::latest_spell).filter(|it| it.resolved.is_none());
            let open = open.map(|it| {
                if let Evidence::Sources(own) = &it.evidence { it.with_evidence(own.clone()) } else { panic!() }
            });
            let verdicts = sources::rules::judge(&round, &mut states, &open.collect::<Vec<_>>(), &[]);
            let notices = desk.round(&verdicts.into_iter().map(Verdict::widen).collect::<Vec<_>>());
            mails.extend(
                notices.into_iter().filter(|(event, _)| *event != Event::Reminder).map(|(event, _)| (number, event)),
            );
            if number >= LASTING && pattern[number + 1 - LASTING..=number].iter().all(|is_bad| *is_bad) {
                assert_eq!(mails.last().map(|(_, event)| *event), Some(Event::Opened), "seed {seed}, poll {number}");
                lasting.push(number);
            }
        }
        assert!(mails.chunks(2).all(|pair| matches!(pair, [(_, Event::Opened), (_, Event::Resolved)])), "seed {seed}");
        assert!(
            mails.windows(3).all(|three| three[0].1 == Event::Opened || three[2].0 - three[0].0 >= 6),
            "seed {seed}"
        );
        let in_a_day =
            |(first, _): &(usize, Event)| mails.iter().filter(|(at, _)| (*first..first + DAY).contains(at)).count();
        if lasting.len() > 50 && lasting.windows(2).all(|pair| pair[1] - pair[0] <= 18) {
            flickering += 1;
            assert!(mails.len() <= 8, "seed {seed}: {mails:?}");
        }
        most_in_a_day = mails.iter().map(in_a_day).fold(most_in_a_day, usize::max);
    }
    assert!((8..=36).contains(&most_in_a_day) && flickering > 30, "{most_in_a_day} mails, {flickering} patterns");
}

#[test]
fn an_outage_opens_nothing_but_failures() {
    let mut desk = Desk { outage: true, ..Desk::default() };
    let quiet = Verdict::wrong(
        None,
        Kind::Quiet,
        desk.now,
        FreshnessEvidence::Quiet { expected: None, answer: None, source: None }.into(),
    );
    let blocked = Verdict { kind: Kind::Blocked, ..quiet.clone() };
    desk.round(&[down(1), failing(2, 404, &[]), quiet, blocked]);
    assert_eq!(desk.incidents.iter().map(|it| it.kind).collect::<Vec<_>>(), [Kind::ServerError, Kind::BrokenSource]);
}

#[test]
fn a_site_that_stays_down_after_a_blackout_gets_its_own_notice() {
    let mut desk = Desk { blackout_told: true, ..Desk::default() };
    assert_eq!(desk.rounds(5, &[failing(1, 503, &["other"])]), []);
    desk.blackout_told = false;
    assert_eq!(desk.round(&[up(1)]), [], "it is recovering like the others");
    assert_eq!(desk.round(&[down(1)]), [(Event::Opened, vec![1])]);
}

#[test]
fn reminders_go_on_after_a_round_under_a_clock_that_ran_ahead() {
    let mut desk = Desk::default();
    desk.round(&[down(1)]);
    let right_time = std::mem::replace(&mut desk.now, Time::default() + Span::days(45));
    desk.round(&[down(1)]);
    desk.now = right_time;
    assert_eq!(desk.rounds(13, &[down(1)]), [(Event::Reminder, vec![1])]);
}

#[test]
fn not_indexed_has_a_mail_of_its_own_only_when_nothing_explains_it() {
    let not_indexed = |explained_by| {
        let evidence = EngineEvidence::NotIndexed(NotIndexed { explained_by, ..NotIndexed::default() }).into();
        Verdict::wrong(None, Kind::NotIndexed, Time::default(), evidence)
    };
    let mut desk = Desk::default();
    assert_eq!(desk.round(&[down(1)]), [(Event::Opened, vec![1])]);
    assert_eq!(desk.rounds(3, &[down(1), not_indexed(vec![Kind::ServerError])]), []);
    assert_eq!(desk.round(&[down(1), not_indexed(vec![])]), [(Event::Opened, vec![])]);
}

#[test]
fn a_finding_that_gains_a_code_and_is_fixed_under_a_mute_gets_its_resolution() {
    let finding = |codes: &[&str]| {
        let findings = Findings { causes: Vec::new(), codes: codes.iter().map(ToString::to_string).collect() };
        Verdict::wrong(None, Kind::Finding, Time::default(), AuditEvidence::Findings(findings).into())
    };
    let mut desk = Desk::default();
    assert_eq!(desk.round(&[finding(&["one"])]), [(Event::Opened, vec![])]);
    desk.mutes.push(Mute { until: desk.now + INTERVAL * 4, ..Mute::default() });
    assert_eq!(desk.round(&[finding(&["one", "two"])]), []);
    assert_eq!(desk.round(&[Verdict::right(None, Kind::Finding)]), [(Event::Resolved, vec![])]);
    assert_eq!(desk.rounds(5, &[]), []);
}
