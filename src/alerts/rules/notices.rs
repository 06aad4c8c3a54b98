//! Which incidents people are told about, when, and in how few mails.

use std::collections::BTreeMap;

use super::{concerns, same_trouble};
use crate::alerts::evidence::{Evidence, Incident};
use crate::alerts::letter::Event;
use crate::core::{Ruling, SourceId, Span, Time, Verdict};
use crate::engines::evidence::EngineEvidence;
use crate::sources::evidence::SourceEvidence;

/// What decides whether a notice goes out now.
pub struct Telling<'a> {
    pub verdicts: &'a [Verdict<Evidence>],
    pub mutes: &'a [Mute],
    pub interval: Span,
    pub remind_after: Option<Span>,
    /// Another site's notice has already said that every site is unreachable.
    pub blackout_told: bool,
    pub now: Time,
}

impl Incident {
    /// The incident opened while every other site was unreachable too.
    pub fn is_blackout(&self) -> bool {
        matches!(&self.evidence, Evidence::Sources(SourceEvidence::Failing(failing)) if !failing.also_unreachable.is_empty())
    }

    /// The incident follows from another incident, so it is told with that one or not at all.
    fn is_explained(&self) -> bool {
        matches!(&self.evidence, Evidence::Engines(EngineEvidence::NotIndexed(evidence)) if !evidence.explained_by.is_empty())
    }
}

/// The notices that are due for a site's unfinished incidents: resolutions, then one opening for
/// all that is new, then reminders.
pub fn notices(incidents: &[Incident], telling: &Telling) -> Vec<Notice> {
    let now = telling.now;
    let turning = || telling.verdicts.iter().filter(|verdict| verdict.ruling == Ruling::Turning);
    // Trouble that begins in the middle of a round reaches the other sources a round later.
    let may_wait = |since: Time| {
        (Span::ZERO..telling.interval * 2).contains(&(now - since + Span::millis(telling.interval.as_millis() / 2)))
    };

    let confirmed =
        |incident: &Incident| telling.verdicts.iter().any(|verdict| concerns(verdict, incident) && verdict.is_wrong());

    let mut due: BTreeMap<_, Vec<Incident>> = BTreeMap::new();
    for incident in incidents.iter().filter(|incident| !telling.mutes.iter().any(|mute| mute.covers(incident, now))) {
        let (order, event) = match (incident.resolved, incident.last_notice) {
            (Some(_), _) if incident.thread.is_none() => continue,
            (Some(_), _) => (0, Event::Resolved),
            (None, None) if incident.is_blackout() && (telling.blackout_told || !confirmed(incident)) => continue,
            (None, None) => (1, Event::Opened),
            (None, Some(_)) if incident.evidence.findings().is_some() => continue,
            (None, Some(told)) if telling.remind_after.is_some_and(|pause| now - told >= pause) => (2, Event::Reminder),
            (None, Some(_)) => continue,
        };
        due.entry((order, event, incident.thread.clone())).or_default().push(incident.clone());
    }

    let is_held = |event: Event, group: &[Incident]| match event {
        Event::Opened if group.iter().all(Incident::is_explained) => true,
        Event::Opened => {
            let about_to_join = |verdict: &Verdict<Evidence>| {
                group.iter().any(|incident| same_trouble(incident.kind, verdict.kind))
                    && !incidents.iter().any(|open| concerns(verdict, open))
            };
            group.iter().all(|incident| may_wait(incident.opened)) && turning().any(about_to_join)
        }
        Event::Resolved => {
            let about_to_join = |verdict: &Verdict<Evidence>| {
                incidents.iter().any(|open| open.thread == group[0].thread && concerns(verdict, open))
            };
            group.iter().all(|incident| incident.resolved.is_some_and(may_wait)) && turning().any(about_to_join)
        }
        _ => false,
    };
    let ready = due.into_iter().filter(|((_, event, _), group)| !is_held(*event, group));
    let notice = |((_, event, _), mut incidents): (_, Vec<Incident>)| {
        incidents.sort_by_key(|incident| (incident.kind, incident.source_id()));
        Notice { event, incidents }
    };
    ready.map(notice).collect()
}

/// A message about some of a site's incidents.
#[derive(Clone, Debug, PartialEq)]
pub struct Notice {
    pub event: Event,
    /// Never empty; worst first.
    pub incidents: Vec<Incident>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Mute {
    /// Absent for the whole site.
    pub source: Option<SourceId>,
    pub until: Time,
    pub reason: Option<String>,
}

impl Mute {
    pub fn covers(&self, incident: &Incident, now: Time) -> bool {
        now < self.until && (self.source.is_none() || self.source == incident.source_id())
    }
}
