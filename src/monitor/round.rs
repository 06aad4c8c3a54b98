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

use super::page_check::check_pages;
use super::poll::{self, Mode, Plan, Poll};
use super::record::{Gathered, Need, record};
use super::site::Watch;
use crate::audit::state::{AccessSummary, RobotsRead};
use crate::audit::watch;
use crate::core::Time;
use crate::sources::failure::Failure;
use crate::stories::pages::Target;

/// How long a round waits for second opinions. A healthy origin answers well within it.
const OPINION_PATIENCE: Duration = Duration::from_secs(2);

enum Fetched {
    Poll(Box<Poll>),
    Robots(Vec<RobotsRead>),
}

pub struct Rounds {
    watch: Arc<Watch>,
    requests: JoinSet<Fetched>,
    /// The sources whose poll is out or not yet recorded. They are not polled again meanwhile.
    busy: BTreeSet<usize>,
    robots_busy: bool,
    gathered: Gathered,
}

impl Rounds {
    pub fn new(watch: Arc<Watch>) -> Self {
        Self {
            watch,
            requests: JoinSet::new(),
            busy: BTreeSet::new(),
            robots_busy: false,
            gathered: Gathered::default(),
        }
    }

    /// Sends out a poll of each source that is neither busy nor resting.
    pub async fn start(&mut self) -> Result<()> {
        let (watch, now) = (self.watch.clone(), self.watch.tools.clock.now());
        let load = self.watch.tools.store.with(move |store| {
            let site = store.site_summary(watch.id)?;
            let (shapes, mut plans) = (Arc::new(site.shapes), Vec::new());
            for (source, id) in watch.sources.iter().enumerate() {
                let summary = store.source_summary(*id)?;
                if !summary.is_resting(now) {
                    plans.push(Plan { source, reading: summary.reading, shapes: shapes.clone() });
                }
            }
            Ok((plans, site.access))
        });
        let (plans, access) = load.await?;
        let all_resting = plans.is_empty();
        for plan in plans.into_iter().filter(|plan| self.busy.insert(plan.source)) {
            let watch = self.watch.clone();
            self.requests
                .spawn(async move { Fetched::Poll(Box::new(poll_safely(&watch, plan, Mode::Conditional).await)) });
        }
        if !all_resting {
            self.start_robots(access, now);
        }
        Ok(())
    }

    fn start_robots(&mut self, access: AccessSummary, now: Time) {
        if !std::mem::replace(&mut self.robots_busy, true) {
            let watch = self.watch.clone();
            self.requests.spawn(async move {
                let reads = watch::reread_robots(&watch.tools.fetcher, watch.site(), &access, now);
                Fetched::Robots(AssertUnwindSafe(reads).catch_unwind().await.unwrap_or_default())
            });
        }
    }

    /// A round of robots.txt alone, for a site whose rounds are too far apart for it.
    pub async fn reread_robots(&mut self, patience: Duration) -> Result<()> {
        let (id, tools) = (self.watch.id, self.watch.tools.clone());
        let access = tools.store.with(move |store| Ok(store.site_summary(id)?.access)).await?;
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
                    Ok(Fetched::Poll(poll)) if poll.outcome.as_ref().is_err_and(Failure::is_local) => {
                        self.busy.remove(&poll.plan.source);
                        tracing::warn!("newsmon's own server lacks files or memory, so a poll was skipped");
                    }
                    Ok(Fetched::Poll(poll)) => self.gathered.polls.push(*poll),
                    Ok(Fetched::Robots(reads)) => {
                        self.robots_busy = false;
                        self.gathered.robots.extend(reads);
                    }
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

    /// Stores and judges the answers that are in. A first attempt may turn out to need article pages
    /// or a second opinion; it is then rolled back, so that the round stays one transaction.
    pub async fn finish(&mut self) -> Result<()> {
        let mut gathered = std::mem::take(&mut self.gathered);
        for poll in &gathered.polls {
            self.busy.remove(&poll.plan.source);
        }
        loop {
            gathered.polls.sort_by_key(|poll| poll.plan.source);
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
                    gathered.checks.extend(check_pages(&self.watch, targets).await);
                    gathered.checked = true;
                }
                Need::SecondOpinion { sources, articles } => self.confirm(&mut gathered, &sources, articles).await,
            }
        }
    }

    /// Before a source is called stale: asks it again, and checks that the articles it lacks are still
    /// up. A source that is slow to answer leaves this round, and is recorded like any slow poll.
    async fn confirm(&mut self, gathered: &mut Gathered, sources: &[usize], articles: Vec<Target>) {
        let deadline = Instant::now() + OPINION_PATIENCE;
        let doubted = gathered.polls.extract_if(.., |poll| sources.contains(&poll.plan.source));
        let ask = |poll: Poll| {
            let (source, mut opinion) = (poll.plan.source, Box::pin(second_opinion(self.watch.clone(), poll)));
            async move { timeout_at(deadline, &mut opinion).await.map_err(|_| (source, opinion)) }
        };
        let (opinions, checks) = tokio::join!(join_all(doubted.map(ask)), check_pages(&self.watch, articles));
        for opinion in opinions {
            match opinion {
                Ok(poll) => gathered.polls.push(poll),
                Err((source, slow)) => {
                    self.busy.insert(source);
                    self.requests.spawn(slow.map(|poll| Fetched::Poll(Box::new(poll))));
                }
            }
        }
        gathered.checks.extend(checks);
        // The second answer may list articles that the first did not.
        (gathered.confirmed, gathered.checked) = (true, false);
    }
}

/// Asks past the cache. If that brings other links, asks the ordinary way without validators too,
/// since only they may have been in the way.
async fn second_opinion(watch: Arc<Watch>, mut poll: Poll) -> Poll {
    let bypass = poll_safely(&watch, poll.plan.clone(), Mode::PastTheCache).await;
    if let Ok(ordinary) = &poll.outcome
        && ordinary.trusted_cache
        && !bypass.outcome.as_ref().is_ok_and(|origin| {
            origin.reading.fingerprint.is_some() && origin.reading.fingerprint == ordinary.reading.fingerprint
        })
    {
        let whole = poll_safely(&watch, poll.plan.clone(), Mode::Whole).await;
        if !whole.outcome.as_ref().is_err_and(Failure::is_local) {
            poll = whole;
        }
    }
    Poll { bypass: Some(Box::new(bypass)), ..poll }
}

async fn poll_safely(watch: &Watch, plan: Plan, mode: Mode) -> Poll {
    contain(watch, plan.clone(), poll::poll(watch, plan, mode)).await
}

/// A panic becomes that source's failure.
async fn contain(watch: &Watch, plan: Plan, poll: impl Future<Output = Poll>) -> Poll {
    let polled = AssertUnwindSafe(poll).catch_unwind().await;
    polled.unwrap_or_else(|_| Poll::failed(plan, watch.tools.clock.now(), poll::crashed()))
}
