//! Incidents, the verdicts that open and resolve them, and their evidence.

use serde::{Deserialize, Serialize};

use super::access::{Blocked, NeedsJavascript};
use super::letter::{Event, MessageId};
use super::poll::{Answer, Failure};
use super::visit::{CrawlDrop, CrawlerErrors};
use super::{Channel, IncidentId, SourceId, Span, Time};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    ServerError,
    Unreachable,
    BrokenSource,
    Blocked,
    Stale,
    CrawlerErrors,
    Quiet,
    Late,
    Slow,
    NeedsJavascript,
    Certificate,
    CrawlDrop,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    Warning,
    Critical,
}

impl Kind {
    /// Worst first.
    pub const ALL: [Self; 12] = [
        Self::ServerError,
        Self::Unreachable,
        Self::BrokenSource,
        Self::Blocked,
        Self::Stale,
        Self::CrawlerErrors,
        Self::Quiet,
        Self::Late,
        Self::Slow,
        Self::NeedsJavascript,
        Self::Certificate,
        Self::CrawlDrop,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::ServerError => "server-error",
            Self::Unreachable => "unreachable",
            Self::BrokenSource => "broken-source",
            Self::Blocked => "blocked",
            Self::Stale => "stale",
            Self::CrawlerErrors => "crawler-errors",
            Self::Quiet => "quiet",
            Self::Late => "late",
            Self::Slow => "slow",
            Self::NeedsJavascript => "needs-javascript",
            Self::Certificate => "certificate",
            Self::CrawlDrop => "crawl-drop",
        }
    }

    pub fn level(self) -> Level {
        if self <= Self::CrawlerErrors { Level::Critical } else { Level::Warning }
    }

    /// Whether it is opened by failed polls. A source has one such incident at a time.
    pub fn is_failure(self) -> bool {
        matches!(self, Self::ServerError | Self::Unreachable | Self::BrokenSource)
    }
}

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
    /// Opens the incident, or brings its evidence up to date.
    Wrong { since: Time, evidence: Box<Evidence> },
    /// One poll short of changing. Notices about the same trouble wait a round for it.
    Turning,
    /// Resolves the incident, if one is open.
    Right,
}

impl Verdict {
    pub fn wrong(source: Option<SourceId>, kind: Kind, since: Time, evidence: Evidence) -> Self {
        Self { source, kind, ruling: Ruling::Wrong { since, evidence: Box::new(evidence) } }
    }

    pub fn right(source: Option<SourceId>, kind: Kind) -> Self {
        Self { source, kind, ruling: Ruling::Right }
    }
}

/// Stored with the incident, and put into words by `report`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Evidence {
    Failing(Failing),
    Stale(Stale),
    Quiet { expected: Option<u32>, answer: Option<Answer> },
    Late { median: Span, limit: Span, answer: Option<Answer> },
    Slow { median: Span, limit: Span, answer: Option<Answer> },
    Certificate { host: String, ends: Time },
    Blocked(Blocked),
    NeedsJavascript(NeedsJavascript),
    CrawlerErrors(CrawlerErrors),
    CrawlDrop(CrawlDrop),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Failing {
    pub failure: Failure,
    pub answer: Option<Answer>,
    /// `failed` of the last `polls` polls failed.
    pub failed: u32,
    pub polls: u32,
    /// The other sites, when all of them are unreachable too.
    pub also_dark: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stale {
    pub reason: Staleness,
    pub last_fresh_link: Option<Time>,
    pub answer: Option<Answer>,
    pub bypass: Option<Bypass>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Staleness {
    /// Other channels show articles that belong here. `missing` holds the oldest of `count`.
    Witnessed { missing: Vec<Missing>, count: u32 },
    /// Going by its share of the site's output, about `expected` links should have come.
    Rhythm { expected: u32, unclaimed: u32 },
    /// No fresh link for this long: the configured limit, or the lenient one while learning.
    Limit { limit: Span, configured: bool },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Missing {
    pub url: String,
    pub title: Option<String>,
    pub since: Time,
}

/// What one request past the cache showed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Bypass {
    /// This many new articles that the ordinary request lacks.
    Newer(u32),
    /// The same old list, from the origin as far as the headers tell.
    Same,
    /// The same old list, and the headers say that a cache answered again.
    StillCached,
    Failed(Failure),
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

/// A message about some of a site's incidents.
#[derive(Clone, Debug, PartialEq)]
pub struct Notice {
    pub event: Event,
    /// Never empty; worst first.
    pub incidents: Vec<Incident>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Mute {
    /// Absent for the whole site.
    pub source: Option<SourceId>,
    pub until: Time,
    pub reason: Option<String>,
}

impl Mute {
    pub fn covers(&self, incident: &Incident, now: Time) -> bool {
        now < self.until && (self.source.is_none() || self.source == incident.source_id())
    }
}

impl Incident {
    pub fn source_id(&self) -> Option<SourceId> {
        self.source.as_ref().map(|source| source.id)
    }
}
