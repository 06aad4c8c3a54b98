//! The stories that incidents have hit.

#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;
use std::sync::Arc;

use super::figures::Loss;
use super::recorded::{StorySightings, WatchedChannels};
use crate::alerts::evidence::{Incident, affected};
use crate::core::periods::joined;
use crate::core::{IncidentId, Kind, SourceId, Span, StoryId, Time};

/// Long enough for a section that publishes once a day to show where it is listed.
const LOOK_BACK: Span = Span::days(2);
/// What came out during an outage of the whole site is first seen in the polls after it.
const CATCHING_UP: Span = Span::hours(1);

/// Each incident's stories, in order of id.
#[derive(Debug, Default)]
pub struct AffectedStories(BTreeMap<IncidentId, Vec<StoryId>>);

/// Works out what an incident kept off a source, where no witness named it at the time.
///
/// A page that is down, or whose freeze only its rhythm showed, names no stories. What it lists of each
/// section at other times tells which of those that came out meanwhile belonged on it.
pub struct ImpactEstimate<'a> {
    watching: &'a WatchedChannels,
    /// A story that was listed within this time came through, as some do while a source fails on and off.
    usual_wait: Span,
    /// Each incident, with the time that it covers.
    incidents: Vec<(&'a Incident, Range<Time>)>,
    /// By section, of the stories that came out while all was well.
    by_section: HashMap<Option<Arc<str>>, SectionCounts>,
    /// The stories that came out during an incident.
    meanwhile: Vec<StorySightings>,
}

/// How many stories a section had, and how many of them each source listed.
#[derive(Default)]
struct SectionCounts {
    stories: u64,
    listed: BTreeMap<SourceId, u64>,
}

/// Whether such an incident keeps stories off the lists.
pub fn hides_stories(kind: Kind) -> bool {
    kind.is_failure() || matches!(kind, Kind::Stale | Kind::Incomplete | Kind::Late | Kind::Malformed)
}

impl AffectedStories {
    pub fn add(&mut self, incident: IncidentId, stories: Vec<StoryId>) {
        let known = self.0.entry(incident).or_default();
        known.extend(stories);
        known.sort_unstable();
        known.dedup();
    }

    pub fn has(&self, incident: &Incident, story: StoryId) -> bool {
        self.0.get(&incident.id).is_some_and(|stories| stories.binary_search(&story).is_ok())
    }

    /// The incidents' stories, each once, in order of id.
    pub fn stories<'a>(&self, incidents: impl IntoIterator<Item = &'a Incident>) -> Vec<StoryId> {
        let mut all: Vec<_> = incidents.into_iter().filter_map(|one| self.0.get(&one.id)).flatten().copied().collect();
        all.sort_unstable();
        all.dedup();
        all
    }

    /// A story that several of the incidents hit counts once.
    pub fn count<'a>(&self, incidents: impl Iterator<Item = &'a Incident> + Clone) -> usize {
        incidents.clone().map(affected).fold(self.stories(incidents).len(), usize::max)
    }

    pub fn explains(&self, incident: &Incident, loss: &Loss) -> bool {
        let in_channel = incident.source.as_ref().is_none_or(|source| source.channel == loss.channel);
        hides_stories(incident.kind) && in_channel && self.has(incident, loss.story)
    }
}

impl<'a> ImpactEstimate<'a> {
    pub fn new(
        watching: &'a WatchedChannels,
        interval: Span,
        incidents: impl Iterator<Item = &'a Incident>,
        now: Time,
    ) -> Self {
        // A trouble is dated from the first poll that met it, by when the stories just before were still due.
        let usual_wait = interval * 2;
        let timed = |incident: &'a Incident| (incident, incident.since - usual_wait..incident.resolved.unwrap_or(now));
        let incidents = incidents.filter(|incident| hides_stories(incident.kind)).map(timed).collect();
        Self { watching, usual_wait, incidents, by_section: HashMap::new(), meanwhile: Vec::new() }
    }

    /// The periods whose stories the estimate needs, apart from each other and in order.
    pub fn periods(&self) -> Vec<Range<Time>> {
        let wanted = self.incidents.iter().map(|(_, time)| time.start - LOOK_BACK..time.end + CATCHING_UP);
        joined(wanted.collect())
    }

    pub fn add(&mut self, story: &StorySightings) {
        if self.incidents.iter().any(|(_, time)| time.contains(&story.came_out())) {
            return self.meanwhile.push(story.clone());
        }
        let listings = self.by_section.entry(story.section.clone()).or_default();
        listings.stories += 1;
        for own in story.in_own_lists() {
            *listings.listed.entry(own.source).or_default() += 1;
        }
    }

    pub fn finish(self, hits: &mut AffectedStories) {
        for (incident, time) in &self.incidents {
            let hit =
                self.meanwhile.iter().filter(|story| time.contains(&story.came_out()) && self.hit(incident, story));
            hits.add(incident.id, hit.map(|story| story.id).collect());
        }
    }

    fn hit(&self, incident: &Incident, story: &StorySightings) -> bool {
        let lost_to = |channel| self.watching.reach(story, channel).is_loss();
        let Some(source) = &incident.source else { return self.watching.channels.keys().copied().any(lost_to) };
        let listed = story.in_own_lists().find(|own| own.source == source.id);
        match (listed, self.belongs(story, source.id)) {
            (Some(own), _) => own.sighting.at - story.came_out() > self.usual_wait,
            (None, Some(belongs)) => belongs,
            (None, None) => lost_to(source.channel),
        }
    }

    /// Whether a story belongs on a source. Without a section, that is known only where the source lists most of all such stories.
    fn belongs(&self, story: &StorySightings, source: SourceId) -> Option<bool> {
        let listings = self.by_section.get(&story.section)?;
        let usual = listings.listed.get(&source).is_some_and(|listed| listed * 2 > listings.stories);
        (usual || story.section.is_some()).then_some(usual)
    }
}
