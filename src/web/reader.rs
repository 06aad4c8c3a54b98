//! The database as requests read and change it, without ever crowding out the polls.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;
use tokio::sync::{Mutex, Semaphore, watch};

use super::Served;
use crate::clock::Clock;
use crate::config::Config;
use crate::core::Time;
use crate::report::dashboard::{PollingState, Viewer};
use crate::staff::{Refusal, Staff};
use crate::store::Store;

/// An answer that took longer than this is used again, for ten times as long as it took.
const COSTLY: Duration = Duration::from_millis(300);
const LONGEST_KEPT: Duration = Duration::from_secs(30);

pub struct DatabaseReader {
    served: watch::Receiver<Served>,
    clock: Clock,
    pages: Arc<Semaphore>,
    /// Apart from the pages', so that a health check never waits behind them.
    checks: Arc<Semaphore>,
    rechecks: Arc<Semaphore>,
    pub overview: KeptAnswer,
    pub status: KeptAnswer,
    pub metrics: KeptAnswer,
}

/// Holds the last answer of a route that covers every site, and when it expires.
#[derive(Default)]
pub struct KeptAnswer(Arc<Mutex<Option<(Instant, String)>>>);

pub trait Query<T>: FnOnce(&Store, &Config, Time) -> Result<T> + Send + 'static {}
impl<T, F: FnOnce(&Store, &Config, Time) -> Result<T> + Send + 'static> Query<T> for F {}

impl DatabaseReader {
    pub fn new(served: watch::Receiver<Served>, clock: Clock) -> Self {
        Self {
            served,
            clock,
            rechecks: Semaphore::new(1).into(),
            pages: Semaphore::new(2).into(),
            checks: Semaphore::new(1).into(),
            overview: KeptAnswer::default(),
            status: KeptAnswer::default(),
            metrics: KeptAnswer::default(),
        }
    }

    pub fn viewer(&self) -> Viewer {
        let (config, now) = (self.config(), self.clock.now());
        let zone = if let [site] = &config.sites[..] { site.zone(now) } else { config.zone(now) };
        let (language, several_sites) = (config.language_of(&config.sites), config.sites.len() > 1);
        Viewer { language, zone, now, several_sites, may_edit: config.is_editable(), polling: PollingState::Current }
    }

    pub fn config(&self) -> Arc<Config> {
        self.served.borrow().config.clone()
    }

    /// Does what staff ask for, on a connection of its own. It is on disk when this returns.
    pub async fn write<T: Send + 'static>(
        &self,
        action: impl FnOnce(Staff) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let (config, now) = (self.config(), self.clock.now());
        let work = move || action(Staff { store: &Store::open(&config.database)?, config: &config, now });
        let done = tokio::task::spawn_blocking(work).await?;
        self.forget_answers().await;
        done
    }

    /// One at a time, so that buttons cannot queue up requests to a site.
    pub async fn recheck<T: Send + 'static>(
        &self,
        check: impl AsyncFnOnce(&Served, Time) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let turn = self.rechecks.clone().try_acquire_owned().map_err(|_| Refusal::Busy)?;
        let (served, now, runtime) =
            (self.served.borrow().clone(), self.clock.now(), tokio::runtime::Handle::current());
        let work = move || {
            let _turn = turn;
            runtime.block_on(check(&served, now))
        };
        let done = tokio::task::spawn_blocking(work).await?;
        self.forget_answers().await;
        done
    }

    async fn forget_answers(&self) {
        for KeptAnswer(kept) in [&self.overview, &self.status, &self.metrics] {
            *kept.lock().await = None;
        }
    }

    pub async fn read<T: Send + 'static>(&self, query: impl Query<T>) -> Result<T> {
        self.run(&self.pages, query).await
    }

    pub async fn check(&self, query: impl Query<bool>) -> Result<bool> {
        self.run(&self.checks, query).await
    }

    /// However many ask at once, the answer is worked out once.
    pub async fn shared(&self, place: &KeptAnswer, query: impl Query<String>) -> Result<String> {
        let mut kept = place.0.clone().lock_owned().await;
        if let Some((_, answer)) = kept.as_ref().filter(|(expires, _)| Instant::now() < *expires) {
            return Ok(answer.clone());
        }
        self.read(move |store: &Store, config: &Config, now| {
            let began = Instant::now();
            let answer = query(store, config, now)?;
            let took = began.elapsed();
            *kept = (took > COSTLY).then(|| (Instant::now() + (took * 10).min(LONGEST_KEPT), answer.clone()));
            Ok(answer)
        })
        .await
    }

    /// A new connection each time, so that a database that appears or is restored is seen.
    async fn run<T: Send + 'static>(&self, gate: &Arc<Semaphore>, query: impl Query<T>) -> Result<T> {
        let turn = gate.clone().acquire_owned().await?;
        let (config, now) = (self.config(), self.clock.now());
        let work = move || {
            // Held here, since the work goes on even if the client leaves.
            let _turn = turn;
            query(&Store::open_read_only(&config.database)?, &config, now)
        };
        tokio::task::spawn_blocking(work).await?
    }
}
