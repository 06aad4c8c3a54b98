//! One site, as the config and the database together describe it.

use std::collections::BTreeMap;
use std::ops::Range;

use anyhow::Result;

use crate::alerts::evidence::Incident;
use crate::config::Site;
use crate::core::{SiteId, Time};
use crate::report::figures::{FigureCounter, Figures};
use crate::report::impact::{AffectedStories, ImpactEstimate};
use crate::report::model::SourceReport;
use crate::report::recorded::{StorySightings, WatchedChannels};
use crate::sources;
use crate::sources::found::FoundSource;
use crate::store::Store;

pub struct SiteLoader<'a> {
    pub store: &'a Store,
    pub site: &'a Site,
    /// Absent until the site is first polled.
    pub id: Option<SiteId>,
    /// Polled or not: the config's, and those that were found and are watched.
    pub sources: Vec<SourceReport>,
    pub suggested: Vec<FoundSource>,
    pub watching: WatchedChannels,
    pub now: Time,
}

impl<'a> SiteLoader<'a> {
    pub fn of(store: &'a Store, site: &'a Site, now: Time) -> Result<Self> {
        let id = store.site_id(&site.name)?;
        let known = id.map(|id| store.pollings(id)).transpose()?.unwrap_or_default();
        let (learned, mut whole) = (store.learned(&site.name)?, site.clone());
        sources::merge(&mut whole, &learned);
        let suggested = sources::suggested(&whole, &learned).into_iter().cloned().collect();
        let sources = whole.sources.into_iter().map(|source| {
            let key = (source.channel, source.url.to_string());
            let (id, polling) = known.get(&key).copied().unzip();
            let polling = polling.unwrap_or_default();
            let current = polling.is_current(site.interval, now);
            SourceReport {
                id,
                channel: source.channel,
                url: source.url.to_string(),
                name: source.name,
                found: source.found,
                polling,
                current,
            }
        });
        let sources: Vec<_> = sources.collect();
        let gaps = id.map(|id| store.polling_gaps(id)).transpose()?.unwrap_or_default();
        Ok(Self {
            store,
            site,
            id,
            watching: WatchedChannels { gaps, ..watching(site, &sources, now) },
            sources,
            suggested,
            now,
        })
    }

    /// What `query` finds, or nothing before the site's first poll.
    pub fn stored<T: Default>(&self, query: impl FnOnce(SiteId) -> Result<T>) -> Result<T> {
        self.id.map_or_else(|| Ok(T::default()), query)
    }

    pub fn each_new_story(&self, period: Range<Time>, take: impl FnMut(&StorySightings)) -> Result<()> {
        self.stored(|id| self.store.each_new_story(id, period, self.now, take))
    }

    pub fn figures(&self, period: Range<Time>) -> Result<Figures> {
        let mut counter = FigureCounter::new(&self.watching);
        self.each_new_story(period.clone(), |story| counter.add(story))?;
        let mut figures = counter.finish();
        // Polls are kept by the hour. A period shorter than that takes the hour that it lies in.
        let hours = if period.is_empty() { period } else { period.start.min(self.now.hour())..period.end };
        let add = |_, source, polls| figures.sources.entry(source).or_default().polls += polls;
        self.stored(|id| self.store.each_hour_of_polls(id, hours, add))?;
        Ok(figures)
    }

    /// The stories that were named at the time, or else those that the sources usually list.
    pub fn hits(&self, incidents: &[Incident]) -> Result<AffectedStories> {
        let mut hits = AffectedStories::default();
        for incident in incidents.iter().filter(|incident| incident.affected > 0) {
            hits.add(incident.id, self.store.affected_stories(incident.id)?);
        }
        self.estimate_affected(incidents.iter().filter(|incident| incident.affected == 0), &mut hits)?;
        Ok(hits)
    }

    pub fn estimate_affected<'b>(
        &'b self,
        incidents: impl Iterator<Item = &'b Incident>,
        hits: &mut AffectedStories,
    ) -> Result<()> {
        let mut impact = ImpactEstimate::new(&self.watching, self.site.interval, incidents, self.now);
        for period in impact.periods() {
            self.each_new_story(period, |story| impact.add(story))?;
        }
        impact.finish(hits);
        Ok(())
    }
}

fn watching(site: &Site, sources: &[SourceReport], now: Time) -> WatchedChannels {
    let mut channels = BTreeMap::new();
    for source in sources {
        let first_poll: &mut Option<Time> = channels.entry(source.channel).or_default();
        *first_poll = first_poll.iter().copied().chain(source.polling.first_poll).min();
    }
    // Counted from the last poll and not from now: nothing is known of the time since.
    let last_poll = sources.iter().filter_map(|source| source.polling.last_poll).max();
    let patience = site.alerts.late_after.max(site.interval * 3);
    WatchedChannels { channels, settled: last_poll.map(|at| at.min(now) - patience), patience, gaps: Vec::new() }
}
