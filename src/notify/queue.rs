//! Working through the outbox: each destination in order, and none waiting for another.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use anyhow::Result;
use futures_util::StreamExt;
use futures_util::stream::FuturesUnordered;

use super::{Outcomes, Refusal, mail, routes, webhook};
use crate::config::Config;
use crate::model::letter::Destination;
use crate::model::{Span, Time};
use crate::store::outbox::{Delivery, Serial, State, Trouble};
use crate::store::{SharedStore, Store};

const FIRST_PAUSE: Span = Span::seconds(5);
const LONGEST_PAUSE: Span = Span::minutes(10);
/// How often new letters are looked for while a slow destination is being served.
const LOOK_AGAIN: Duration = Duration::from_secs(1);
/// How many turned-down letters in a row are passed over to see whether a later one is taken.
const MOST_PASSED_OVER: usize = 10;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Attempt {
    /// Everything that waits.
    All,
    /// Only destinations whose pause after a failure is over.
    Due,
}

/// Destinations that are served together. Recipients share a lane, since one mail goes to them all.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Lane {
    Mail,
    Folder,
    Webhook(usize),
}

impl Lane {
    fn of(destination: &Destination, config: &Config) -> Option<Self> {
        match destination {
            Destination::Recipient(_) => Some(Self::Mail),
            Destination::Folder => Some(Self::Folder),
            _ => config.webhooks.iter().position(|hook| routes::webhook(hook) == *destination).map(Self::Webhook),
        }
    }
}

/// One delivery attempt. A destination that fails keeps its queue, and is no error here.
pub async fn deliver(store: &SharedStore, config: &Config, attempt: Attempt, now: Time) -> Result<()> {
    let is_idle = |store: &Store| Ok(store.deliveries()?.is_empty() && store.delivery_troubles()?.is_empty());
    if store.with(is_idle).await? {
        return Ok(());
    }
    let routes = routes::Routes::of(config);
    let troubles = store.with(move |store| routes.apply(store).and(store.delivery_troubles())).await?;
    let paused = troubles.into_iter().filter(|trouble| attempt == Attempt::Due && is_paused(trouble, now));
    let mut resting: BTreeSet<_> = paused.map(|trouble| trouble.destination).collect();
    let (mut busy, mut running) = (BTreeSet::new(), FuturesUnordered::new());
    let mut outcome = Ok(());
    loop {
        // After an error nothing new is begun, but no mail is cut off halfway.
        let looked = if outcome.is_ok() { store.with(Store::deliveries).await } else { Ok(Vec::new()) };
        let deliveries = looked.unwrap_or_else(|error| {
            outcome = Err(error);
            Vec::new()
        });
        for delivery in &deliveries {
            let ready = delivery.state == State::Waiting && !resting.contains(&delivery.destination);
            if let Some(lane) =
                Lane::of(&delivery.destination, config).filter(|lane| ready && busy.insert(lane.clone()))
            {
                let run = Run {
                    store,
                    config,
                    now,
                    lane,
                    resting: resting.clone(),
                    turned_down: BTreeMap::new(),
                    down: None,
                };
                running.push(run.through(deliveries.clone()));
            }
        }
        match tokio::time::timeout(LOOK_AGAIN, running.next()).await {
            Ok(None) => return outcome,
            Ok(Some((run, ended))) => {
                busy.remove(&run.lane);
                resting.extend(run.resting.into_iter().chain(run.turned_down.into_keys()));
                outcome = outcome.and(ended);
            }
            Err(_) => {}
        }
    }
}

/// A clock that was set back ends the pause, or it could last for days.
fn is_paused(trouble: &Trouble, now: Time) -> bool {
    let Some(doublings) = trouble.failures.checked_sub(1) else { return false };
    let pause = (FIRST_PAUSE * (1 << doublings.min(16))).min(LONGEST_PAUSE);
    (trouble.at..trouble.at + pause).contains(&now)
}

/// One lane's way through its letters.
struct Run<'a> {
    store: &'a SharedStore,
    config: &'a Config,
    now: Time,
    lane: Lane,
    /// Destinations that get nothing more in this attempt, which keeps their letters in order.
    resting: BTreeSet<Destination>,
    turned_down: BTreeMap<Destination, Vec<(Serial, String)>>,
    /// Once the server has failed, the lane's other destinations are spared the same wait.
    down: Option<Refusal>,
}

/// What is written down about one destination after a try.
enum Entry {
    Taken(Serial),
    Skipped(Serial, String),
    Failed(String),
}

impl Run<'_> {
    async fn through(mut self, deliveries: Vec<Delivery>) -> (Self, Result<()>) {
        let letters: Vec<_> = deliveries.chunk_by(|a, b| a.letter == b.letter).collect();
        for letter in letters {
            if let Err(error) = self.serve(letter).await {
                return (self, Err(error));
            }
        }
        (self, Ok(()))
    }

    async fn serve(&mut self, letter: &[Delivery]) -> Result<()> {
        let serial = letter[0].letter;
        let ours: Vec<_> =
            letter.iter().filter(|one| Lane::of(&one.destination, self.config).as_ref() == Some(&self.lane)).collect();
        let ready = ours.iter().filter(|one| one.state == State::Waiting && !self.resting.contains(&one.destination));
        let to: Vec<_> = ready.map(|one| one.destination.clone()).collect();
        if to.is_empty() {
            return Ok(());
        }
        let all: Vec<_> = ours.iter().map(|one| one.destination.clone()).collect();
        let outcomes = match &self.down {
            Some(refusal) => to.into_iter().map(|destination| (destination, Err(refusal.clone()))).collect(),
            None => self.send(serial, &to, &all).await?,
        };
        let taken = ours.iter().any(|one| one.state == State::Taken) || outcomes.iter().any(|(_, sent)| sent.is_ok());
        let mut entries = Vec::new();
        for (destination, outcome) in outcomes {
            entries
                .extend(self.weigh(serial, &destination, outcome, taken).into_iter().map(|e| (destination.clone(), e)));
        }
        let now = self.now;
        self.store.with(move |store| store.write(|| record(store, entries, now))).await
    }

    async fn send(&self, serial: Serial, to: &[Destination], all: &[Destination]) -> Result<Outcomes> {
        // Writing first proves that the outcome can be recorded. Otherwise a full disk would have the
        // same mail sent at every attempt.
        let tried = to.to_vec();
        let begin = move |store: &Store| {
            store.write(|| tried.iter().try_for_each(|destination| store.count_try(serial, destination)))?;
            store.letter(serial)
        };
        let posted = self.store.with(begin).await?;
        Ok(match self.lane {
            Lane::Mail | Lane::Folder => mail::send(self.config, &posted, serial, to, all).await,
            Lane::Webhook(index) => {
                vec![(to[0].clone(), webhook::send(self.config, &self.config.webhooks[index], &posted.letter).await)]
            }
        })
    }

    /// A refusal may be the fault of the set-up, which someone will mend. So a letter is given up only
    /// on proof that the way works: another recipient took it, or this destination took a later one.
    fn weigh(
        &mut self,
        serial: Serial,
        destination: &Destination,
        outcome: Result<(), Refusal>,
        taken: bool,
    ) -> Vec<Entry> {
        match outcome {
            Ok(()) => {
                let passed = self.turned_down.remove(destination).unwrap_or_default();
                let skipped = passed.into_iter().map(|(serial, error)| Entry::Skipped(serial, error));
                std::iter::once(Entry::Taken(serial)).chain(skipped).collect()
            }
            Err(Refusal::Address(error)) if taken => vec![Entry::Skipped(serial, error)],
            Err(Refusal::Content(error)) => {
                let passed = self.turned_down.entry(destination.clone()).or_default();
                passed.push((serial, error.clone()));
                if passed.len() == MOST_PASSED_OVER {
                    self.resting.insert(destination.clone());
                }
                if passed.len() == 1 { vec![Entry::Failed(error)] } else { Vec::new() }
            }
            Err(refusal) => {
                self.resting.insert(destination.clone());
                self.down = matches!(refusal, Refusal::Down(_)).then(|| refusal.clone());
                vec![Entry::Failed(refusal.to_string())]
            }
        }
    }
}

fn record(store: &Store, entries: Vec<(Destination, Entry)>, at: Time) -> Result<()> {
    let troubles = store.delivery_troubles()?;
    for (destination, entry) in entries {
        match entry {
            Entry::Taken(serial) => {
                tracing::info!("delivered a message to {destination}");
                store.settle_delivery(serial, &destination, State::Taken)?;
                store.clear_delivery_trouble(&destination)?;
            }
            Entry::Skipped(serial, error) => {
                let error = format!("a message was skipped: {error}");
                tracing::warn!("{destination}: {error}");
                store.settle_delivery(serial, &destination, State::Skipped)?;
                store.save_delivery_trouble(&Trouble { destination, at, failures: 0, error })?;
            }
            Entry::Failed(error) => {
                tracing::warn!("a message for {destination} stays queued: {error}");
                let before = troubles.iter().find(|trouble| trouble.destination == destination);
                let failures = before.map_or(0, |trouble| trouble.failures).saturating_add(1);
                store.save_delivery_trouble(&Trouble { destination, at, failures, error })?;
            }
        }
    }
    Ok(())
}
