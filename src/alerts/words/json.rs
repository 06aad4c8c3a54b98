//! An incident for programs: in `status --json` and in a webhook's body.

use serde::Serialize;

use crate::alerts::evidence::{Incident, affected, diagnose};
use crate::core::{IncidentId, Kind, Language, Level, Time};
use crate::document::diagnosis::Setting;
use crate::freshness::evidence::Blame;

#[derive(Serialize)]
pub struct IncidentRecord<'a> {
    id: IncidentId,
    kind: Kind,
    level: Level,
    url: Option<&'a str>,
    muted: bool,
    since: Time,
    opened: Time,
    resolved: Option<Time>,
    retired: bool,
    pub affected: usize,
    blame: Option<Blame>,
    summary: String,
    cause: String,
}

pub fn incident<'a>(incident: &'a Incident, muted: bool, setting: Setting) -> IncidentRecord<'a> {
    let now = incident.resolved.unwrap_or(setting.now);
    let diagnosis = diagnose(incident, Setting { language: Language::En, now, ..setting });
    IncidentRecord {
        id: incident.id,
        kind: incident.kind,
        level: incident.kind.level(),
        url: incident.source.as_ref().map(|source| source.url.as_str()),
        muted,
        since: incident.since,
        opened: incident.opened,
        resolved: incident.resolved,
        retired: incident.retired,
        affected: affected(incident),
        blame: incident.evidence.stale().map(|stale| stale.blame()),
        summary: diagnosis.summary,
        cause: diagnosis.cause,
    }
}
