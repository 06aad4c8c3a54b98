//! Letters that wait for delivery.

use anyhow::{Context, Result};
use rusqlite::ToSql;
use rusqlite::types::{Assign, FromSql, FromSqlError, FromSqlResult, ValueRef};

use crate::alerts::letter::{Destination, Event, Posted};
use crate::core::{Span, Time};
use crate::store::Store;
use crate::store::columns::Packed;

/// How long a skipped letter is reported, if nothing clears it sooner.
const SKIP_SHOWN: Span = Span::days(7);
/// Longer than greylisting, or the restart of a mail server.
const STALLED_AFTER: Span = Span::hours(1);

#[derive(Clone, Debug, Default)]
pub struct Backlog {
    /// Letters that some destination has not yet taken.
    pub undelivered: u64,
    /// Destinations in trouble, each with its last error. No secrets.
    pub troubles: Vec<(String, String)>,
    /// Since when a notice has waited that no destination took, once that is an hour or more.
    pub stalled_since: Option<Time>,
}

/// A letter's place in the order of posting.
pub type Serial = i64;

/// One letter's way to one destination.
#[derive(Clone, Debug)]
pub struct Delivery {
    pub letter: Serial,
    pub destination: Destination,
    pub state: DeliveryState,
    /// Why the destination last turned the letter down for its content.
    pub refusal: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DeliveryState {
    Waiting,
    Taken,
    Skipped,
}

#[derive(Clone, Debug)]
pub struct DeliveryTrouble {
    pub destination: Destination,
    pub at: Time,
    /// In a row. Zero when a letter was skipped and the queue moved on.
    pub failures: u32,
    pub error: String,
    /// The service asked to be left alone until then.
    pub not_before: Option<Time>,
}

impl Store {
    pub fn backlog(&self, now: Time) -> Result<Backlog> {
        let undelivered: u32 = self.first("SELECT count(*) FROM letters", [], |row| row.get(0))?.unwrap_or(0);
        let mut troubles: Vec<(String, String)> = Vec::new();
        let current = |trouble: &DeliveryTrouble| trouble.failures > 0 || now - trouble.at < SKIP_SHOWN;
        for trouble in self.delivery_troubles()?.into_iter().filter(current) {
            // A mail server that is down is one trouble, however many wait for it.
            match troubles.iter_mut().find(|(_, error)| *error == trouble.error) {
                Some((names, _)) => *names = format!("{names}, {}", trouble.destination),
                None => troubles.push((trouble.destination.to_string(), trouble.error)),
            }
        }
        Ok(Backlog { undelivered: undelivered.into(), troubles, stalled_since: self.delivery_stalled_since(now)? })
    }

    pub fn delivery_stalled_since(&self, now: Time) -> Result<Option<Time>> {
        let sql = "SELECT since FROM untaken_notices WHERE since <= ? ORDER BY since LIMIT 1";
        self.first(sql, [now - STALLED_AFTER], |row| row.get(0))
    }

    pub fn prune_outbox(&self, now: Time) -> Result<()> {
        self.run("DELETE FROM delivery_troubles WHERE failures = 0 AND at < ?", [now - SKIP_SHOWN]).map(drop)
    }

    pub fn add_letter(&self, posted: &Posted, destinations: &[Destination]) -> Result<Serial> {
        self.run("INSERT INTO letters (content) VALUES (?)", [Packed(posted)])?;
        let serial = self.db.last_insert_rowid();
        if matches!(posted.letter.event, Event::Opened | Event::Reminder | Event::Resolved) {
            self.run("INSERT INTO untaken_notices VALUES (?1, ?1, ?2)", (serial, posted.at))?;
        }
        self.add_deliveries(serial, destinations).map(|()| serial)
    }

    fn add_deliveries(&self, letter: Serial, destinations: &[Destination]) -> Result<()> {
        let sql = "INSERT OR IGNORE INTO deliveries (letter, destination) VALUES (?, ?)";
        destinations.iter().try_for_each(|destination| self.run(sql, (letter, destination)).map(drop))
    }

    pub fn letter(&self, serial: Serial) -> Result<Posted> {
        let found = self.first("SELECT content FROM letters WHERE id = ?", [serial], |row| row.get(0))?;
        found.map(|Packed(posted)| posted).context("a letter has gone from the outbox")
    }

    /// Every delivery of every letter in the outbox, oldest letter first.
    pub fn deliveries(&self) -> Result<Vec<Delivery>> {
        self.all("SELECT letter, destination, state, refusal FROM deliveries ORDER BY letter", [], |row| {
            Ok(Delivery { letter: row.get(0)?, destination: row.get(1)?, state: row.get(2)?, refusal: row.get(3)? })
        })
    }

    /// Sends a letter to `others` in place of `gone`. Those who have it already get no second copy.
    pub fn redirect_delivery(&self, letter: Serial, gone: &Destination, others: &[Destination]) -> Result<()> {
        self.run("DELETE FROM deliveries WHERE letter = ? AND destination = ?", (letter, gone))?;
        self.add_deliveries(letter, others)?;
        self.drop_if_finished(letter)
    }

    /// Spares `destinations` a letter, since `heir` tells them what is left of it.
    pub fn replace_letter(&self, letter: Serial, destinations: &[Destination], heir: Serial) -> Result<()> {
        let sql = "INSERT OR IGNORE INTO untaken_notices SELECT ?, notice, since FROM untaken_notices WHERE letter = ?";
        self.run(sql, (heir, letter))?;
        destinations
            .iter()
            .try_for_each(|destination| self.settle_delivery(letter, destination, DeliveryState::Skipped))
    }

    pub fn save_refusal(&self, letter: Serial, to: &Destination, refusal: &str) -> Result<()> {
        let sql = "UPDATE deliveries SET refusal = ? WHERE letter = ? AND destination = ?";
        self.run(sql, (refusal, letter, to)).map(drop)
    }

    pub fn count_try(&self, letter: Serial, to: &Destination) -> Result<()> {
        self.run("UPDATE deliveries SET tries = tries + 1 WHERE letter = ? AND destination = ?", (letter, to)).map(drop)
    }

    pub fn settle_delivery(&self, letter: Serial, to: &Destination, state: DeliveryState) -> Result<()> {
        self.run("UPDATE deliveries SET state = ? WHERE letter = ? AND destination = ?", (state, letter, to))?;
        if state == DeliveryState::Taken {
            let sql =
                "DELETE FROM untaken_notices WHERE notice IN (SELECT notice FROM untaken_notices WHERE letter = ?)";
            self.run(sql, [letter])?;
        }
        self.drop_if_finished(letter)
    }

    fn drop_if_finished(&self, letter: Serial) -> Result<()> {
        if self
            .first("SELECT 1 FROM deliveries WHERE letter = ? AND state = 'waiting'", [letter], |_| Ok(()))?
            .is_none()
        {
            self.run("DELETE FROM deliveries WHERE letter = ?", [letter])?;
            self.run("DELETE FROM untaken_notices WHERE letter = ?", [letter])?;
            self.run("DELETE FROM letters WHERE id = ?", [letter])?;
        }
        Ok(())
    }

    pub fn delivery_troubles(&self) -> Result<Vec<DeliveryTrouble>> {
        self.all("SELECT destination, at, failures, error, not_before FROM delivery_troubles", [], |row| {
            Ok(DeliveryTrouble {
                destination: row.get(0)?,
                at: row.get(1)?,
                failures: row.get(2)?,
                error: row.get(3)?,
                not_before: row.get(4)?,
            })
        })
    }

    pub fn save_delivery_trouble(&self, trouble: &DeliveryTrouble) -> Result<()> {
        let DeliveryTrouble { destination, at, failures, error, not_before } = trouble;
        let sql = "REPLACE INTO delivery_troubles VALUES (?, ?, ?, ?, ?)";
        self.run(sql, (destination, at, failures, error, not_before)).map(drop)
    }

    pub fn clear_delivery_trouble(&self, destination: &Destination) -> Result<()> {
        self.run("DELETE FROM delivery_troubles WHERE destination = ?", [destination]).map(drop)
    }
}

impl ToSql for Destination {
    fn to_sql(&self, to: Assign) -> rusqlite::Result<()> {
        match self {
            Self::Recipient(address) => format!("mail {address}"),
            Self::Folder => "folder".into(),
            Self::Webhook { host, hash } => format!("webhook {hash} {host}"),
        }
        .to_sql(to)
    }
}

impl FromSql for Destination {
    fn column_result(value: ValueRef) -> FromSqlResult<Self> {
        let read = |text: &str| match text.split_once(' ') {
            Some(("mail", address)) => Some(Self::Recipient(address.into())),
            Some(("webhook", rest)) => {
                let (hash, host) = rest.split_once(' ')?;
                Some(Self::Webhook { host: host.into(), hash: hash.parse().ok()? })
            }
            _ => (text == "folder").then_some(Self::Folder),
        };
        read(value.as_str()?).ok_or(FromSqlError::InvalidType)
    }
}

const STATES: [(DeliveryState, &str); 3] =
    [(DeliveryState::Waiting, "waiting"), (DeliveryState::Taken, "taken"), (DeliveryState::Skipped, "skipped")];

impl ToSql for DeliveryState {
    fn to_sql(&self, to: Assign) -> rusqlite::Result<()> {
        STATES.iter().find(|(state, _)| state == self).map(|(_, name)| *name).to_sql(to)
    }
}

impl FromSql for DeliveryState {
    fn column_result(value: ValueRef) -> FromSqlResult<Self> {
        let text = value.as_str()?;
        STATES.iter().find(|(_, name)| *name == text).map(|(state, _)| *state).ok_or(FromSqlError::InvalidType)
    }
}
