//! Putting the round before the rules.

use std::collections::BTreeMap;

use anyhow::Result;

use super::Recording;
use crate::config::Source;
use crate::core::incident::Incident;
use crate::core::{ArticleId, Channel, Kind, SourceId};
use crate::freshness::rules::{HEADLINES, Judgement, OwnList, Profile, Round};
use crate::stories::article::Article;
use crate::stories::state::Recent;
use crate::{freshness, sources};

/// A few more than are named, since some may be listed or withdrawn in this round.
const LOADED: usize = HEADLINES + 2;

impl<'a> Recording<'a> {
    pub(super) fn judge(&mut self, incidents: &[Incident]) -> Result<Judgement> {
        let site = self.watch.site();
        let open: Vec<_> = incidents.iter().filter(|incident| incident.resolved.is_none()).cloned().collect();
        self.compare_bypasses()?;
        let round = Round {
            now: self.now,
            zone: site.timezone,
            interval: site.interval,
            alerts: site.alerts,
            open: &open,
            profiles: &self.profiles(),
            baseline: &self.baseline(),
            awaited: &self.awaited()?,
            also_unreachable: &self.also_unreachable()?,
            arrivals: self.arrivals.len(),
            withdrawn: &self.withdrawn,
        };
        let mut judgement = freshness::rules::judge(&mut self.summary, &mut self.sources, &round);
        self.judge_access(&open, &mut judgement.verdicts)?;
        Ok(judgement)
    }

    fn profiles(&self) -> BTreeMap<SourceId, Profile<'a>> {
        let site = self.watch.site();
        let profile = |source: &'a Source| {
            let is_home = source.channel == Channel::Category && sources::is_home(&source.url, site);
            Profile { channel: source.channel, name: &source.name, url: &source.url, is_home }
        };
        self.watch.sources.iter().copied().zip(site.sources.iter().map(profile)).collect()
    }

    /// Empty unless this round holds a source's first poll.
    fn baseline(&self) -> Vec<Recent> {
        let mut polls = self.sources.iter().filter_map(|source| source.poll.as_ref());
        if !polls.any(|poll| poll.failure.is_none() && poll.timing.after.is_none()) {
            return Vec::new();
        }
        let mut lists = Vec::new();
        for poll in &self.gathered.polls {
            for listing in poll.parts().iter().map(|part| &part.listing) {
                let (keys, own) = self.keys_and_own(poll.plan.source, listing);
                lists.push(OwnList { source: self.sources[poll.plan.source].id, listing, keys, own });
            }
        }
        freshness::rules::baseline(&lists, self.now)
    }

    /// The oldest articles that each source is waiting for, and those that no page has listed yet.
    fn awaited(&self) -> Result<BTreeMap<ArticleId, Article>> {
        let (unclaimed, site) = (&self.summary.output.unclaimed, self.watch.site());
        let is_page = |source: &SourceId| {
            self.watch.position(*source).is_some_and(|position| site.sources[position].channel == Channel::Category)
        };
        let uncounted = self.summary.recent.iter().filter(|story| story.id > unclaimed.counted_up_to);
        let unlisted = uncounted.filter(|story| !story.listed.is_empty() && !story.listed.iter().any(is_page));
        let strays = unclaimed.run.strays.iter().copied().chain(unlisted.map(|story| story.id));
        let by_source = self.sources.iter().map(|source| &source.summary.freshness.witnesses.awaited);
        let awaited = by_source.flat_map(|awaited| awaited.iter().take(LOADED)).map(|awaited| awaited.id);
        let mut articles = BTreeMap::new();
        for id in awaited.chain(strays.take(LOADED)) {
            articles.extend(self.store.article(id)?.map(|article| (id, article)));
        }
        Ok(articles)
    }

    /// The other sites, if this one and all of them are unreachable. Sites on one host fail together
    /// anyway, which says nothing about our own network.
    fn also_unreachable(&self) -> Result<Vec<String>> {
        let (site, sites) = (self.watch.site(), &self.watch.tools.config.sites);
        let unreachable = |source: &freshness::rules::Watched| {
            let failure = source.poll.as_ref().map(|poll| poll.failure.as_ref().map(|failure| failure.kind()));
            failure.unwrap_or(source.summary.last_failure()) == Some(Kind::Unreachable)
        };
        if !self.sources.iter().all(unreachable) || sites.iter().all(|other| site.watches_host(&other.url)) {
            return Ok(Vec::new());
        }
        let others = || sites.iter().zip(self.watch.all_sites.iter()).filter(|(_, id)| **id != self.watch.id);
        for (_, id) in others() {
            if !self.store.is_unreachable(*id)? {
                return Ok(Vec::new());
            }
        }
        Ok(others().map(|(other, _)| other.name.clone()).collect())
    }
}
