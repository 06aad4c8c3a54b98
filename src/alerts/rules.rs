//! Verdicts to incidents and notices. No I/O and no clock.

pub mod notices;
#[cfg(test)]
mod tests;

pub use self::notices::{Telling, notices};
use super::evidence::{Evidence, Incident};
use crate::core::{IncidentId, Kind, Ruling, SourceId, Subject, Time, Verdict};

/// The id of an incident that has not been stored yet.
pub const UNSAVED: IncidentId = IncidentId(0);

/// Failed polls are one trouble, whichever way they fail.
fn same_trouble(a: Kind, b: Kind) -> bool {
    a == b || (a.is_failure() && b.is_failure())
}

pub fn concerns(verdict: &Verdict<Evidence>, incident: &Incident) -> bool {
    incident.resolved.is_none() && is_about(verdict, incident)
}

pub fn is_about(verdict: &Verdict<Evidence>, incident: &Incident) -> bool {
    incident.source_id() == verdict.source && same_trouble(incident.kind, verdict.kind)
}

/// Opens, updates and resolves a site's incidents. During an `outage`, only failures are opened,
/// since everything else that looks wrong then has the same cause.
pub fn apply(
    incidents: &mut Vec<Incident>,
    verdicts: &[Verdict<Evidence>],
    subject: impl Fn(SourceId) -> Option<Subject>,
    outage: bool,
    now: Time,
) {
    // What a clock that ran ahead has left would hold off reminders until that day.
    for incident in incidents.iter_mut() {
        incident.since = incident.since.min(now);
        incident.opened = incident.opened.min(now);
        incident.last_notice = incident.last_notice.map(|told| told.min(now));
    }
    for verdict in verdicts {
        match (&verdict.ruling, incidents.iter_mut().find(|incident| concerns(verdict, incident))) {
            (Ruling::Right, Some(incident)) => incident.resolved = Some(now),
            (Ruling::Wrong { evidence, .. }, Some(incident)) => {
                if let Some((found, told)) = evidence.findings().zip(incident.evidence.findings())
                    && found.has_news_since(told)
                {
                    incident.last_notice = None;
                }
                incident.kind = verdict.kind;
                incident.evidence = *evidence.clone();
            }
            (Ruling::Wrong { since, evidence, .. }, None) if verdict.kind.is_failure() || !outage => {
                incidents.push(Incident {
                    id: UNSAVED,
                    kind: verdict.kind,
                    source: verdict.source.and_then(&subject),
                    since: now.min(*since),
                    opened: now,
                    resolved: None,
                    retired: false,
                    evidence: *evidence.clone(),
                    affected: 0,
                    thread: None,
                    last_notice: None,
                })
            }
            _ => {}
        }
    }
}
