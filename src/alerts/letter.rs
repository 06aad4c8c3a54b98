//! A message that is ready for the outbox.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::core::{IncidentId, Kind, Level, MessageId, Time};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Event {
    Opened,
    Reminder,
    Resolved,
    Digest,
    Test,
    /// Incidents that came and went while nothing could be delivered.
    Summary,
    /// Google has indexed a followed story.
    Indexed,
    RobotsChanged,
}

impl Event {
    pub fn name(self) -> &'static str {
        match self {
            Self::Opened => "opened",
            Self::Reminder => "reminder",
            Self::Resolved => "resolved",
            Self::Digest => "digest",
            Self::Test => "test",
            Self::Summary => "summary",
            Self::Indexed => "indexed",
            Self::RobotsChanged => "robots-changed",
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
    pub hooks: Option<NeutralNotice>,
}

/// What a letter says, in no service's shape. It is shaped when it is sent.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct NeutralNotice {
    /// The body for programs. Absent for what only people need to hear.
    pub json: Option<String>,
    pub chat: ChatMessage,
    pub episodes: Vec<Episode>,
    /// The same without its warnings, if it has both levels.
    pub critical: Option<Box<NeutralNotice>>,
}

/// Plain text, not yet escaped or cut to any limit.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct ChatMessage {
    pub title: String,
    pub text: String,
    /// Absent unless something is wrong.
    pub level: Option<Level>,
    pub link: Option<ChatLink>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ChatLink {
    pub label: String,
    pub url: String,
}

/// An incident as a letter told of it: enough to see that the letter is obsolete, and to sum it up.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Episode {
    pub id: IncidentId,
    pub site: String,
    pub kind: Kind,
    /// By name. Absent when it concerns the whole site.
    pub source: Option<String>,
    pub since: Time,
    pub resolved: Option<Time>,
    /// On the dashboard.
    pub page: Option<String>,
}

impl Letter {
    /// One about newsmon itself is critical, since every other alert depends on it.
    pub fn level(&self) -> Level {
        let otherwise =
            if matches!(self.event, Event::Indexed | Event::RobotsChanged) { Level::Warning } else { Level::Critical };
        self.kinds.iter().map(|kind| kind.level()).max().unwrap_or(otherwise)
    }

    /// For a program that is told of nothing under `least`.
    pub fn json_body(&self, least: Level) -> Option<&str> {
        self.notice(least)?.json.as_deref()
    }

    /// For a chat that is told of nothing under `least`.
    pub fn chat_message(&self, least: Level) -> Option<ChatMessage> {
        Some(self.notice(least)?.chat.clone())
    }

    fn notice(&self, least: Level) -> Option<&NeutralNotice> {
        let whole = self.hooks.as_ref()?;
        Some(if least == Level::Critical { whole.critical.as_deref().unwrap_or(whole) } else { whole })
    }
}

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
