//! Delivery by SMTP, webhook or folder.

use crate::config::Config;
use crate::model::Time;
use crate::model::letter::{Letter, MessageId};
use crate::store::{SharedStore, Store};

/// Who a letter is for.
#[derive(Clone, Copy)]
pub struct Addressing<'a> {
    /// The sites that it concerns, by name. If a recipient leaves the config before delivery, the
    /// letter goes to these sites' present recipients.
    pub sites: &'a [&'a str],
    pub to: &'a [String],
    pub in_reply_to: Option<&'a MessageId>,
}

/// Puts a letter in the outbox, within the caller's transaction.
pub fn post(
    _store: &Store,
    _config: &Config,
    _letter: &Letter,
    _addressing: Addressing,
    _now: Time,
) -> anyhow::Result<MessageId> {
    todo!()
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Attempt {
    /// Everything that waits.
    All,
    /// Only destinations whose pause after a failure is over.
    Due,
}

/// One delivery attempt. A destination that fails keeps its queue, and is no error here.
pub async fn deliver(_store: &SharedStore, _config: &Config, _attempt: Attempt, _now: Time) -> anyhow::Result<()> {
    todo!()
}

/// Sends a letter at once to everyone, without the outbox: for when the database cannot be written.
pub async fn send_directly(_config: &Config, _letter: &Letter, _id: &MessageId, _now: Time) -> anyhow::Result<()> {
    todo!()
}

/// Fetches the heartbeat URL, if one is set. A failure is logged.
pub async fn heartbeat(_config: &Config) {
    todo!()
}
