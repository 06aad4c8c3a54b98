//! A message that is ready for the outbox.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Time;
use super::incident::Kind;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Event {
    Opened,
    Reminder,
    Resolved,
    Digest,
    Test,
}

impl Event {
    pub fn name(self) -> &'static str {
        match self {
            Self::Opened => "opened",
            Self::Reminder => "reminder",
            Self::Resolved => "resolved",
            Self::Digest => "digest",
            Self::Test => "test",
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Letter {
    pub event: Event,
    pub kinds: Vec<Kind>,
    pub subject: String,
    pub text: String,
    pub html: String,
    /// Absent for a letter that goes by mail alone.
    pub hooks: Option<HookBodies>,
}

/// The JSON bodies to post, by webhook format.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct HookBodies {
    pub json: String,
    pub slack: String,
}

/// A mail's `Message-ID`, with its angle brackets.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct MessageId(pub String);

/// A letter with all that must stay the same when it is sent again.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Posted {
    pub letter: Letter,
    pub id: MessageId,
    pub in_reply_to: Option<MessageId>,
    pub at: Time,
    /// The sites that it concerns, by name.
    pub sites: Vec<String>,
}

/// Where a letter goes. Each has a queue of its own.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Destination {
    Recipient(String),
    /// For mail that has no recipient.
    Folder,
    /// The URL is secret, so a hash stands for it.
    Webhook {
        host: String,
        hash: u64,
    },
}

impl Destination {
    pub fn address(&self) -> Option<&str> {
        if let Self::Recipient(address) = self { Some(address) } else { None }
    }

    pub fn is_webhook(&self) -> bool {
        matches!(self, Self::Webhook { .. })
    }
}

impl fmt::Display for Destination {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Recipient(address) => out.write_str(address),
            Self::Folder => out.write_str("mail folder"),
            Self::Webhook { host, .. } => write!(out, "webhook {host}"),
        }
    }
}
