//! A site's rounds: polls go out together, and those that have come back are recorded together.

#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use futures_util::FutureExt;
use futures_util::future::join_all;
use tokio::task::JoinSet;
use tokio::time::{Instant, timeout_at};

use super::record::{Gathered, Need, record};
use super::site::Watch;
use crate::audit::access;
use crate::audit::state::{AccessSummary, RobotsRead};
use crate::cms::wordpress;
use crate::core::{Span, Time};
use crate::sources::failure::Failure;
use crate::sources::poll::{self, Plan, Poll};
use crate::sources::state::PollState;
use crate::staff::Refusal;
use crate::stories::pages::{self, PageCheck, Target};
use crate::stories::rules::CHECKS_PER_ROUND;
use crate::stories::state::StoriesState;

/// How long a round waits for second opinions. A healthy origin answers well within it.
const OPINION_PATIENCE: Duration = Duration::from_secs(2);
/// How long a round waits for all its pages.
const PAGE_PATIENCE: Duration = Duration::from_secs(10);

enum Arrived {
    Poll(Box<Poll>),
    Robots(Vec<RobotsRead>),
    /// What the CMS said is in the inbox.
    Cms,
}

pub struct Rounds {
    watch: Arc<Watch>,
    requests: JoinSet<Arrived>,
    /// The sources whose poll is out or not yet recorded. They are not polled again meanwhile.
    busy: BTreeSet<usize>,
    robots_busy: bool,
    cms_busy: bool,
    gathered: Gathered,
}

impl Rounds {
    pub fn new(watch: Arc<Watch>) -> Self {
        Self {
            watch,
            requests: JoinSet::new(),
            busy: BTreeSet::new(),
            robots_busy: false,
            cms_busy: false,
            gathered: Gathered::default(),
        }
    }

    /// Sends out a poll of each source that is neither busy nor resting.
    pub async fn start(&mut self) -> Result<()> {
        self.start_with(None).await
    }

    /// A whole round of the sources at these positions, and of robots.txt, with nothing taken on trust.
    pub async fn recheck(&mut self, positions: Vec<usize>) -> Result<()> {
        self.start_with(Some(positions)).await?;
        anyhow::ensure!(!self.is_idle(), Refusal::Resting);
        self.wait(Duration::MAX).await;
        self.finish_all().await
    }

    async fn start_with(&mut self, asked: Option<Vec<usize>>) -> Result<()> {
        let (watch, now) = (self.watch.clone(), self.watch.tools.clock.now());
        let load = self.watch.tools.store.with(move |store| {
            let (site, stories) = (watch.site(), store.site_state::<StoriesState>(watch.id)?);
            // A sitemap may be a little behind the other sources.
            let due = now - Span::millis(site.alerts.missing_after.as_millis() / 4);
            let (shapes, mut plans) = (Arc::new(stories.shapes().clone()), Vec::new());
            for (position, id) in watch.sources.iter().enumerate() {
                let state: PollState = store.source_state(*id)?;
                if state.is_resting(now) || asked.as_ref().is_some_and(|asked| !asked.contains(&position)) {
                    continue;
                }
                let mut plan = Plan::new(position, state, shapes.clone());
                if plan.may_be_index(&site.sources[position]) {
                    plan.witnesses = store.witnesses(&stories, *id, due)?;
                }
                plans.push(plan);
            }
            let mut access: AccessSummary = store.site_state(watch.id)?;
            if asked.is_some() {
                access.distrust_robots();
                for plan in &mut plans {
                    plan.distrust_cache();
                }
            }
            Ok((plans, access))
        });
        let (plans, access) = load.await?;
        let all_resting = plans.is_empty();
        for plan in plans {
            if self.busy.insert(plan.position) {
                let turn = self.watch.turn();
                self.requests.spawn(async move { Arrived::Poll(Box::new(poll::poll(&turn, plan).await)) });
            }
        }
        if !all_resting {
            self.start_robots(access, now);
            self.start_cms();
        }
        Ok(())
    }

    fn start_cms(&mut self) {
        if self.watch.site().cms.wordpress.is_some() && !std::mem::replace(&mut self.cms_busy, true) {
            let turn = self.watch.turn();
            self.requests.spawn(async move {
                if let Ok(Err(error)) = AssertUnwindSafe(wordpress::ask(&turn)).catch_unwind().await {
                    tracing::warn!("what the CMS said cannot be stored, and will be asked for again: {error:#}");
                }
                Arrived::Cms
            });
        }
    }

    fn start_robots(&mut self, access: AccessSummary, now: Time) {
        if !std::mem::replace(&mut self.robots_busy, true) {
            let watch = self.watch.clone();
            self.requests.spawn(async move {
                let reads = access::reread_robots(&watch.tools.fetcher, watch.site(), &access, now);
                Arrived::Robots(AssertUnwindSafe(reads).catch_unwind().await.unwrap_or_default())
            });
        }
    }

    /// A round of robots.txt alone, for a site whose rounds are too far apart for it.
    pub async fn reread_robots(&mut self, patience: Duration) -> Result<()> {
        let (id, tools) = (self.watch.id, self.watch.tools.clone());
        let access = tools.store.with(move |store| store.site_state(id)).await?;
        self.start_robots(access, tools.clock.now());
        self.wait(patience).await;
        self.finish().await
    }

    /// Collects answers for up to `patience`. Returns whether all are in.
    pub async fn wait(&mut self, patience: Duration) -> bool {
        let collect = async {
            while let Some(fetched) = self.requests.join_next().await {
                match fetched {
                    // Our own lack of resources is never the site's failure.
                    Ok(Arrived::Poll(poll)) if poll.outcome.as_ref().is_err_and(Failure::is_local) => {
                        self.busy.remove(&poll.position);
                        tracing::warn!("newsmon's own server lacks files or memory, so a poll was skipped");
                    }
                    Ok(Arrived::Poll(poll)) => self.gathered.polls.push(*poll),
                    Ok(Arrived::Robots(reads)) => {
                        self.robots_busy = false;
                        self.gathered.robots.extend(reads);
                    }
                    Ok(Arrived::Cms) => self.cms_busy = false,
                    Err(error) => tracing::error!("a poll was lost: {error}"),
                }
            }
        };
        tokio::time::timeout(patience, collect).await.is_ok()
    }

    /// No request is out, not even for a second opinion.
    pub fn is_idle(&self) -> bool {
        self.requests.is_empty()
    }

    pub fn has_answers(&self) -> bool {
        !self.gathered.polls.is_empty()
    }

    /// As `finish`, and then again for the second opinions that it left out.
    pub async fn finish_all(&mut self) -> Result<()> {
        self.finish().await?;
        while !self.is_idle() {
            self.wait(Duration::MAX).await;
            self.finish().await?;
        }
        Ok(())
    }

    /// Stores and judges the answers that are in. A first attempt may turn out to need story pages
    /// or a second opinion; it is then rolled back, so that the round stays one transaction.
    pub async fn finish(&mut self) -> Result<()> {
        let mut gathered = std::mem::take(&mut self.gathered);
        for poll in &gathered.polls {
            self.busy.remove(&poll.position);
        }
        loop {
            gathered.polls.sort_by_key(|poll| poll.position);
            let watch = self.watch.clone();
            let attempt = self.watch.tools.store.with(move |store| {
                let need =
                    store.write_if(|| record(store, &watch, &gathered, watch.tools.clock.now()), Option::is_none)?;
                Ok(need.map(|need| (need, gathered)))
            });
            let Some((need, unrecorded)) = attempt.await? else { return Ok(()) };
            gathered = unrecorded;
            match need {
                Need::PageChecks(targets) => {
                    gathered.checks.extend(self.check_pages(targets).await);
                    gathered.checked = true;
                }
                Need::SecondOpinion { sources, stories } => self.confirm(&mut gathered, &sources, stories).await,
            }
        }
    }

    async fn check_pages(&self, targets: Vec<Target>) -> Vec<PageCheck> {
        pages::check_pages(&self.watch.turn(), targets, CHECKS_PER_ROUND, PAGE_PATIENCE).await
    }

    /// Before a source is called stale: asks it again, and checks that the stories it lacks are still
    /// up. A source that is slow to answer leaves this round, and is recorded like any slow poll.
    async fn confirm(&mut self, gathered: &mut Gathered, sources: &[usize], stories: Vec<Target>) {
        let deadline = Instant::now() + OPINION_PATIENCE;
        let doubted = gathered.polls.extract_if(.., |poll| sources.contains(&poll.position));
        let ask = |poll: Poll| {
            let (source, turn) = (poll.position, self.watch.turn());
            let mut opinion = Box::pin(async move { poll::second_opinion(&turn, poll).await });
            async move { timeout_at(deadline, &mut opinion).await.map_err(|_| (source, opinion)) }
        };
        let (opinions, checks) = tokio::join!(join_all(doubted.map(ask)), self.check_pages(stories));
        for opinion in opinions {
            match opinion {
                Ok(poll) => gathered.polls.push(poll),
                Err((source, slow)) => {
                    self.busy.insert(source);
                    self.requests.spawn(slow.map(|poll| Arrived::Poll(Box::new(poll))));
                }
            }
        }
        gathered.checks.extend(checks);
        // The second answer may list stories that the first did not.
        gathered.confirmed = true;
        gathered.checked = false;
    }
}
