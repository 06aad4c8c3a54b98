//! The round and the scheduler, which tie the other modules together.

mod daemon;
mod incidents;
mod index;
mod jobs;
mod lock;
mod look;
mod poll;
mod record;
mod round;
mod site;
mod trouble;

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use tokio::sync::{Notify, Semaphore};
use tokio::task::JoinSet;

use self::lock::Lock;
use self::round::Rounds;
use self::site::Watch;
use self::trouble::Trouble;
use crate::clock::Clock;
use crate::config::Config;
use crate::fetch::Fetcher;
use crate::fetch::browser::Renderer;
use crate::gather;
use crate::job::SideJob;
use crate::model::Time;
use crate::notify::{self, Attempt};
use crate::store::{self, SharedStore, Store};

/// A pass holds this many sites' pages in memory. A site that keeps it waiting gives up its turn,
/// unless too many have already.
const SITES_AT_ONCE: usize = 4;
const SITES_WAITING: usize = 64;
const TURN: Duration = Duration::from_millis(250);

pub struct Monitor {
    tools: Arc<Tools>,
    sites: Vec<Arc<Watch>>,
    lock: Arc<Lock>,
}

/// What all sites share under one config.
struct Tools {
    config: Arc<Config>,
    clock: Clock,
    store: SharedStore,
    fetcher: Fetcher,
    renderer: Arc<Renderer>,
    jobs: Vec<Arc<dyn SideJob>>,
    /// Told when found sources have joined or left those that are polled.
    sources_changed: Notify,
}

impl Monitor {
    /// Takes the database for this process alone.
    pub fn open(config: Arc<Config>, clock: Clock) -> Result<Self> {
        Self::open_locked(Arc::new(Lock::take(&config.database)?), config, clock)
    }

    /// As `open`, but a database that cannot be used is reported by mail as well.
    pub async fn open_or_tell(config: Arc<Config>, clock: Clock) -> Result<Self> {
        let lock = Lock::take(&config.database).map(Arc::new);
        let held = lock.as_ref().ok().cloned();
        let opened = lock.and_then(|lock| Self::open_locked(lock, config.clone(), clock.clone()));
        if let Some(error) = opened.as_ref().err().filter(|error| !error.is::<lock::Taken>()) {
            Trouble::new(held.as_deref(), &config.database).tell(&config, error, clock.now()).await;
        }
        opened
    }

    fn open_locked(lock: Arc<Lock>, config: Arc<Config>, clock: Clock) -> Result<Self> {
        allow_many_connections();
        let store = SharedStore::new(Store::open(&config.database)?);
        Self::assemble(lock, store, config, clock)
    }

    fn assemble(lock: Arc<Lock>, store: SharedStore, config: Arc<Config>, clock: Clock) -> Result<Self> {
        let fetcher = Fetcher::new(&config.http)?;
        let tools = Arc::new(Tools {
            renderer: Arc::new(Renderer::new(&config.browser, &config.http, &fetcher)),
            jobs: jobs::all(),
            sources_changed: Notify::new(),
            config,
            clock,
            store,
            fetcher,
        });
        let sites = Watch::enrol(&tools).map_err(|error| tools.explain(error))?;
        Ok(Self { tools, sites, lock })
    }

    /// A round of every site, then delivery.
    pub async fn pass(&self) -> Result<()> {
        let Tools { config, clock, .. } = &*self.tools;
        let recorded = self.round_of_every_site().await.map_err(|error| self.tools.explain(error));
        let trouble = Trouble::new(Some(&self.lock), &config.database);
        if let Err(error) = &recorded {
            trouble.tell(config, error, clock.now()).await;
        }
        // What the other sites' rounds have posted goes out all the same.
        let delivered = self.tools.deliver(Attempt::All).await;
        recorded.and(delivered)?;
        trouble.tell_recovery(config, clock.now()).await;
        notify::heartbeat(config).await;
        self.tools.tidy().await
    }

    async fn round_of_every_site(&self) -> Result<()> {
        let turns = Arc::new(Semaphore::new(SITES_AT_ONCE));
        let waiting = Arc::new(Semaphore::new(SITES_WAITING));
        let mut rounds = JoinSet::new();
        for watch in &self.sites {
            let (watch, waiting, mut _place) = (watch.clone(), waiting.clone(), turns.clone().acquire_owned().await?);
            rounds.spawn(async move {
                let mut rounds = Rounds::new(watch.clone());
                rounds.start().await?;
                if !rounds.wait(TURN).await {
                    _place = waiting.acquire_owned().await?;
                    rounds.wait(Duration::MAX).await;
                }
                rounds.finish().await?;
                for job in watch.jobs() {
                    watch.offer_turn(&**job).await?;
                }
                anyhow::Ok(())
            });
        }
        let mut outcome = Ok(());
        while let Some(round) = rounds.join_next().await {
            match round.map_err(anyhow::Error::from).and_then(|round| round) {
                // Every other site would wait for the same database in vain.
                Err(error) if error.is::<rusqlite::Error>() => return Err(error),
                round => outcome = outcome.and(round),
            }
        }
        outcome
    }
}

impl Tools {
    /// Posts the digest if it is due, and tries the outbox.
    async fn deliver(&self, attempt: Attempt) -> Result<()> {
        let now = self.clock.now();
        let digest = self.post_digest(now).await;
        let delivered = notify::deliver(&self.store, &self.config, attempt, now).await;
        digest.and(delivered).map_err(|error| self.explain(error))
    }

    async fn post_digest(&self, now: Time) -> Result<()> {
        let config = self.config.clone();
        if !self.store.with(move |store| gather::digest_is_due(store, &config, now)).await? {
            return Ok(());
        }
        // Many sites take seconds to gather, so it has a connection of its own and rounds go on.
        let config = self.config.clone();
        tokio::task::spawn_blocking(move || gather::post_digest_if_due(&Store::open(&config.database)?, &config, now))
            .await?
    }

    /// The upkeep that belongs to no configured site.
    async fn tidy(&self) -> Result<()> {
        let (retention, now) = (self.config.retention, self.clock.now());
        let tidied = self.store.with(move |store| {
            store.write(|| {
                store.prune_outbox(now)?;
                store.abandoned_sites()?.into_iter().try_for_each(|site| store.prune(site, retention, now).map(drop))
            })?;
            store.checkpoint()
        });
        tidied.await.map_err(|error| self.explain(error))
    }

    fn explain(&self, error: anyhow::Error) -> anyhow::Error {
        if error.is::<rusqlite::Error>() { store::explain(error, &self.config.database) } else { error }
    }
}

/// The usual limit of 1,024 open files is less than a large group's hanging requests can take.
fn allow_many_connections() {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
    let Rlimit { current, maximum } = getrlimit(Resource::Nofile);
    let wanted = maximum.unwrap_or(u64::MAX).min(65_536);
    if current.is_some_and(|current| current < wanted) {
        let _ = setrlimit(Resource::Nofile, Rlimit { current: Some(wanted), maximum });
    }
}
