//! The scheduler. It runs on the monotonic clock, so a change of the system's time skips no round.

use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use sd_notify::NotifyState;
use tokio::signal::unix::{SignalKind, signal};
use tokio::sync::watch;
use tokio::task::JoinSet;
use tokio::time::{Instant, MissedTickBehavior, sleep, sleep_until};

use super::round::Rounds;
use super::site::Watch;
use super::trouble::Trouble;
use super::{Monitor, Tools};
use crate::config::Config;
use crate::job::SideJob;
use crate::notify::{self, Attempt};
use crate::report::terminal::clean;
use crate::web::Server;

/// How long a round waits for slow sources, beyond what the rate limit explains.
const PATIENCE: Duration = Duration::from_secs(5);
/// The pace of the sites' first rounds, where their turn in the interval is further off.
const FIRST_ROUNDS: Duration = Duration::from_millis(100);
const ROBOTS_EVERY: Duration = Duration::from_secs(14 * 60);
const DELIVER_EVERY: Duration = Duration::from_secs(1);
const TIDY_EVERY: Duration = Duration::from_secs(600);

/// How the rounds have fared since the keeper last looked.
#[derive(Default)]
struct Progress {
    recorded: bool,
    error: Option<anyhow::Error>,
}

type SharedProgress = Arc<Mutex<Progress>>;

impl Monitor {
    /// Runs until SIGTERM or SIGINT. SIGHUP reads `config_path` again.
    pub async fn run(mut self, config_path: &Path) -> Result<()> {
        let (mut hangup, mut terminate, mut interrupt) =
            (signal(SignalKind::hangup())?, signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
        let (configs, _) = watch::channel(self.tools.config.clone());
        let mut web = self.serve(&configs).await?;
        let trouble = Arc::new(Trouble::new(Some(&self.lock), &self.tools.config.database));
        let mut tasks = self.schedule(&trouble);
        let mut watchdog = tokio::time::interval(Duration::from_secs(5));
        tell_systemd(NotifyState::Ready);
        loop {
            tokio::select! {
                _ = terminate.recv() => break,
                _ = interrupt.recv() => break,
                _ = watchdog.tick() => tell_systemd(NotifyState::Watchdog),
                // Better to be restarted than to go on with a site unwatched.
                Some(ended) = tasks.join_next() => ended.context("a part of the daemon has stopped; start it again")?,
                _ = hangup.recv() => match self.reloaded(config_path) {
                    Ok(next) => {
                        tasks.shutdown().await;
                        let same_web = next.tools.config.web == self.tools.config.web;
                        self = next;
                        configs.send_replace(self.tools.config.clone());
                        if !same_web {
                            web.shutdown().await;
                            web = self.serve(&configs).await.inspect_err(log).unwrap_or_default();
                        }
                        tasks = self.schedule(&trouble);
                    }
                    Err(error) => log(&error.context("the config was not reloaded, and the old one stays in force")),
                },
            }
        }
        tell_systemd(NotifyState::Stopping);
        tracing::info!("stopping");
        tasks.shutdown().await;
        let checkpoint = self.tools.store.with(|store| store.checkpoint());
        let _ = tokio::time::timeout(Duration::from_secs(2), checkpoint).await;
        Ok(())
    }

    fn reloaded(&self, path: &Path) -> Result<Self> {
        let config = Config::load(path)?;
        ensure!(config.database == self.tools.config.database, "`database` has changed, which needs a restart");
        tokio::task::block_in_place(|| {
            Self::assemble(self.lock.clone(), self.tools.store.clone(), Arc::new(config), self.tools.clock.clone())
        })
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

    fn schedule(&self, trouble: &Arc<Trouble>) -> JoinSet<()> {
        let (mut tasks, progress, count) = (JoinSet::new(), SharedProgress::default(), self.sites.len() as u32);
        let sources: usize = self.sites.iter().map(|watch| watch.sources.len()).sum();
        tracing::info!("watching {sources} source(s) of {count} site(s); `newsmon status` shows what is found");
        for (number, watch) in (0..).zip(&self.sites) {
            let turn = watch.site().interval.std() / count * number;
            let (ended, _) = watch::channel(());
            for job in watch.jobs() {
                tasks.spawn(keep_job(watch.clone(), job.clone(), ended.subscribe()));
            }
            tasks.spawn(keep_rounds(watch.clone(), turn.min(FIRST_ROUNDS * number), turn, progress.clone(), ended));
        }
        tasks.spawn(keep_delivering(self.tools.clone()));
        tasks.spawn(keep_house(self.tools.clone(), progress, trouble.clone()));
        tasks
    }
}

/// Sites' rounds are spread over the interval: after the `first`, this one's come at its `turn`.
async fn keep_rounds(
    watch: Arc<Watch>,
    first: Duration,
    turn: Duration,
    progress: SharedProgress,
    ended: watch::Sender<()>,
) {
    let (site, rate) = (watch.site(), watch.tools.config.http.per_host_rate);
    let interval = site.interval.std();
    let queueing = Duration::try_from_secs_f64(site.sources.len() as f64 / rate).unwrap_or_default();
    let began = Instant::now();
    let mut next = began + turn + if turn - first > interval / 20 { Duration::ZERO } else { interval };
    let mut rounds = Rounds::new(watch.clone());
    let note = |outcome: Result<()>| {
        let mut progress = progress.lock().unwrap_or_else(PoisonError::into_inner);
        match outcome {
            Ok(()) => progress.recorded = true,
            Err(error) => progress.error = Some(watch.tools.explain(error)),
        }
    };
    sleep_until(began + first).await;
    loop {
        let round = async {
            rounds.start().await?;
            let all_in = rounds.wait((PATIENCE + queueing).min(interval * 3 / 4)).await;
            if all_in || rounds.has_answers() {
                rounds.finish().await?;
            }
            // Slow answers make a round of their own, or else join the next.
            if !all_in {
                rounds.wait(next.saturating_duration_since(Instant::now()).saturating_sub(interval / 20)).await;
                if rounds.has_answers() {
                    rounds.finish().await?;
                }
            }
            anyhow::Ok(())
        };
        note(round.await);
        ended.send_replace(());
        while next > Instant::now() + ROBOTS_EVERY + PATIENCE * 6 {
            sleep(ROBOTS_EVERY).await;
            note(rounds.reread_robots(PATIENCE * 6).await);
        }
        sleep_until(next).await;
        while next <= Instant::now() {
            next += interval;
        }
    }
}

/// A turn after each round. Rounds that end during a turn earn one more, not one each.
async fn keep_job(watch: Arc<Watch>, job: Arc<dyn SideJob>, mut round_ended: watch::Receiver<()>) {
    while round_ended.changed().await.is_ok() {
        watch.offer_turn(&*job).await.unwrap_or_else(|error| log(&watch.tools.explain(error)));
    }
}

async fn keep_delivering(tools: Arc<Tools>) {
    // Whatever an earlier run left waiting is tried at once.
    let mut attempt = Attempt::All;
    loop {
        if let Err(error) = tools.deliver(attempt).await {
            log(&error);
            sleep(DELIVER_EVERY * 30).await;
        }
        attempt = Attempt::Due;
        sleep(DELIVER_EVERY).await;
    }
}

/// The heartbeat while rounds are being recorded, a mail while they are not, and upkeep.
async fn keep_house(tools: Arc<Tools>, progress: SharedProgress, trouble: Arc<Trouble>) {
    let shortest = tools.config.sites.iter().map(|site| site.interval.std()).min().unwrap_or(TIDY_EVERY);
    let period = shortest.min(Duration::from_secs(60));
    let mut ticks = tokio::time::interval_at(Instant::now() + period.min(PATIENCE * 2), period);
    ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
    let (mut tidied, mut failed) = (Instant::now(), None);
    loop {
        ticks.tick().await;
        let Progress { recorded, error } =
            std::mem::take(&mut *progress.lock().unwrap_or_else(PoisonError::into_inner));
        if let Some(error) = error {
            failed = Some(Instant::now());
            log(&anyhow::anyhow!("polls cannot be recorded, and will be tried again: {error:#}"));
            trouble.tell(&tools.config, &error, tools.clock.now()).await;
        } else if recorded {
            // A nearly full disk takes some rounds and refuses others.
            if failed.is_none_or(|at| at.elapsed() > shortest * 2) {
                trouble.tell_recovery(&tools.config, tools.clock.now()).await;
                notify::heartbeat(&tools.config).await;
            }
            if tidied.elapsed() > TIDY_EVERY {
                tidied = Instant::now();
                tools.tidy().await.unwrap_or_else(|error| log(&error));
            }
        }
    }
}

fn log(error: &anyhow::Error) {
    tracing::error!("{}", clean(&format!("{error:#}")));
}

/// Does nothing outside systemd.
fn tell_systemd(state: NotifyState) {
    if let Err(error) = sd_notify::notify(&[state]) {
        tracing::warn!("cannot notify systemd: {error}");
    }
}
