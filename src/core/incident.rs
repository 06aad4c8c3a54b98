//! Incidents, and the verdicts that open and resolve them. `E` is their evidence, whose type each room defines.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::ids::{Channel, IncidentId, SourceId, StoryId};
use super::kind::{Kind, Owner};
use super::note::{Action, Note};
use super::time::{Span, Time};

/// Sources that fail for one cause are found out within a few polls of each other.
const TOGETHER: Span = Span::minutes(30);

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
    /// Short of changing. A notice about the same trouble waits a round for an incident that is about to
    /// open, and one that is open counts as improving.
    Turning,
    /// The subject was seen sound. Enough of these in a row end the incident, if one is open.
    Right,
    /// The stories were withdrawn, and never seen sound.
    Gone,
    /// The trouble is there, and staff have said that it is meant.
    Accepted,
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

    /// Whether the trouble is there, meant or not.
    pub fn finds_trouble(&self) -> bool {
        matches!(self.ruling, Ruling::Wrong { .. } | Ruling::Accepted)
    }

    /// The same verdict, with its evidence as a wider type.
    pub fn widen<F: From<E>>(self) -> Verdict<F> {
        let ruling = match self.ruling {
            Ruling::Wrong { since, evidence, stories } => {
                Ruling::Wrong { since, evidence: Box::new((*evidence).into()), stories }
            }
            Ruling::Turning => Ruling::Turning,
            Ruling::Right => Ruling::Right,
            Ruling::Accepted => Ruling::Accepted,
            Ruling::Gone => Ruling::Gone,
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
    pub ending: Option<Ending>,
    pub evidence: E,
    /// How many stories it has hit so far.
    pub affected: u32,
    /// The mail that announced it.
    pub thread: Option<MessageId>,
    pub last_notice: Option<Time>,
    pub course: Course,
    /// Oldest first.
    pub notes: Vec<Note>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Ending {
    Recovered,
    Accepted,
    /// The incident's source or side job left the config, or what it rested on was relearned.
    Removed,
}

/// Where an incident stands between its opening and its ending.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Course {
    /// Verdicts in a row that found the subject better.
    pub good: u32,
    /// Since when the rules have taken the trouble to be over. An unstable incident stays open for a while after.
    pub recovered: Option<Time>,
    /// When the latest relapse began, and when it was confirmed.
    pub relapsed: Option<Time>,
    pub reopened: Option<Time>,
    pub relapses: u32,
    /// The times for which it was over before it came back, oldest first.
    pub lulls: Vec<Range<Time>>,
    /// The last that people heard is that the incident is open.
    pub is_told_open: bool,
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
        let Self { id, kind, since, opened, resolved, ending, affected, last_notice, .. } = *self;
        let (source, thread, notes) = (self.source.clone(), self.thread.clone(), self.notes.clone());
        let course = self.course.clone();
        Incident {
            id,
            kind,
            source,
            since,
            opened,
            resolved,
            ending,
            evidence,
            affected,
            thread,
            last_notice,
            course,
            notes,
        }
    }

    /// The incident as rules know it: from its latest relapse until they found it over.
    pub fn latest_spell(self) -> Self {
        let Course { relapsed, reopened, recovered, .. } = self.course;
        let (since, opened) = (relapsed.unwrap_or(self.since), reopened.unwrap_or(self.opened));
        Self { since, opened, resolved: self.resolved.or(recovered), ..self }
    }

    /// When the trouble was there, oldest first. A spell that goes on ends `now`.
    pub fn spells(&self, now: Time) -> impl Iterator<Item = Range<Time>> {
        let Course { lulls, recovered, .. } = &self.course;
        let starts = std::iter::once(self.since).chain(lulls.iter().map(|lull| lull.end));
        let ends = lulls.iter().map(|lull| lull.start).chain([recovered.or(self.resolved).unwrap_or(now)]);
        starts.zip(ends).map(|(start, end)| start..end)
    }

    pub fn end(&mut self, ending: Ending, at: Time) {
        self.resolved = Some(at);
        self.ending = Some(ending);
    }

    /// Ends the incident on the word of staff, who need no mail about it.
    pub fn end_untold(&mut self, ending: Ending, at: Time) {
        self.end(ending, at);
        self.course.is_told_open = false;
    }

    /// People have been sent this message about the incident as it now stands.
    pub fn note_told(&mut self, message: &MessageId, now: Time) {
        self.thread.get_or_insert_with(|| message.clone());
        self.last_notice = Some(now);
        self.course.is_told_open = self.resolved.is_none();
    }

    /// Whether the two are one trouble on sources that went wrong at about the same time.
    pub fn began_with(&self, other: &Self) -> bool {
        let is_near = |a: Time, b: Time| (a - b).max(b - a) <= TOGETHER;
        self.kind.is_same_trouble(other.kind)
            && (is_near(self.since, other.since) || is_near(self.opened, other.opened))
    }

    /// It ended as `removed` because its stories were withdrawn, and not because anything left the config.
    pub fn has_lost_its_stories(&self) -> bool {
        self.ending == Some(Ending::Removed)
            && self.source.is_none()
            && self.kind.owner() == Owner::Audit
            && self.kind != Kind::Changed
    }

    pub fn is_unstable(&self) -> bool {
        self.course.relapses > 0
    }

    /// Whether the last look at an open incident found it better.
    pub fn is_improving(&self) -> bool {
        self.resolved.is_none() && self.course.good > 0
    }

    pub fn acknowledged(&self) -> Option<&Note> {
        self.notes.iter().rfind(|note| note.action == Action::Acknowledged)
    }

    /// Whether it began and ended within planned work.
    pub fn was_planned(&self) -> bool {
        self.resolved.is_some()
            && self.thread.is_none()
            && self.notes.iter().any(|note| note.action == Action::Maintenance)
    }

    pub fn source_id(&self) -> Option<SourceId> {
        self.source.as_ref().map(|source| source.id)
    }
}

/// A mail's `Message-ID`, with its angle brackets.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct MessageId(pub String);
