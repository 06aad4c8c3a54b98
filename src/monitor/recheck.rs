//! "Check again now": the round and the side jobs that would get there later, beside a daemon or without one.

use std::sync::Arc;

use anyhow::{Result, ensure};
use futures_util::future::LocalBoxFuture;
use url::Url;

use super::round::Rounds;
use super::site::Watch;
use super::tools::Tools;
use crate::alerts::evidence::{Evidence, Incident};
use crate::audit::evidence::{AuditEvidence, Changed};
use crate::audit::rules::losses::MENDED_IN_SEVERAL;
use crate::audit::{DailyAudit, Rechecks, access, first_check};
use crate::clock::Clock;
use crate::config::Config;
use crate::core::{IncidentId, Kind, SiteId};
use crate::document::phrases::distinct;
use crate::fetch::Fetcher;
use crate::follows::FollowsJob;
use crate::staff::subject::SiteOrSource;
use crate::staff::{Refusal, Staff};
use crate::store::{SharedStore, Store};
use crate::stories::pages::{Purpose, Target};
use crate::stories::rules::{CHECKS_PER_ROUND, target_of};
use crate::stories::state::StoriesState;
use crate::web::{Recheck, Served};

pub struct Rechecker {
    /// As it is in the file.
    pub config: Arc<Config>,
    /// The daemon's own, where there is one, since it holds each host's rate.
    pub fetcher: Fetcher,
    pub clock: Clock,
}

impl Rechecker {
    pub fn alone(config: Arc<Config>, clock: Clock) -> Result<Self> {
        Ok(Self { fetcher: Fetcher::new(&config.http)?, config, clock })
    }

    /// For a dashboard whose buttons it answers.
    pub fn served(self) -> Served {
        Served { config: self.config.clone(), rechecker: Arc::new(self) }
    }

    /// Polls a source, or all of a site's.
    pub async fn sources(&self, SiteOrSource { site, source }: SiteOrSource<'_>) -> Result<()> {
        let Some(watch) = self.sites()?.into_iter().find(|watch| watch.site().name == site.name) else { return Ok(()) };
        let is_asked = |at: &usize| source.is_none_or(|source| source.url == watch.site().sources[*at].url);
        let positions = (0..watch.sources.len()).filter(is_asked).collect();
        Rounds::new(watch).recheck(positions).await
    }

    fn sites(&self) -> Result<Vec<Arc<Watch>>> {
        let store = SharedStore::new(Store::open(&self.config.database)?);
        let tools = Tools::new(store, &self.config, self.clock.clone(), self.fetcher.clone())?;
        tools.store.blocking(|store| store.write(|| Watch::all(store, &tools)))
    }

    async fn of_site(&self, watch: Arc<Watch>, incidents: Vec<Incident>) -> Result<()> {
        let (mut positions, mut pages) = (Vec::new(), Vec::new());
        for incident in &incidents {
            let is_of_stories = matches!(&incident.evidence, Evidence::Audit(it) if it.faulty_stories().is_some());
            if is_of_stories {
                pages.extend(watch.tools.store.blocking(|store| self.faulty_pages(store, &watch, incident))?);
            }
            if let Evidence::Audit(AuditEvidence::Changed(changed)) = &incident.evidence {
                pages.extend(watch.tools.store.blocking(|store| changed_pages(store, &watch, changed))?);
            }
            if incident.kind == Kind::CannotCheck {
                pages.extend(watch.tools.store.blocking(|store| unseen_page(store, &watch))?);
            }
            match (incident.source_id(), incident.kind) {
                (Some(source), _) => positions.extend(watch.position(source)),
                (None, Kind::Finding) => watch.offer_turn(&DailyAudit { is_asked: true }).await?,
                (None, Kind::FollowedStory) => {
                    Rounds::new(watch.clone()).recheck((0..watch.sources.len()).collect()).await?;
                    watch.offer_turn(&FollowsJob { is_asked: true }).await?;
                }
                // `blocked` is judged in a round.
                (None, kind) if is_of_stories && kind != Kind::Blocked => {}
                (None, _) => positions.extend(0..watch.sources.len()),
            }
        }
        self.pages(&watch, pages).await?;
        if positions.is_empty() { Ok(()) } else { Rounds::new(watch).recheck(positions).await }
    }

    /// The newest of them. Once one is found mended, the job fetches the rest.
    fn faulty_pages(&self, store: &Store, watch: &Watch, incident: &Incident) -> Result<Vec<Target>> {
        let hit = store.affected_stories(incident.id)?;
        let stories = access::checked_stories(store, watch.id, watch.site(), self.clock.now())?.judged.into_iter();
        let faulty = stories.filter(|story| !story.page.is_sound() && hit.contains(&story.id));
        Ok(faulty.take(CHECKS_PER_ROUND).map(|story| story.target()).collect())
    }

    async fn pages(&self, watch: &Arc<Watch>, asked: Vec<Target>) -> Result<()> {
        let Some(first) = asked.first() else { return Ok(()) };
        let state: StoriesState = watch.tools.store.blocking(|store| store.site_state(watch.id))?;
        ensure!(!state.page_rests().holds(&first.url, self.clock.now()), Refusal::Resting);
        watch.offer_turn(&Rechecks { asked }).await
    }
}

/// The latest few of each loss, which are enough to end it.
fn changed_pages(store: &Store, watch: &Watch, changed: &Changed) -> Result<Vec<Target>> {
    let latest = changed.losses.iter().flat_map(|loss| loss.stories.iter().rev().take(MENDED_IN_SEVERAL));
    let mut pages = Vec::new();
    for id in distinct(latest).into_iter().take(CHECKS_PER_ROUND) {
        pages.extend(store.story(*id)?.and_then(|story| target_of(&story, watch.site(), Purpose::Again)));
    }
    Ok(pages)
}

/// The newest. Once one gets through, the job fetches the rest.
fn unseen_page(store: &Store, watch: &Watch) -> Result<Option<Target>> {
    let newest = store.site_state::<StoriesState>(watch.id)?.unseen().next().map(|waiting| waiting.id);
    newest.map_or(Ok(None), |id| first_check(store, &watch.turn(), id, watch.tools.clock.now()))
}

impl Recheck for Rechecker {
    fn fetcher(&self) -> &Fetcher {
        &self.fetcher
    }

    fn incidents<'a>(&'a self, ids: &'a [IncidentId]) -> LocalBoxFuture<'a, Result<()>> {
        Box::pin(async move {
            let store = Store::open_read_only(&self.config.database)?;
            let staff = Staff { store: &store, config: &self.config, now: self.clock.now() };
            let mut asked: Vec<(SiteId, Incident)> = Vec::new();
            for id in ids {
                let found = staff.open_incident(*id)?;
                ensure!(found.incident.kind.optional_job().is_none(), Refusal::NothingToFetch(*id));
                asked.push((found.site_id, found.incident));
            }
            ensure!(!asked.is_empty(), Refusal::NoneChosen);
            for watch in self.sites()? {
                let own = asked.extract_if(.., |(site, _)| *site == watch.id).map(|(_, incident)| incident).collect();
                self.of_site(watch, own).await?;
            }
            Ok(())
        })
    }

    fn story<'a>(&'a self, url: &'a Url) -> LocalBoxFuture<'a, Result<()>> {
        Box::pin(async move {
            for watch in self.sites()? {
                let story = watch.tools.store.blocking(|store| store.story_at(watch.id, url))?;
                let target = story.and_then(|story| target_of(&story, watch.site(), Purpose::Again));
                self.pages(&watch, Vec::from_iter(target)).await?;
            }
            Ok(())
        })
    }
}
