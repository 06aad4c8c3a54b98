//! One lane's way through its letters, and what each answer means for the queue.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Instant;

use anyhow::Result;

use super::refusal::{Outcomes, Refusal};
use super::{mail, routes, webhook};
use crate::alerts::letter::Destination;
use crate::alerts::store::outbox::{Delivery, DeliveryState, DeliveryTrouble, Serial};
use crate::config::Config;
use crate::core::{Span, Time};
use crate::sending::Sending;
use crate::store::{SharedStore, Store};

/// After this many letters were turned down in one attempt, only those that never were are offered.
/// A few are offered again to see whether the fault is mended; all would hammer the server.
const MOST_OFFERED_AGAIN: usize = 3;

/// Destinations that are served together. Recipients share a lane, since one mail goes to them all.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Lane {
    Mail,
    Folder,
    Webhook(usize),
}

impl Lane {
    pub fn of(destination: &Destination, config: &Config) -> Option<Self> {
        match destination {
            Destination::Recipient(_) => Some(Self::Mail),
            Destination::Folder => Some(Self::Folder),
            _ => config.webhooks.iter().position(|hook| routes::webhook(hook) == *destination).map(Self::Webhook),
        }
    }
}

pub struct LaneRun<'a> {
    store: &'a SharedStore,
    config: &'a Config,
    sending: &'a Sending,
    now: Time,
    /// When it was `now`.
    began: Instant,
    pub lane: Lane,
    /// Destinations that get nothing more in this attempt, which keeps their letters in order.
    resting: BTreeSet<Destination>,
    turned_down: BTreeMap<Destination, Vec<(Serial, String)>>,
    /// Once the server has failed, the lane's other destinations are spared the same wait.
    down: Option<Refusal>,
}

/// What is written down about one destination after a try.
enum LaneRecord {
    Taken(Serial),
    Skipped(Serial, String),
    TurnedDown(Serial, String),
    Failed { error: String, not_before: Option<Time> },
}

impl<'a> LaneRun<'a> {
    pub fn new(
        store: &'a SharedStore,
        config: &'a Config,
        sending: &'a Sending,
        lane: Lane,
        resting: BTreeSet<Destination>,
        now: Time,
        began: Instant,
    ) -> Self {
        Self { store, config, sending, now, began, lane, resting, turned_down: BTreeMap::new(), down: None }
    }

    /// The destinations that still have letters waiting.
    pub fn unfinished(self) -> impl Iterator<Item = Destination> {
        self.resting.into_iter().chain(self.turned_down.into_keys())
    }

    pub async fn through(mut self, deliveries: Vec<Delivery>) -> (Self, Result<()>) {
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
        let mut to = Vec::new();
        for one in
            ours.iter().filter(|one| one.state == DeliveryState::Waiting && !self.resting.contains(&one.destination))
        {
            match (&one.refusal, self.turned_down.get_mut(&one.destination)) {
                (Some(error), Some(passed)) if passed.len() >= MOST_OFFERED_AGAIN => {
                    passed.push((serial, error.clone()))
                }
                _ => to.push(one.destination.clone()),
            }
        }
        if to.is_empty() {
            return Ok(());
        }
        let all: Vec<_> = ours.iter().map(|one| one.destination.clone()).collect();
        let _sending = self.sending.begin().await;
        let outcomes = match &self.down {
            Some(refusal) => to.into_iter().map(|destination| (destination, Err(refusal.clone()))).collect(),
            None => self.send(serial, &to, &all).await?,
        };
        let taken =
            ours.iter().any(|one| one.state == DeliveryState::Taken) || outcomes.iter().any(|(_, sent)| sent.is_ok());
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
                let hook = &self.config.webhooks[index];
                vec![(to[0].clone(), webhook::send(&self.config.http, hook, &posted.letter, self.present()).await)]
            }
        })
    }

    /// An attempt can last minutes, and a wait counts from the answer that asked for it.
    fn present(&self) -> Time {
        self.now + Span::from(self.began.elapsed())
    }

    /// A refusal may be the fault of the set-up, which someone will mend. So a letter is given up only
    /// on proof that the way works: another recipient took it, or this destination took a later one.
    fn weigh(
        &mut self,
        serial: Serial,
        destination: &Destination,
        outcome: Result<(), Refusal>,
        taken: bool,
    ) -> Vec<LaneRecord> {
        match outcome {
            Ok(()) => {
                let passed = self.turned_down.remove(destination).unwrap_or_default();
                let skipped = passed.into_iter().map(|(serial, error)| LaneRecord::Skipped(serial, error));
                std::iter::once(LaneRecord::Taken(serial)).chain(skipped).collect()
            }
            Err(Refusal::Address(error)) if taken => vec![LaneRecord::Skipped(serial, error)],
            Err(Refusal::Content(error)) => {
                let passed = self.turned_down.entry(destination.clone()).or_default();
                passed.push((serial, error.clone()));
                let failed = (passed.len() == 1).then(|| LaneRecord::Failed { error: error.clone(), not_before: None });
                std::iter::once(LaneRecord::TurnedDown(serial, error)).chain(failed).collect()
            }
            Err(refusal) => {
                self.resting.insert(destination.clone());
                self.down = matches!(refusal, Refusal::Down(_)).then(|| refusal.clone());
                let not_before = if let Refusal::Wait(_, wait) = refusal { Some(self.present() + wait) } else { None };
                vec![LaneRecord::Failed { error: refusal.to_string(), not_before }]
            }
        }
    }
}

fn record(store: &Store, entries: Vec<(Destination, LaneRecord)>, at: Time) -> Result<()> {
    let troubles = store.delivery_troubles()?;
    for (destination, entry) in entries {
        match entry {
            LaneRecord::Taken(serial) => {
                tracing::info!("delivered a message to {destination}");
                store.settle_delivery(serial, &destination, DeliveryState::Taken)?;
                store.clear_delivery_trouble(&destination)?;
            }
            LaneRecord::Skipped(serial, error) => {
                let error = format!("a message was skipped: {error}");
                tracing::warn!("{destination}: {error}");
                store.settle_delivery(serial, &destination, DeliveryState::Skipped)?;
                store.save_delivery_trouble(&DeliveryTrouble {
                    destination,
                    at,
                    failures: 0,
                    error,
                    not_before: None,
                })?;
            }
            LaneRecord::TurnedDown(serial, error) => store.save_refusal(serial, &destination, &error)?,
            LaneRecord::Failed { error, not_before } => {
                tracing::warn!("a message for {destination} stays queued: {error}");
                let before = troubles.iter().find(|trouble| trouble.destination == destination);
                let failures = before.map_or(0, |trouble| trouble.failures).saturating_add(1);
                store.save_delivery_trouble(&DeliveryTrouble { destination, at, failures, error, not_before })?;
            }
        }
    }
    Ok(())
}
