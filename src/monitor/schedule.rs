//! The daemon's tasks. They run on the monotonic clock, so a change of the system's time skips no round.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use anyhow::Result;
use tokio::sync::watch;
use tokio::task::JoinSet;
use tokio::time::{Instant, MissedTickBehavior, sleep, sleep_until};

use super::round::Rounds;
use super::site::Watch;
use super::tools::Tools;
use super::trouble::OwnTrouble;
use crate::alerts::delivery::{self, Attempt};
use crate::alerts::evidence::Evidence;
use crate::core::plain::clean;
use crate::core::{Span, Time};
use crate::job::SideJob;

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

/// When a site's last round was recorded.
type LastRound = watch::Receiver<Option<Time>>;
type SharedProgress = Arc<Mutex<Progress>>;

pub fn start(tools: &Arc<Tools>, sites: &[Arc<Watch>], trouble: &Arc<OwnTrouble>) -> JoinSet<()> {
    let (mut tasks, progress, count) = (JoinSet::new(), SharedProgress::default(), sites.len() as u32);
    let sources: usize = sites.iter().map(|watch| watch.sources.len()).sum();
    tracing::info!("watching {sources} source(s) of {count} site(s); `newsmon status` shows what is found");
    for warning in crate::cms::words::hook_warnings(&tools.config, crate::core::Language::En) {
        tracing::warn!("{}", clean(&warning));
    }
    let mut latest = Vec::new();
    for (number, watch) in (0..).zip(sites) {
        let turn = watch.site().interval.std() / count * number;
        let (ended, last_round) = watch::channel(None);
        latest.push((last_round, watch.site().interval));
        for job in watch.jobs() {
            tasks.spawn(keep_job(watch.clone(), job.clone(), ended.subscribe()));
        }
        tasks.spawn(keep_rounds(watch.clone(), turn.min(FIRST_ROUNDS * number), turn, progress.clone(), ended));
    }
    tasks.spawn(keep_delivering(tools.clone(), latest));
    tasks.spawn(keep_house(tools.clone(), progress, trouble.clone()));
    tasks
}

/// Sites' rounds are spread over the interval: after the `first`, this one's come at its `turn`.
async fn keep_rounds(
    watch: Arc<Watch>,
    first: Duration,
    turn: Duration,
    progress: SharedProgress,
    ended: watch::Sender<Option<Time>>,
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
            while !rounds.is_idle() {
                let all_in =
                    rounds.wait(next.saturating_duration_since(Instant::now()).saturating_sub(interval / 20)).await;
                if rounds.has_answers() {
                    rounds.finish().await?;
                }
                if !all_in || Instant::now() >= next {
                    break;
                }
            }
            anyhow::Ok(())
        };
        let outcome = round.await;
        // Side jobs could not record their work either, and would repeat it at every round.
        if outcome.is_ok() {
            ended.send_replace(Some(watch.tools.clock.now()));
        }
        note(outcome);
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
async fn keep_job(watch: Arc<Watch>, job: Arc<dyn SideJob<Evidence>>, mut round_ended: LastRound) {
    while round_ended.changed().await.is_ok() {
        watch.offer_turn(&*job).await.unwrap_or_else(|error| log(&watch.tools.explain(error)));
    }
}

/// `latest` has each site's last round and its interval.
async fn keep_delivering(tools: Arc<Tools>, latest: Vec<(LastRound, Span)>) {
    // Whatever an earlier run left waiting is tried at once.
    let mut attempt = Attempt::All;
    loop {
        // After downtime, a digest that did not wait for the rounds would say that nothing polls.
        let now = tools.clock.now();
        let is_current = |(round, interval): &(LastRound, Span)| {
            round.borrow().is_some_and(|at| now - at <= *interval * 2 + PATIENCE.into())
        };
        let digest = if latest.iter().all(is_current) { tools.post_digest().await } else { Ok(()) };
        if let Err(error) = digest.and(tools.deliver(attempt).await) {
            log(&error);
            sleep(DELIVER_EVERY * 30).await;
        }
        attempt = Attempt::Due;
        sleep(DELIVER_EVERY).await;
    }
}

/// The heartbeat while rounds are being recorded, a mail while they are not, and upkeep.
async fn keep_house(tools: Arc<Tools>, progress: SharedProgress, trouble: Arc<OwnTrouble>) {
    let shortest = tools.shortest_interval();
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
            let _sending = tools.sending.begin().await;
            trouble.tell(&tools.config, &error, tools.clock.now()).await;
        } else if recorded {
            // A nearly full disk takes some rounds and refuses others.
            if failed.is_none_or(|at| at.elapsed() > shortest * 2) {
                let sending = tools.sending.begin().await;
                trouble.tell_recovery(&tools.config, tools.clock.now()).await;
                drop(sending);
                delivery::heartbeat(&tools.store, &tools.config, tools.clock.now()).await;
            }
            if tidied.elapsed() > TIDY_EVERY {
                tidied = Instant::now();
                tools.tidy().await.unwrap_or_else(|error| log(&error));
            }
        }
    }
}

pub fn log(error: &anyhow::Error) {
    tracing::error!("{}", clean(&format!("{error:#}")));
}
