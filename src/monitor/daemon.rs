//! The daemon's life: signals, reloads, and a database that is taken from under it.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use sd_notify::NotifyState;
use tokio::signal::unix::{SignalKind, signal};
use tokio::sync::watch;
use tokio::task::{JoinSet, block_in_place};
use tokio::time::{Instant, sleep_until};

use super::Monitor;
use super::lock::Lock;
use super::schedule::{self, log};
use super::trouble::{self, Trouble};
use crate::config::Config;
use crate::store::displaced::{Displacement, OpenFiles};
use crate::web::Server;

/// For systemd's watchdog, and for the look at the database's files.
const CHECK_EVERY: Duration = Duration::from_secs(1);
/// Taking in found sources starts every site's rounds afresh, so the sites' changes are gathered.
const GATHER_CHANGES: Duration = Duration::from_secs(600);

impl Monitor {
    /// Runs until SIGTERM or SIGINT. SIGHUP reads `config_path` again.
    pub async fn run(mut self, config_path: &Path) -> Result<()> {
        let (mut hangup, mut terminate, mut interrupt) =
            (signal(SignalKind::hangup())?, signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
        let (configs, _) = watch::channel(self.written.clone());
        let mut web = self.serve(&configs).await?;
        let trouble = Arc::new(Trouble::new(Some(&self.lock), &self.written.database));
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
            let next = tokio::select! {
                _ = terminate.recv() => break,
                _ = interrupt.recv() => break,
                _ = checks.tick() => {
                    tell_systemd(NotifyState::Watchdog);
                    let Some(displacement) = files.check(self.tools.clock.now()) else { continue };
                    tasks.shutdown().await;
                    let next = self.recovered(&files, &displacement, &trouble).await?;
                    files = OpenFiles::of(&self.written.database);
                    Ok(Some(next))
                }
                // Better to be restarted than to go on with a site unwatched.
                Some(ended) = tasks.join_next() => return ended.context("a part of the daemon has stopped; start it again"),
                _ = hangup.recv() => self.reloaded(config_path).context("the config was not reloaded, and the old one stays in force"),
                () = sources_changed => {
                    next_change = Instant::now() + GATHER_CHANGES.min(self.tools.shortest_interval() * 5);
                    self.rebuilt(self.written.clone()).map(Some).context("the found sources cannot be taken in")
                }
            };
            let Ok(Some(next)) = next.inspect_err(log) else { continue };
            tasks.shutdown().await;
            let same_web = next.written.web == self.written.web;
            self = next;
            configs.send_replace(self.written.clone());
            if !same_web {
                web.shutdown().await;
                web = self.serve(&configs).await.inspect_err(log).unwrap_or_default();
            }
            tasks = schedule::start(&self.tools, &self.sites, &trouble);
        }
        tell_systemd(NotifyState::Stopping);
        tracing::info!("stopping");
        tasks.shutdown().await;
        let checkpoint = self.tools.store.with(|store| store.checkpoint());
        let _ = tokio::time::timeout(Duration::from_secs(2), checkpoint).await;
        Ok(())
    }

    /// Absent when the file is as it was.
    fn reloaded(&self, path: &Path) -> Result<Option<Self>> {
        let config = Config::load(path)?;
        ensure!(config.database == self.written.database, "`database` has changed, which needs a restart");
        if config.fingerprint == self.written.fingerprint {
            tracing::info!("the config has not changed");
            return Ok(None);
        }
        self.rebuilt(Arc::new(config)).map(Some)
    }

    fn rebuilt(&self, config: Arc<Config>) -> Result<Self> {
        // The fetcher holds each host's rate limit.
        let fetcher = (config.http == self.written.http).then(|| self.tools.fetcher.clone());
        block_in_place(|| {
            Self::assemble(self.lock.clone(), self.tools.store.clone(), config, self.tools.clock.clone(), fetcher)
        })
    }

    async fn recovered(&self, files: &OpenFiles, displacement: &Displacement, trouble: &Trouble) -> Result<Self> {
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

    async fn serve(&self, configs: &watch::Sender<Arc<Config>>) -> Result<JoinSet<()>> {
        let mut task = JoinSet::new();
        if let Some(web) = &self.tools.config.web {
            let server = Server::bind(web).await?;
            tracing::info!("the dashboard is at http://{}/", server.address()?);
            let serving = server.serve(configs.subscribe(), self.tools.clock.clone());
            task.spawn(async move { serving.await.unwrap_or_else(|error| log(&error)) });
        }
        Ok(task)
    }
}

/// Does nothing outside systemd.
fn tell_systemd(state: NotifyState) {
    if let Err(error) = sd_notify::notify(&[state]) {
        tracing::warn!("cannot notify systemd: {error}");
    }
}
