//! Working through the outbox: each destination in order, and none waiting for another.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use anyhow::Result;
use futures_util::StreamExt;
use futures_util::stream::FuturesUnordered;

use super::backlog::{self, Summarise};
use super::lane::{Lane, LaneRun};
use super::routes;
use crate::alerts::store::outbox::{Delivery, DeliveryState, DeliveryTrouble};
use crate::config::Config;
use crate::core::{Span, Time};
use crate::sending::Sending;
use crate::store::{SharedStore, Store};

const FIRST_PAUSE: Span = Span::seconds(5);
const LONGEST_PAUSE: Span = Span::minutes(10);
/// How often new letters are loaded for while a slow destination is being served.
const LOOK_AGAIN: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Attempt {
    /// Everything that waits, but for a service that has asked to be left alone.
    All,
    /// Only destinations whose pause after a failure is over.
    Due,
}

/// One delivery attempt. A destination that fails keeps its queue, and is no error here.
pub async fn deliver(
    store: &SharedStore,
    config: &Config,
    sending: &Sending,
    attempt: Attempt,
    summarise: Summarise,
    now: Time,
) -> Result<()> {
    let is_idle = |store: &Store| Ok(store.deliveries()?.is_empty() && store.delivery_troubles()?.is_empty());
    if store.with(is_idle).await? {
        return Ok(());
    }
    let routes = routes::Routes::of(config);
    let resting = move |store: &Store| {
        routes.apply(store)?;
        let (deliveries, troubles) = (store.deliveries()?, store.delivery_troubles()?.into_iter());
        let rests = |trouble: &DeliveryTrouble| {
            is_left_alone(trouble, now)
                || (attempt == Attempt::Due && is_paused(trouble, now) && !has_other_content(trouble, &deliveries))
        };
        Ok(troubles.filter(rests).map(|trouble| trouble.destination).collect())
    };
    let mut resting: BTreeSet<_> = store.with(resting).await?;
    backlog::shorten(store, config, resting.clone(), summarise, now).await?;
    let began = Instant::now();
    let (mut busy, mut running) = (BTreeSet::new(), FuturesUnordered::new());
    let mut outcome = Ok(());
    loop {
        // After an error nothing new is begun, but no mail is cut off halfway.
        let loaded = if outcome.is_ok() { store.with(Store::deliveries).await } else { Ok(Vec::new()) };
        let deliveries = loaded.unwrap_or_else(|error| {
            outcome = Err(error);
            Vec::new()
        });
        for delivery in &deliveries {
            let ready = delivery.state == DeliveryState::Waiting && !resting.contains(&delivery.destination);
            if let Some(lane) =
                Lane::of(&delivery.destination, config).filter(|lane| ready && busy.insert(lane.clone()))
            {
                let run = LaneRun::new(store, config, sending, lane, resting.clone(), now, began);
                running.push(run.through(deliveries.clone()));
            }
        }
        match tokio::time::timeout(LOOK_AGAIN, running.next()).await {
            Ok(None) => return outcome,
            Ok(Some((run, ended))) => {
                busy.remove(&run.lane);
                resting.extend(run.unfinished());
                outcome = outcome.and(ended);
            }
            Err(_) => {}
        }
    }
}

/// A clock that was set back ends the pause, or it could last for days.
fn is_paused(trouble: &DeliveryTrouble, now: Time) -> bool {
    let Some(doublings) = trouble.failures.checked_sub(1) else { return false };
    let pause = (FIRST_PAUSE * (1 << doublings.min(16))).min(LONGEST_PAUSE);
    (trouble.at..trouble.at + pause).contains(&now)
}

fn is_left_alone(trouble: &DeliveryTrouble, now: Time) -> bool {
    trouble.not_before.is_some_and(|end| (trouble.at..end).contains(&now))
}

/// The destination works but turned a letter down, which is no reason for a new one to wait.
fn has_other_content(trouble: &DeliveryTrouble, deliveries: &[Delivery]) -> bool {
    let waiting =
        deliveries.iter().filter(|one| one.destination == trouble.destination && one.state == DeliveryState::Waiting);
    let refusals: Vec<_> = waiting.map(|one| one.refusal.as_ref()).collect();
    refusals.contains(&Some(&trouble.error)) && refusals.contains(&None)
}
