//! Following access logs and verifying crawlers.

mod counter;
mod dns;
pub mod evidence;
mod extract;
mod files;
mod follow;
mod formats;
mod identity;
mod lines;
mod locate;
mod overview;
mod reading;
mod rollup;
pub mod rules;
mod scope;
mod store;
#[cfg(test)]
mod tests;
pub mod trail;
pub mod types;
mod verdicts;
mod verify;
pub mod words;

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use futures_util::future::BoxFuture;
use tokio::sync::Mutex;
use tokio::task::spawn_blocking;

use self::counter::Counter;
use self::evidence::LogEvidence;
use self::follow::Pass;
use self::identity::Identities;
pub use self::overview::overview;
pub use self::reading::ReadOutcome;
use self::reading::{Options, Reader};
use crate::config::{Config, Site};
use crate::core::{Job, SiteId, Span, Time};
use crate::fetch::Fetcher;
use crate::job::{self, SideJob, Turn};
use crate::store::SharedStore;

/// DNS lookups get about this long in a pass. If that is not enough, they rest for as long again
/// and more, so that the sites of one `poll` do not each wait for a resolver that is away.
const DNS_BUDGET: Duration = Duration::from_secs(5);
const DNS_REST: Duration = Duration::from_secs(20);
/// How often the address lists are looked at again.
const RELOAD_LISTS: Span = Span::minutes(10);

/// The side job that reads what is new in the sites' logs.
#[derive(Default)]
pub struct Follower(OnceLock<AccessLogs>);

impl<E: From<LogEvidence>> SideJob<E> for Follower {
    fn job(&self) -> Job {
        Job::Logs
    }

    fn serves(&self, _: &Config, site: &Site) -> bool {
        !site.access_logs.is_empty()
    }

    fn run<'a>(&'a self, turn: &'a Turn) -> BoxFuture<'a, Result<Option<job::Outcome<E>>>> {
        Box::pin(async {
            let logs =
                self.0.get_or_init(|| AccessLogs::new(turn.config.clone(), turn.store.clone(), turn.fetcher.clone()));
            let (config, id, now) = (turn.config.clone(), turn.id, turn.clock.now());
            logs.follow(turn.site(), id, now).await?;
            let verdicts = turn.store.with(move |store| verdicts::verdicts(store, &config, id, now)).await?;
            Ok(Some(job::Outcome::of(verdicts)))
        })
    }
}

/// All sites' logs under one config.
pub struct AccessLogs {
    config: Arc<Config>,
    store: SharedStore,
    fetcher: Fetcher,
    /// Locked while lists are fetched, so that each is fetched once for all sites.
    identities: Mutex<Option<(Time, Arc<Identities>)>>,
    /// Locked while claims are looked up.
    dns_rests_until: Mutex<Instant>,
}

impl AccessLogs {
    pub fn new(config: Arc<Config>, store: SharedStore, fetcher: Fetcher) -> Self {
        Self { config, store, fetcher, identities: Mutex::default(), dns_rests_until: Mutex::new(Instant::now()) }
    }

    pub async fn follow(&self, site: &Site, id: SiteId, now: Time) -> Result<()> {
        let (store, own) = (self.store.clone(), site.clone());
        let mut pass = spawn_blocking(move || Pass::begin(&store, &own, id, now)).await??;
        if pass.has_reading_to_do() {
            pass = self.with_reader(site, id, now, move |reader| pass.read(reader).map(|()| pass)).await?;
        }
        let store = self.store.clone();
        spawn_blocking(move || pass.finish(&store)).await??;
        let mut rests_until = self.dns_rests_until.lock().await;
        if Instant::now() >= *rests_until
            && !verify::settle_claims(&self.config.crawlers, &self.store, now, DNS_BUDGET).await?
        {
            *rests_until = Instant::now() + DNS_REST;
        }
        Ok(())
    }

    /// Reads an old log. `progress` is told how many of the file's bytes have been read.
    pub async fn import(
        &self,
        site: &Site,
        id: SiteId,
        path: PathBuf,
        now: Time,
        progress: impl Fn(u64) + Send + 'static,
    ) -> Result<ReadOutcome> {
        let read = move |reader: &mut Reader| {
            reader.read(
                &path,
                Options { finished: true, imported: true, progress: Some(&progress), ..Options::default() },
            )
        };
        self.with_reader(site, id, now, read).await
    }

    /// Looks up every address that waits for DNS. False if DNS seems to be away.
    pub async fn verify_all(&self, now: Time) -> Result<bool> {
        verify::settle_claims(&self.config.crawlers, &self.store, now, Duration::MAX).await
    }

    async fn with_reader<T: Send + 'static>(
        &self,
        site: &Site,
        id: SiteId,
        now: Time,
        work: impl FnOnce(&mut Reader) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let format = site.log_format.as_deref().map(str::parse).transpose();
        let format = format.map_err(|reason| anyhow!("the log_format of {} cannot be used: {reason}", site.name))?;
        let identities = self.identities(now).await?;
        let (config, store, site) = (self.config.clone(), self.store.clone(), site.clone());
        spawn_blocking(move || {
            let robots = store.blocking(|store| store.robots_versions(id, Time::default()))?;
            let counter = Counter::new(&config, &site, identities, robots);
            work(&mut Reader { store: &store, site: id, now, format, counter })
        })
        .await?
    }

    async fn identities(&self, now: Time) -> Result<Arc<Identities>> {
        let mut kept = self.identities.lock().await;
        if let Some((_, identities)) =
            kept.as_ref().filter(|(at, _)| (*at - RELOAD_LISTS..*at + RELOAD_LISTS).contains(&now))
        {
            return Ok(identities.clone());
        }
        let identities = Identities::load(&self.config.crawlers, &self.store, &self.fetcher, now).await?;
        Ok(kept.insert((now, identities)).1.clone())
    }
}
