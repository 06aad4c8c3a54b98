//! Incidents, the verdicts that open and resolve them, and their evidence.

use serde::{Deserialize, Serialize};

use super::ids::{ArticleId, Channel, IncidentId, SourceId};
use super::kind::Kind;
use super::time::Time;
use crate::alerts::evidence::Evidence;

/// What a rule makes of a source, or of the whole site. To say nothing means "unknown", which
/// neither opens nor resolves an incident.
#[derive(Clone, Debug, PartialEq)]
pub struct Verdict {
    pub source: Option<SourceId>,
    pub kind: Kind,
    pub ruling: Ruling,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Ruling {
    /// Opens the incident, or brings its evidence up to date. `stories` join those that it has hit.
    Wrong { since: Time, evidence: Box<Evidence>, stories: Vec<ArticleId> },
    /// One poll short of changing. Notices about the same trouble wait a round for it.
    Turning,
    /// Resolves the incident, if one is open.
    Right,
}

impl Ruling {
    pub fn wrong(since: Time, evidence: Evidence) -> Self {
        Self::Wrong { since, evidence: Box::new(evidence), stories: Vec::new() }
    }

    /// Adds stories that the trouble has hit. One that is named round after round counts once.
    pub fn hitting(mut self, hit: impl IntoIterator<Item = ArticleId>) -> Self {
        if let Self::Wrong { stories, .. } = &mut self {
            stories.extend(hit);
        }
        self
    }
}

impl Verdict {
    pub fn wrong(source: Option<SourceId>, kind: Kind, since: Time, evidence: Evidence) -> Self {
        Self { source, kind, ruling: Ruling::wrong(since, evidence) }
    }

    pub fn right(source: Option<SourceId>, kind: Kind) -> Self {
        Self { source, kind, ruling: Ruling::Right }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Incident {
    pub id: IncidentId,
    pub kind: Kind,
    /// Absent when it concerns the whole site.
    pub source: Option<Subject>,
    /// When the trouble began, as far as is known.
    pub since: Time,
    pub opened: Time,
    pub resolved: Option<Time>,
    /// Closed because its source was taken out of the config, not because it recovered.
    pub retired: bool,
    pub evidence: Evidence,
    /// How many stories it has hit so far.
    pub affected: u32,
    /// The mail that announced it.
    pub thread: Option<MessageId>,
    pub last_notice: Option<Time>,
}

/// The source that an incident is about.
#[derive(Clone, Debug, PartialEq)]
pub struct Subject {
    pub id: SourceId,
    pub channel: Channel,
    pub url: String,
    pub name: String,
}

impl Incident {
    pub fn source_id(&self) -> Option<SourceId> {
        self.source.as_ref().map(|source| source.id)
    }
}

/// A mail's `Message-ID`, with its angle brackets.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct MessageId(pub String);
