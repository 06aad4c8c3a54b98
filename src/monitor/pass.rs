//! One pass: a round of every site, their side jobs, then delivery.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use tokio::sync::Semaphore;
use tokio::task::JoinSet;

use super::Monitor;
use super::round::Rounds;
use super::trouble::OwnTrouble;
use crate::alerts::delivery::{self, Attempt};

/// A pass holds this many sites' pages in memory. A site that keeps it waiting gives up its turn,
/// unless those that have already done so hold too many sources' pages.
const SITES_AT_ONCE: usize = 4;
const SOURCES_WAITING: usize = 1280;
const TURN: Duration = Duration::from_millis(250);
/// Side jobs mostly wait for servers, and hold a few pages each.
const JOBS_AT_ONCE: usize = 8;
/// The rounds' alerts wait this long for the side jobs', so that one connection usually takes all.
const ALERTS_WAIT: Duration = Duration::from_secs(10);

impl Monitor {
    pub async fn pass(&self) -> Result<()> {
        let (tools, config) = (&*self.tools, &*self.tools.config);
        let recorded = async {
            self.round_of_every_site().await?;
            self.jobs_of_every_site().await
        };
        let recorded = recorded.await.map_err(|error| tools.explain(error));
        let trouble = OwnTrouble::new(Some(&self.lock), &config.database);
        if let Err(error) = &recorded {
            trouble.tell(config, error, tools.clock.now()).await;
        }
        // What the other sites' rounds have posted goes out all the same.
        let digest = tools.post_digest().await;
        let delivered = tools.deliver(Attempt::All).await;
        recorded.and(digest).and(delivered)?;
        trouble.tell_recovery(config, tools.clock.now()).await;
        delivery::heartbeat(&tools.store, config, tools.clock.now()).await;
        tools.tidy().await
    }

    pub(super) async fn round_of_every_site(&self) -> Result<()> {
        let turns = Arc::new(Semaphore::new(SITES_AT_ONCE));
        let waiting = Arc::new(Semaphore::new(SOURCES_WAITING));
        let mut rounds = JoinSet::new();
        for watch in &self.sites {
            let (watch, waiting, mut _place) = (watch.clone(), waiting.clone(), turns.clone().acquire_owned().await?);
            rounds.spawn(async move {
                let mut rounds = Rounds::new(watch.clone());
                rounds.start().await?;
                if !rounds.wait(TURN).await {
                    _place = waiting.acquire_many_owned(watch.sources.len().min(SOURCES_WAITING) as u32).await?;
                    rounds.wait(Duration::MAX).await;
                }
                rounds.finish_all().await
            });
        }
        all_of(rounds).await
    }

    async fn jobs_of_every_site(&self) -> Result<()> {
        let turns = Arc::new(Semaphore::new(JOBS_AT_ONCE));
        let mut sites = JoinSet::new();
        for watch in &self.sites {
            let (watch, turns) = (watch.clone(), turns.clone());
            sites.spawn(async move {
                let _turn = turns.acquire().await?;
                for job in watch.jobs() {
                    watch.offer_turn(&**job).await?;
                }
                Ok(())
            });
        }
        let mut ended = std::pin::pin!(all_of(sites));
        match tokio::time::timeout(ALERTS_WAIT, &mut ended).await {
            Ok(outcome) => outcome,
            Err(_) => self.tools.deliver(Attempt::All).await.and(ended.await),
        }
    }
}

/// One site's failure stops no other, unless it is the database's, for which all would wait in vain.
async fn all_of(mut sites: JoinSet<Result<()>>) -> Result<()> {
    let mut outcome = Ok(());
    while let Some(site) = sites.join_next().await {
        match site.map_err(anyhow::Error::from).flatten() {
            Err(error) if error.is::<rusqlite::Error>() => return Err(error),
            site => outcome = outcome.and(site),
        }
    }
    outcome
}
