//! Verdicts to incidents and notices: the one state machine of every kind. No I/O and no clock.
//!
//! ```text
//! open -> improving -> recovered -> resolved      a first recovery resolves at once
//!   ^--------+-------------+-----------+          a quick relapse is the same incident, now unstable
//! ```

pub mod notices;
#[cfg(test)]
mod tests;

pub use self::notices::{Telling, notices};
use super::evidence::{Evidence, Incident};
use crate::core::{Course, Ending, IncidentId, Ruling, SourceId, Span, Subject, Time, Verdict};

/// The id of an incident that has not been stored yet.
pub const UNSAVED: IncidentId = IncidentId(0);
/// An unstable incident must hold for this many of its longest lulls, so a hold that proves too short is tripled.
const LULLS_TO_HOLD: i64 = 3;
/// Any longer, and an open incident on a site that has been fine would itself be a false alarm.
const LONGEST_HOLD: Span = Span::minutes(90);
/// At a short interval, this many rounds are evidence enough.
const MOST_ROUNDS_TO_HOLD: i64 = 45;
const LONGEST_PER_SHORTEST_HOLD: i64 = 6;
/// Trouble that returns within this many of the longest hold after its resolution is a relapse.
const HOLDS_TO_RELAPSE: i64 = 2;

/// The round in which verdicts are applied.
#[derive(Clone, Copy)]
pub struct Moment {
    pub now: Time,
    pub interval: Span,
    /// During an outage only failures are opened, since all else that looks wrong has the same cause.
    pub is_outage: bool,
}

impl Moment {
    fn longest_hold(self) -> Span {
        (self.interval * MOST_ROUNDS_TO_HOLD).min(LONGEST_HOLD).max(self.interval * 3)
    }

    fn hold(self, incident: &Incident) -> Span {
        let shortest = Span::millis(self.longest_hold().as_millis() / LONGEST_PER_SHORTEST_HOLD);
        let longest_lull = incident.course.lulls.iter().map(|lull| lull.end - lull.start).max().unwrap_or_default();
        let hold = (longest_lull * LULLS_TO_HOLD).clamp(shortest, self.longest_hold());
        if incident.is_unstable() { hold } else { Span::ZERO }
    }

    /// When a recovered incident is resolved, going by itself alone.
    fn resolves(self, incident: &Incident) -> Option<Time> {
        Some(incident.course.recovered.or(incident.resolved)? + self.hold(incident))
    }

    /// One bad server hits each source by turns. So while a source that went wrong together with this one comes
    /// and goes, this one's recovery is doubted too, though for no longer than the longest hold.
    fn resolves_among(self, incident: &Incident, all: &[Incident]) -> Option<Time> {
        let is_alike = |other: &&Incident| {
            other.resolved.is_none()
                && other.began_with(incident)
                && other.evidence.shares_cause_with(&incident.evidence)
        };
        let steady = |other: &Incident| Some(other.course.recovered.max(other.course.reopened)? + self.hold(other));
        let others = all.iter().filter(|other| other.is_unstable()).filter(is_alike).filter_map(steady).max();
        let latest = incident.course.recovered? + self.longest_hold();
        self.resolves(incident).max(others.map(|at| at.min(latest)))
    }

    /// An incident that recovered before this cannot relapse.
    pub fn earliest_to_relapse(self) -> Time {
        self.now - self.longest_hold() * (HOLDS_TO_RELAPSE + 1)
    }

    /// Whether this verdict continues an incident that had recovered, and of which people know.
    pub fn is_relapse(self, verdict: &Verdict<Evidence>, incident: &Incident) -> bool {
        let Ruling::Wrong { evidence, .. } = &verdict.ruling else { return false };
        let is_quick = |resolved: Time| self.now - resolved <= self.longest_hold() * HOLDS_TO_RELAPSE;
        is_about(verdict, incident)
            && incident.thread.is_some()
            && incident.ending.is_none_or(|ending| ending == Ending::Recovered)
            && self.resolves(incident).is_some_and(is_quick)
            && evidence.shares_cause_with(&incident.evidence)
    }

    /// Trouble that begins or ends in the middle of a round reaches the other sources a round later.
    fn may_wait(self, since: Time) -> bool {
        (Span::ZERO..self.interval * 2).contains(&(self.now - since + Span::millis(self.interval.as_millis() / 2)))
    }
}

/// Whether the verdict is on this incident, which the rules take for open.
pub fn concerns(verdict: &Verdict<Evidence>, incident: &Incident) -> bool {
    incident.resolved.is_none() && incident.course.recovered.is_none() && is_about(verdict, incident)
}

pub fn is_about(verdict: &Verdict<Evidence>, incident: &Incident) -> bool {
    incident.source_id() == verdict.source && incident.kind.is_same_trouble(verdict.kind)
}

/// Opens, updates and resolves a site's incidents. Those that may relapse must be among them.
pub fn apply(
    incidents: &mut Vec<Incident>,
    verdicts: &[Verdict<Evidence>],
    subject: impl Fn(SourceId) -> Option<Subject>,
    moment: Moment,
) {
    let now = moment.now;
    // What a clock that ran ahead has left would hold off reminders and resolutions until that day.
    for incident in incidents.iter_mut() {
        incident.since = incident.since.min(now);
        incident.opened = incident.opened.min(now);
        incident.last_notice = incident.last_notice.map(|told| told.min(now));
        incident.course.recovered = incident.course.recovered.map(|at| at.min(now));
    }
    for verdict in verdicts {
        if let Some(incident) = incidents.iter_mut().find(|incident| concerns(verdict, incident)) {
            follow(incident, verdict, now);
        } else if let Ruling::Wrong { since, evidence, .. } = &verdict.ruling
            && (verdict.kind.is_failure() || !moment.is_outage)
        {
            let since = now.min(*since);
            match incidents.iter_mut().rfind(|incident| moment.is_relapse(verdict, incident)) {
                Some(incident) => {
                    relapse(incident, since, now);
                    follow(incident, verdict, now);
                }
                None => incidents.push(Incident {
                    id: UNSAVED,
                    kind: verdict.kind,
                    source: verdict.source.and_then(&subject),
                    since,
                    opened: now,
                    resolved: None,
                    ending: None,
                    evidence: *evidence.clone(),
                    affected: 0,
                    thread: None,
                    last_notice: None,
                    course: Course::default(),
                    notes: Vec::new(),
                }),
            }
        }
    }
    let due: Vec<_> = incidents.iter().map(|incident| moment.resolves_among(incident, incidents)).collect();
    for (incident, due) in incidents.iter_mut().zip(due).filter(|(incident, _)| incident.resolved.is_none()) {
        let Some((recovered, due)) = incident.course.recovered.zip(due) else { continue };
        let is_turning = |verdict: &Verdict<Evidence>| verdict.ruling == Ruling::Turning && is_about(verdict, incident);
        let may_relapse = incident.is_unstable() && moment.may_wait(due) && verdicts.iter().any(is_turning);
        if due <= now && !may_relapse {
            incident.end(Ending::Recovered, recovered);
        }
    }
}

fn follow(incident: &mut Incident, verdict: &Verdict<Evidence>, now: Time) {
    match &verdict.ruling {
        Ruling::Wrong { evidence, .. } => {
            if evidence.has_news_since(&incident.evidence) {
                incident.last_notice = None;
            }
            incident.kind = verdict.kind;
            incident.evidence = *evidence.clone();
            incident.course.good = 0;
        }
        Ruling::Turning => incident.course.good = incident.course.good.max(1),
        Ruling::Right => {
            incident.course.good += 1;
            if incident.course.good >= incident.kind.good_verdicts_to_end(incident.source.is_some()) {
                incident.course.recovered = Some(now);
            }
        }
        Ruling::Gone => incident.end(Ending::Removed, now),
        Ruling::Accepted => incident.end_untold(Ending::Accepted, now),
    }
}

fn relapse(incident: &mut Incident, since: Time, now: Time) {
    let (course, resolved) = (&mut incident.course, incident.resolved.take());
    incident.ending = None;
    let lull = course.recovered.take().or(resolved).map(|over| over..since);
    course.lulls.extend(lull.filter(|lull| !lull.is_empty()));
    course.relapsed = Some(since);
    course.reopened = Some(now);
    course.relapses += 1;
}
