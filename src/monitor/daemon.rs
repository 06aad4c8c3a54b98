//! The daemon's life: signals, reloads, and a database that is taken from under it.

use std::convert::Infallible;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use sd_notify::NotifyState;
use tokio::signal::unix::{Signal, SignalKind, signal};
use tokio::task::{JoinSet, block_in_place};
use tokio::time::{Instant, Interval, sleep_until, timeout};

use super::Monitor;
use super::dashboard::Dashboard;
use super::lock::Lock;
use super::recheck::Rechecker;
use super::schedule::{self, log};
use super::trouble::{self, OwnTrouble};
use crate::config::Config;
use crate::store::displaced::{Displacement, OpenFiles};
use crate::web::Served;

/// For systemd's watchdog, and for the look at the database's files.
const CHECK_EVERY: Duration = Duration::from_secs(1);
/// Taking in found sources starts every site's rounds afresh, so the sites' changes are gathered.
const GATHER_CHANGES: Duration = Duration::from_secs(600);
/// At a stop, how long a message that is being sent may take. Container runtimes kill after ten seconds.
const LAST_MESSAGE: Duration = Duration::from_secs(5);
const NOT_RELOADED: &str = "the config was not reloaded, and the old one stays in force";

struct StopSignals {
    terminate: Signal,
    interrupt: Signal,
}

impl StopSignals {
    async fn next(&mut self) {
        tokio::select! {
            _ = self.terminate.recv() => {}
            _ = self.interrupt.recv() => {}
        }
    }
}

impl Monitor {
    /// Runs until SIGTERM or SIGINT. SIGHUP reads `config_path` again.
    pub async fn run(mut self, config_path: &Path) -> Result<()> {
        let mut hangup = signal(SignalKind::hangup())?;
        let mut stop =
            StopSignals { terminate: signal(SignalKind::terminate())?, interrupt: signal(SignalKind::interrupt())? };
        let mut dashboard = Dashboard::start(self.served(), self.tools.clock.clone()).await?;
        let trouble = Arc::new(OwnTrouble::new(Some(&self.lock), &self.written.database));
        let mut files = OpenFiles::of(&self.written.database);
        let mut tasks = schedule::start(&self.tools, &self.sites, &trouble);
        let mut checks = tokio::time::interval(CHECK_EVERY);
        let mut next_change = Instant::now();
        tell_systemd(NotifyState::Ready);
        loop {
            let sources_changed = async {
                sleep_until(next_change).await;
                self.tools.sources_changed.notified().await;
            };
            let (config, if_refused) = tokio::select! {
                () = stop.next() => break,
                _ = checks.tick() => {
                    tell_systemd(NotifyState::Watchdog);
                    if let Some(displacement) = files.check(self.tools.clock.now()) {
                        self.stop_tasks(&mut tasks).await;
                        self = self.recovered(&files, &displacement, &trouble).await?;
                        files = OpenFiles::of(&self.written.database);
                        dashboard.show(self.served());
                        tasks = schedule::start(&self.tools, &self.sites, &trouble);
                    }
                    continue;
                }
                // Better to be restarted than to go on with a site unwatched.
                Some(ended) = tasks.join_next() => return ended.context("a part of the daemon has stopped; start it again"),
                _ = hangup.recv() => {
                    let Ok(Some(config)) = self.reread(config_path).context(NOT_RELOADED).inspect_err(log) else { continue };
                    (config, NOT_RELOADED)
                }
                () = sources_changed => {
                    next_change = Instant::now() + GATHER_CHANGES.min(self.tools.shortest_interval() * 5);
                    (self.written.clone(), "the found sources cannot be taken in")
                }
            };
            // Rounds go on meanwhile. A mail server may take its whole timeout.
            let _paused = tokio::select! {
                paused = self.tools.sending.pause() => paused,
                never = keep_watchdog(&mut checks) => match never {},
                () = stop.next() => break,
            };
            if let Ok(next) = self.switched(config, &mut dashboard).await.context(if_refused).inspect_err(log) {
                tasks.shutdown().await;
                self = next;
                dashboard.show(self.served());
                tasks = schedule::start(&self.tools, &self.sites, &trouble);
            }
        }
        tell_systemd(NotifyState::Stopping);
        tracing::info!("stopping");
        self.stop_tasks(&mut tasks).await;
        let checkpoint = self.tools.store.with(|store| store.checkpoint());
        let _ = timeout(Duration::from_secs(2), checkpoint).await;
        Ok(())
    }

    fn served(&self) -> Served {
        let (config, fetcher, clock) = (self.written.clone(), self.tools.fetcher.clone(), self.tools.clock.clone());
        Rechecker { config, fetcher, clock }.served()
    }

    async fn stop_tasks(&self, tasks: &mut JoinSet<()>) {
        let _paused = timeout(LAST_MESSAGE, self.tools.sending.pause()).await;
        tasks.shutdown().await;
    }

    /// Absent when the file is as it was.
    fn reread(&self, path: &Path) -> Result<Option<Arc<Config>>> {
        let config = Config::load(path)?;
        ensure!(config.database == self.written.database, "`database` has changed, which needs a restart");
        if config.fingerprint == self.written.fingerprint {
            tracing::info!("the config has not changed");
            return Ok(None);
        }
        Ok(Some(Arc::new(config)))
    }

    /// The monitor under `config`. After an error, all is as it was.
    async fn switched(&self, config: Arc<Config>, dashboard: &mut Dashboard) -> Result<Self> {
        dashboard.switch(config.web.as_ref()).await?;
        let next = self.rebuilt(config);
        if next.is_err() {
            dashboard.switch(self.written.web.as_ref()).await.unwrap_or_else(|error| log(&error));
        }
        next
    }

    fn rebuilt(&self, config: Arc<Config>) -> Result<Self> {
        // The fetcher holds each host's rate limit.
        let fetcher = (config.http == self.written.http).then(|| self.tools.fetcher.clone());
        block_in_place(|| {
            Self::assemble(self.lock.clone(), self.tools.store.clone(), config, self.tools.clock.clone(), fetcher)
        })
    }

    async fn recovered(&self, files: &OpenFiles, displacement: &Displacement, trouble: &OwnTrouble) -> Result<Self> {
        let (config, now) = (&self.written, self.tools.clock.now());
        let recovered = block_in_place(|| files.recover(&self.tools.store, displacement))
            .and_then(|()| self.rebuilt(config.clone()))
            .context("the database was deleted or replaced while newsmon was running");
        match &recovered {
            Ok(_) => trouble::tell_displacement(config, displacement, now).await,
            Err(error) => trouble.tell(config, error, now).await,
        }
        // The lock's file may have gone too. If it has not, we hold it already.
        let lock = Lock::take(&config.database).map_or_else(|_| self.lock.clone(), Arc::new);
        Ok(Self { lock, ..recovered? })
    }
}

async fn keep_watchdog(checks: &mut Interval) -> Infallible {
    loop {
        checks.tick().await;
        tell_systemd(NotifyState::Watchdog);
    }
}

/// Does nothing outside systemd.
fn tell_systemd(state: NotifyState) {
    if let Err(error) = sd_notify::notify(&[state]) {
        tracing::warn!("cannot notify systemd: {error}");
    }
}
