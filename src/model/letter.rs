//! A message that is ready for the outbox.

use serde::{Deserialize, Serialize};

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
