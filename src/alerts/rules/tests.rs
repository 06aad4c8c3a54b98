use super::notices::Mute;
use super::*;
use crate::alerts::evidence::Evidence;
use crate::alerts::letter::Event;
use crate::audit::evidence::{AuditEvidence, Findings};
use crate::core::{Channel, MessageId, Span};
use crate::engines::evidence::EngineEvidence;
use crate::engines::types::NotIndexed;
use crate::freshness::evidence::FreshnessEvidence;
use crate::sources::evidence::{Failing, SourceEvidence};
use crate::sources::failure::Failure;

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
        apply(&mut self.incidents, verdicts, subject, self.outage, now);
        let (remind_after, blackout_told) = (Some(Span::hours(1)), self.blackout_told);
        let telling = Telling { verdicts, mutes: &self.mutes, interval: INTERVAL, remind_after, blackout_told, now };
        let notices = notices(&self.incidents, &telling);
        for notice in &notices {
            self.incidents.retain(|incident| notice.event != Event::Resolved || !notice.incidents.contains(incident));
            for incident in self.incidents.iter_mut().filter(|incident| notice.incidents.contains(incident)) {
                incident.thread.get_or_insert(MessageId(now.to_string()));
                incident.last_notice = Some(now);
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
    assert_eq!(desk.round(&[up(1), turning(2)]), []);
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
fn what_came_and_went_under_a_mute_is_never_told_and_the_rest_is_told_after() {
    let mut desk = Desk::default();
    desk.round(&[down(1)]);
    desk.mutes.push(Mute { source: None, until: desk.now + INTERVAL * 3, reason: None });
    assert_eq!([desk.round(&[up(1), down(2), down(3)]), desk.round(&[up(2)])].concat(), []);
    assert_eq!(desk.round(&[]), [(Event::Resolved, vec![1]), (Event::Opened, vec![3])]);
}

#[test]
fn an_outage_opens_nothing_but_failures() {
    let mut desk = Desk { outage: true, ..Desk::default() };
    let quiet =
        Verdict::wrong(None, Kind::Quiet, desk.now, FreshnessEvidence::Quiet { expected: None, answer: None }.into());
    let blocked = Verdict { kind: Kind::Blocked, ..quiet.clone() };
    desk.round(&[down(1), failing(2, 404, &[]), quiet, blocked]);
    assert_eq!(desk.incidents.iter().map(|it| it.kind).collect::<Vec<_>>(), [Kind::ServerError, Kind::BrokenSource]);
}

#[test]
fn a_site_that_stays_down_after_a_blackout_gets_its_own_notice() {
    let mut desk = Desk { blackout_told: true, ..Desk::default() };
    assert_eq!(desk.rounds(5, &[failing(1, 503, &["other"])]), []);
    desk.blackout_told = false;
    assert_eq!(desk.round(&[turning(1)]), [], "it is recovering like the others");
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
    desk.mutes.push(Mute { source: None, until: desk.now + INTERVAL * 4, reason: None });
    assert_eq!(desk.round(&[finding(&["one", "two"])]), []);
    assert_eq!(desk.round(&[Verdict::right(None, Kind::Finding)]), []);
    assert_eq!(desk.rounds(5, &[]), [(Event::Resolved, vec![])]);
}
