//! How far a site's stories have come on their way into search.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::ops::Range;

use anyhow::Result;

use super::each_story::{StoryRef, details};
use super::loader::SiteLoader;
use crate::alerts::evidence::Incident;
use crate::core::{Span, Time};
use crate::logs::types::SLOT;
use crate::report::dashboard::TracedStory;
use crate::report::impact::{AffectedStories, hides_stories};
use crate::report::progress::{Crawl, StoryProgress};
use crate::report::recorded::ListingStatus;
use crate::report::story::StoryDetails;
use crate::store::Store;
use crate::stories::store::follows::Follow;
use crate::stories::story::Arrival;

/// Knows the incidents that may have hit the stories of one period.
pub struct ProgressLoader<'a> {
    pub loader: SiteLoader<'a>,
    pub incidents: Vec<Incident>,
    pub hits: AffectedStories,
    follows: Vec<Follow>,
}

/// The rows of the `chosen` stories, in the same order.
pub fn rows(store: &Store, chosen: &[StoryRef], now: Time) -> Result<Vec<TracedStory>> {
    let mut stories = Vec::new();
    for StoryRef { site, id } in chosen {
        if let Some(stored) = store.story(*id)? {
            stories.push((*site, details(store, site, stored, now)?));
        }
    }
    let mut loaders = BTreeMap::new();
    for (site, _) in &stories {
        if let Entry::Vacant(place) = loaders.entry(&site.name) {
            let times = || stories.iter().filter(|(its, _)| its.name == site.name).map(|(_, it)| it.stored.came_out());
            let period = times().min().unwrap_or(now)..times().max().unwrap_or(now) + Span::seconds(1);
            place.insert(ProgressLoader::new(SiteLoader::of(store, site, now)?, period)?);
        }
    }
    stories
        .into_iter()
        .map(|(site, story)| Ok(TracedStory { progress: loaders[&site.name].progress(&story)?, story }))
        .collect()
}

impl<'a> ProgressLoader<'a> {
    /// For stories that came out in `period`.
    pub fn new(loader: SiteLoader<'a>, period: Range<Time>) -> Result<Self> {
        let mut incidents = loader.stored(|id| loader.store.incidents_since(id, period.start))?;
        incidents.retain(|incident| incident.affected > 0 || incident.since < period.end);
        let mut hits = loader.hits(&incidents)?;
        // Witnesses name a story once it is overdue. It is waiting for a frozen page before that.
        loader
            .estimate_affected(incidents.iter().filter(|one| one.resolved.is_none() && one.affected > 0), &mut hits)?;
        Ok(Self { follows: loader.stored(|id| loader.store.follows(id))?, loader, incidents, hits })
    }

    fn progress(&self, story: &StoryDetails) -> Result<StoryProgress> {
        let (watching, sighted) = (&self.loader.watching, story.sighted());
        // What was there before watching began may have been anywhere before.
        let is_new = story.stored.arrival == Arrival::New;
        let reach = |channel| match watching.reach(&sighted, channel) {
            reach if is_new || reach == ListingStatus::Listed => reach,
            _ => ListingStatus::Unknown,
        };
        let incidents: Vec<_> = self.incidents.iter().filter(|one| self.hits.has(one, sighted.id)).cloned().collect();
        let holds = |incident: &&Incident| {
            let listed = sighted.in_own_lists().any(|own| incident.source_id() == Some(own.source));
            incident.resolved.is_none() && hides_stories(incident.kind) && !listed
        };
        let is_its = |follow: &&Follow| follow.story.as_ref().is_some_and(|followed| followed.id == sighted.id);
        Ok(StoryProgress {
            reach: watching.channels.keys().map(|channel| (*channel, reach(*channel))).collect(),
            page: self.loader.store.page_record(sighted.id)?,
            crawl: self.crawl(story)?,
            held_by: incidents.iter().filter(holds).cloned().collect(),
            followed_until: self.follows.iter().find(is_its).map(|follow| follow.until),
            awaits_recrawl: !story.corrections.is_empty() && story.crawled_again.is_empty(),
            incidents,
        })
    }

    fn crawl(&self, story: &StoryDetails) -> Result<Crawl> {
        /// Even a small site has a request in this time, so a log without one had stopped.
        const LONGEST_LULL: Span = Span::hours(2);
        let (loader, stored) = (&self.loader, &story.stored);
        let logged_until = |at| loader.stored(|id| loader.store.logged_until(id, at));
        if story.first_search_crawl().is_some()
            || story.engines.index.as_ref().is_some_and(|index| index.last_crawl.is_some())
        {
            return Ok(Crawl::Fetched);
        }
        let Some(last) = logged_until(loader.now)? else { return Ok(Crawl::NoLog) };
        let (came_out, until) = (stored.came_out(), (last + SLOT).min(loader.now));
        let is_timed = stored.published.is_some() || stored.arrival == Arrival::New;
        let was_running = logged_until(came_out)?.is_some_and(|at| came_out - at < LONGEST_LULL);
        Ok(if is_timed && was_running && until >= came_out { Crawl::NotFetched { until } } else { Crawl::Unknown })
    }
}
