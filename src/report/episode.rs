//! One outage opens an incident on each source that it hits. People count it once.

#[cfg(test)]
mod tests;

use crate::alerts::evidence::Incident;
use crate::core::{IncidentId, Kind, Time};

/// Incidents of one kind that began together and overlap. Never empty; oldest first.
pub struct IncidentEpisode<'a> {
    incidents: Vec<&'a Incident>,
}

/// Oldest first.
pub fn episodes<'a>(incidents: impl IntoIterator<Item = &'a Incident>) -> Vec<IncidentEpisode<'a>> {
    let mut incidents: Vec<_> = incidents.into_iter().collect();
    incidents.sort_by_key(|incident| (incident.opened, incident.id));
    let mut episodes: Vec<IncidentEpisode> = Vec::new();
    for incident in incidents {
        match episodes.iter_mut().rev().find(|episode| episode.includes(incident)) {
            Some(episode) => episode.incidents.push(incident),
            None => episodes.push(IncidentEpisode { incidents: vec![incident] }),
        }
    }
    episodes
}

impl<'a> IncidentEpisode<'a> {
    pub fn incidents(&self) -> impl ExactSizeIterator<Item = &'a Incident> + Clone {
        self.incidents.iter().copied()
    }

    /// The id of the episode's first incident.
    pub fn id(&self) -> IncidentId {
        self.incidents[0].id
    }

    pub fn has(&self, id: IncidentId) -> bool {
        self.incidents.iter().any(|incident| incident.id == id)
    }

    /// The worst kind among the incidents, since polls fail in several ways.
    pub fn kind(&self) -> Kind {
        self.incidents.iter().map(|incident| incident.kind).fold(self.incidents[0].kind, Kind::min)
    }

    pub fn since(&self) -> Time {
        self.incidents.iter().map(|incident| incident.since).fold(self.incidents[0].since, Time::min)
    }

    /// Absent while any of its incidents is open.
    pub fn resolved(&self) -> Option<Time> {
        self.incidents.iter().try_fold(self.incidents[0].opened, |last, incident| Some(last.max(incident.resolved?)))
    }

    /// Whether `incident`, which opened no earlier than the episode's own, belongs to the episode.
    fn includes(&self, incident: &Incident) -> bool {
        self.incidents[0].began_with(incident) && self.resolved().is_none_or(|end| incident.since < end)
    }
}
