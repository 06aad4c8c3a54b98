//! An incident for programs: in `status --json` and in a webhook's body.

use serde::Serialize;

use crate::alerts::evidence::{Incident, diagnose};
use crate::alerts::letter::Event;
use crate::core::{Ending, Language, Note};
use crate::document::Audience;
use crate::document::json::object;

/// A webhook's body.
pub fn notice(event: Event, site: &str, incidents: Vec<impl Serialize>) -> String {
    serde_json::to_string(&object! { event, site, incidents }).expect("these objects have only string keys")
}

/// `affected` is the number of stories that the incident has hit.
pub fn incident(incident: &Incident, muted: bool, affected: usize, audience: Audience) -> impl Serialize {
    let now = incident.resolved.unwrap_or(audience.now);
    let diagnosis = diagnose(incident, Audience { language: Language::En, now, ..audience });
    object! {
        id: incident.id,
        kind: incident.kind,
        level: incident.kind.level(),
        url: incident.source.as_ref().map(|source| source.url.as_str()),
        muted,
        since: incident.since,
        opened: incident.opened,
        resolved: incident.resolved,
        retired: incident.ending == Some(Ending::Removed) && !incident.has_lost_its_stories(),
        ending: incident.ending,
        relapses: incident.course.relapses,
        acknowledged: incident.acknowledged().map(|note| object! { at: note.at, by: note.by.clone() }),
        notes: notes(&incident.notes),
        affected,
        blame: incident.evidence.stale().map(|stale| stale.blame()),
        summary: diagnosis.summary,
        cause: diagnosis.cause,
    }
}

/// Those that have a text.
pub fn notes<'a>(notes: impl IntoIterator<Item = &'a Note>) -> impl Serialize {
    let object = |Note { at, by, text, action, .. }: &'a Note| Some(object! { at, by, text: text.as_ref()?, action });
    notes.into_iter().filter_map(object).collect::<Vec<_>>()
}
