//! How often, and how many at once, each host is asked.
//!
//! A request holds its place in a lane only briefly, so one that hangs soon lets the next start.
//! URLs that timed out last time queue in a lane of their own, behind no healthy one.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use rustc_hash::{FxHashMap, FxHashSet};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::Instant;
use url::{Origin, Url};
use xxhash_rust::xxh3::xxh3_64;

use crate::core::{FetchError, Step};

pub const LANE_WIDTH: usize = 8;
const LEAST_PATIENCE: Duration = Duration::from_millis(50);
/// Past these sizes, what is idle is forgotten.
const MAX_HOSTS: usize = 20_000;
const MAX_HANGING: usize = 20_000;

pub struct HostLimits {
    spacing: Option<Duration>,
    hosts: Mutex<FxHashMap<Origin, Arc<HostQueue>>>,
}

struct HostQueue {
    usual_lane: Arc<Semaphore>,
    hanging_lane: Arc<Semaphore>,
    next_start: Mutex<Instant>,
    hanging: Mutex<FxHashSet<u64>>,
}

/// Leave to start a request now.
pub struct RequestPermit {
    host: Arc<HostQueue>,
    url: u64,
    place: Option<OwnedSemaphorePermit>,
    patience: Duration,
}

/// The time between two requests to one host. A `rate` of 0 has none.
pub fn spacing(rate: f64) -> Option<Duration> {
    Duration::try_from_secs_f64(1.0 / rate).ok()
}

impl HostLimits {
    pub fn new(rate: f64) -> Self {
        Self { spacing: spacing(rate), hosts: Mutex::default() }
    }

    pub async fn turn(&self, url: &Url) -> RequestPermit {
        let host = self.host(url);
        let url = xxh3_64(url.as_str().as_bytes());
        let lane = if lock(&host.hanging).contains(&url) { &host.hanging_lane } else { &host.usual_lane };
        let place = lane.clone().acquire_owned().await.ok();
        if let Some(spacing) = self.spacing {
            let start = {
                let mut next = lock(&host.next_start);
                let start = Instant::now().max(*next);
                *next = start + spacing;
                start
            };
            tokio::time::sleep_until(start).await;
        }
        // The longest hold at which a lane full of hanging requests still keeps up with the rate.
        let patience = (self.spacing.unwrap_or_default() * LANE_WIDTH as u32).max(LEAST_PATIENCE);
        RequestPermit { host, url, place, patience }
    }

    fn host(&self, url: &Url) -> Arc<HostQueue> {
        let mut hosts = lock(&self.hosts);
        if hosts.len() > MAX_HOSTS {
            hosts.retain(|_, host| Arc::strong_count(host) > 1);
        }
        let lane = || Arc::new(Semaphore::new(LANE_WIDTH));
        let fresh = || HostQueue {
            usual_lane: lane(),
            hanging_lane: lane(),
            next_start: Mutex::new(Instant::now()),
            hanging: Mutex::default(),
        };
        hosts.entry(url.origin()).or_insert_with(|| Arc::new(fresh())).clone()
    }
}

impl RequestPermit {
    pub async fn run<T>(self, request: impl Future<Output = Result<T, FetchError>>) -> Result<T, FetchError> {
        let mut request = std::pin::pin!(request);
        let prompt = tokio::time::timeout(self.patience, &mut request).await;
        drop(self.place);
        let outcome = match prompt {
            Ok(outcome) => outcome,
            Err(_) => request.await,
        };
        let mut hanging = lock(&self.host.hanging);
        if hanging.len() > MAX_HANGING {
            hanging.clear();
        }
        match &outcome {
            Err(error) if error.step == Step::Timeout => hanging.insert(self.url),
            _ => hanging.remove(&self.url),
        };
        outcome
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
