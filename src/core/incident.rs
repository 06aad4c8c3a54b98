//! Incidents, and the verdicts that open and resolve them. `E` is their evidence, whose type each room defines.

use serde::{Deserialize, Serialize};

use super::ids::{Channel, IncidentId, SourceId, StoryId};
use super::kind::Kind;
use super::time::Time;

/// What a rule makes of a source, or of the whole site. To say nothing means "unknown", which
/// neither opens nor resolves an incident.
#[derive(Clone, Debug, PartialEq)]
pub struct Verdict<E> {
    pub source: Option<SourceId>,
    pub kind: Kind,
    pub ruling: Ruling<E>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Ruling<E> {
    /// Opens the incident, or brings its evidence up to date. `stories` join those that it has hit.
    Wrong { since: Time, evidence: Box<E>, stories: Vec<StoryId> },
    /// One poll short of changing. Notices about the same trouble wait a round for it.
    Turning,
    /// Resolves the incident, if one is open.
    Right,
}

impl<E> Ruling<E> {
    pub fn wrong(since: Time, evidence: E) -> Self {
        Self::Wrong { since, evidence: Box::new(evidence), stories: Vec::new() }
    }

    /// Adds stories that the trouble has hit. One that is named round after round counts once.
    pub fn hitting(mut self, hit: impl IntoIterator<Item = StoryId>) -> Self {
        if let Self::Wrong { stories, .. } = &mut self {
            stories.extend(hit);
        }
        self
    }
}

impl<E> Verdict<E> {
    pub fn wrong(source: Option<SourceId>, kind: Kind, since: Time, evidence: E) -> Self {
        Self { source, kind, ruling: Ruling::wrong(since, evidence) }
    }

    pub fn right(source: Option<SourceId>, kind: Kind) -> Self {
        Self { source, kind, ruling: Ruling::Right }
    }

    pub fn is_wrong(&self) -> bool {
        matches!(self.ruling, Ruling::Wrong { .. })
    }

    /// The same verdict, with its evidence as a wider type.
    pub fn widen<F: From<E>>(self) -> Verdict<F> {
        let ruling = match self.ruling {
            Ruling::Wrong { since, evidence, stories } => {
                Ruling::Wrong { since, evidence: Box::new((*evidence).into()), stories }
            }
            Ruling::Turning => Ruling::Turning,
            Ruling::Right => Ruling::Right,
        };
        Verdict { source: self.source, kind: self.kind, ruling }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Incident<E = ()> {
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
    pub evidence: E,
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

/// The incident of this kind about a source or, with none, about the whole site.
pub fn find<E>(incidents: &[Incident<E>], source: Option<SourceId>, kind: Kind) -> Option<&Incident<E>> {
    incidents.iter().find(|incident| incident.kind == kind && incident.source_id() == source)
}

impl<E> Incident<E> {
    pub fn without_evidence(&self) -> Incident {
        self.with_evidence(())
    }

    pub fn with_evidence<F>(&self, evidence: F) -> Incident<F> {
        let Self { id, kind, since, opened, resolved, retired, affected, last_notice, .. } = *self;
        let (source, thread) = (self.source.clone(), self.thread.clone());
        Incident { id, kind, source, since, opened, resolved, retired, evidence, affected, thread, last_notice }
    }

    pub fn source_id(&self) -> Option<SourceId> {
        self.source.as_ref().map(|source| source.id)
    }
}

/// A mail's `Message-ID`, with its angle brackets.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct MessageId(pub String);
