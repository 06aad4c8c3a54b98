//! The round and the scheduler, which tie the other modules together.

mod bulletins;
mod daemon;
mod dashboard;
mod incidents;
mod jobs;
mod lock;
mod pass;
mod prune;
mod recheck;
mod record;
mod review;
mod round;
mod schedule;
mod site;
mod told;
mod tools;
mod trouble;

use std::sync::Arc;

use anyhow::Result;

use self::lock::Lock;
pub use self::recheck::Rechecker;
use self::site::Watch;
use self::tools::Tools;
use self::trouble::OwnTrouble;
use crate::clock::Clock;
use crate::config::Config;
use crate::fetch::Fetcher;
use crate::store::{SharedStore, Store};

pub struct Monitor {
    /// The config as it is in the file. That of `tools` has the found sources too.
    written: Arc<Config>,
    tools: Arc<Tools>,
    sites: Vec<Arc<Watch>>,
    lock: Arc<Lock>,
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
            OwnTrouble::new(held.as_deref(), &config.database).tell(&config, error, clock.now()).await;
        }
        opened
    }

    fn open_locked(lock: Arc<Lock>, config: Arc<Config>, clock: Clock) -> Result<Self> {
        allow_many_connections();
        let store = SharedStore::new(Store::open_and_upgrade(&config.database)?);
        Self::assemble(lock, store, config, clock, None)
    }

    fn assemble(
        lock: Arc<Lock>,
        store: SharedStore,
        written: Arc<Config>,
        clock: Clock,
        fetcher: Option<Fetcher>,
    ) -> Result<Self> {
        let fetcher = fetcher.map_or_else(|| Fetcher::new(&written.http), Ok)?;
        let tools = Tools::new(store, &written, clock, fetcher)?;
        let sites = Watch::enrol(&tools).map_err(|error| tools.explain(error))?;
        Ok(Self { written, tools, sites, lock })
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
