//! Which incidents people are told about, when, and in how few mails.

use std::collections::BTreeMap;

use super::{Moment, concerns};
use crate::alerts::evidence::{Evidence, Incident};
use crate::alerts::letter::Event;
use crate::config::Site;
use crate::core::{Action, Kind, Note, Ruling, SourceId, Span, Time, Verdict};
use crate::engines::evidence::EngineEvidence;
use crate::sources::evidence::SourceEvidence;

/// What decides whether a notice goes out now.
pub struct Telling<'a> {
    pub verdicts: &'a [Verdict<Evidence>],
    pub mutes: &'a [Mute],
    pub remind_after: Option<Span>,
    /// Another site's notice has already said that every site is unreachable.
    pub blackout_told: bool,
    pub moment: Moment,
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
    let Telling { verdicts, moment, .. } = *telling;
    let now = moment.now;
    let confirmed =
        |incident: &Incident| verdicts.iter().any(|verdict| concerns(verdict, incident) && verdict.is_wrong());
    let is_time_to_remind = |incident: &Incident, told: Time| {
        let wants_reminders = incident.evidence.findings().is_none() && incident.acknowledged().is_none();
        wants_reminders && telling.remind_after.is_some_and(|pause| now - told >= pause)
    };

    let mut due: BTreeMap<_, Vec<Incident>> = BTreeMap::new();
    for incident in incidents {
        let told = if incident.course.is_told_open { incident.last_notice } else { None };
        let (order, event) = match (incident.resolved, told) {
            // A mute never delays good news.
            (Some(_), _) if incident.course.is_told_open => (0, Event::Resolved),
            (Some(_), _) => continue,
            _ if incident.is_improving() || telling.mutes.iter().any(|mute| mute.covers(incident, now)) => continue,
            (None, None) if incident.is_blackout() && (telling.blackout_told || !confirmed(incident)) => continue,
            (None, None) => (1, Event::Opened),
            (None, Some(told)) if is_time_to_remind(incident, told) => (2, Event::Reminder),
            (None, Some(_)) => continue,
        };
        due.entry((order, event, incident.thread.clone())).or_default().push(incident.clone());
    }

    let is_held = |event: Event, group: &[Incident]| match event {
        Event::Opened if group.iter().all(Incident::is_explained) => true,
        Event::Opened => {
            let about_to_join = |verdict: &Verdict<Evidence>| {
                verdict.ruling == Ruling::Turning
                    && group.iter().any(|incident| incident.kind.is_same_trouble(verdict.kind))
                    && !incidents.iter().any(|open| concerns(verdict, open))
            };
            let has_just_opened =
                |incident: &Incident| moment.may_wait(incident.course.reopened.unwrap_or(incident.opened));
            group.iter().all(has_just_opened) && verdicts.iter().any(about_to_join)
        }
        Event::Resolved => {
            let about_to_join = |other: &Incident| {
                let is_near =
                    moment.resolves(other).map_or(!other.is_unstable(), |due| due - now <= moment.interval * 2);
                other.thread == group[0].thread && other.is_improving() && is_near
            };
            let has_just_ended = |incident: &Incident| moment.resolves(incident).is_some_and(|at| moment.may_wait(at));
            group.iter().all(has_just_ended) && incidents.iter().any(about_to_join)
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

/// A time in which nothing is told but good news.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mute {
    /// Absent for the whole site or, with a `kind`, for the site's own incident.
    pub source: Option<SourceId>,
    /// Absent for every kind.
    pub kind: Option<Kind>,
    pub until: Time,
    pub reason: Option<String>,
    pub by: Option<String>,
    /// The mute is a maintenance window of the config.
    pub is_planned: bool,
}

impl Mute {
    pub fn of_maintenance(site: &Site, now: Time) -> Option<Self> {
        Some(Self { until: site.maintenance_until(now)?, is_planned: true, ..Self::default() })
    }

    pub fn covers(&self, incident: &Incident, now: Time) -> bool {
        let is_its = match self.kind {
            Some(kind) => self.source == incident.source_id() && kind.is_same_trouble(incident.kind),
            None => self.source.is_none() || self.source == incident.source_id(),
        };
        now < self.until && is_its
    }

    pub fn note(&self, at: Time) -> Note {
        let action = if self.is_planned { Action::Maintenance } else { Action::Muted };
        Note { at, action, by: self.by.clone(), text: self.reason.clone(), until: Some(self.until) }
    }
}
