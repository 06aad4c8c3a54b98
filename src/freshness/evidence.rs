//! The evidence of `stale`, `incomplete`, `quiet` and `late`.

use serde::{Deserialize, Serialize};

use crate::core::{Answer, Owner, Span, Time};
use crate::sources::failure::Failure;
use crate::store::incidents::RoomEvidence;

/// Stored with the incident.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum FreshnessEvidence {
    Stale(Stale),
    Incomplete(Incomplete),
    Quiet {
        expected: Option<u32>,
        answer: Option<Answer>,
        /// The address that gave the answer.
        #[serde(default)]
        source: Option<String>,
    },
    Late(Late),
}

impl RoomEvidence for FreshnessEvidence {
    const OWNER: Owner = Owner::Freshness;
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stale {
    pub reason: Staleness,
    pub last_fresh_link: Option<Time>,
    pub answer: Option<Answer>,
    /// Where the source is an index, the child in which the stories should stand.
    #[serde(default)]
    pub child: Option<String>,
    pub bypass: Option<Bypass>,
    /// By its `Age`, the copy that is served was made before the first missing story came out.
    #[serde(default)]
    pub copy_predates: bool,
    #[serde(default)]
    pub wordpress: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Staleness {
    /// Other channels show stories that belong here. `missing` holds the oldest of `count`.
    Witnessed {
        missing: Vec<Missing>,
        count: u32,
        /// Only section hints say so, and the page may prove to pick among its stories.
        #[serde(default)]
        by_hints: bool,
    },
    /// Going by its share of the site's output, about `expected` links should have come.
    Rhythm { expected: u32, unclaimed: u32 },
    /// No fresh link for this long: the configured limit, or the lenient one while learning.
    Limit { limit: Span, configured: bool },
    /// Of the whole site: the source at `url` lists stories past the cache that no channel shows.
    /// They are stored nowhere else, so `missing` holds them all, up to a limit.
    Hidden { url: String, missing: Vec<Missing>, count: u32 },
    /// Of the whole site: the CMS has told of stories that no source lists. The one at `url` was asked past the cache.
    Stopped { url: String, missing: Vec<Missing>, count: u32 },
    /// Of the whole site: stories reach no section. The likeliest of the silent sections comes first.
    Unclaimed { suspects: Vec<Suspect>, missing: Vec<Missing>, count: u32 },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Late {
    pub median: Span,
    pub limit: Span,
    pub answer: Option<Answer>,
    /// No source is any sooner, and the delay is these whole hours, by which stated times may be out instead.
    #[serde(default)]
    pub or_zone: Option<Span>,
}

/// The source moves on, but lacks stories that it used to carry.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Incomplete {
    /// `missing` holds the oldest of `count`.
    Sections { names: Vec<String>, missing: Vec<Missing>, count: u32 },
    /// `old` of its last `answers`.
    OldCopies { old: u32, answers: u32 },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Missing {
    pub url: String,
    pub title: Option<String>,
    pub since: Time,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Suspect {
    pub name: String,
    pub url: String,
    pub last_fresh_link: Option<Time>,
}

/// What one request past the cache showed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Bypass {
    /// This many new stories that the ordinary request lacks.
    Newer(u32),
    /// The same old list, and the headers say that the origin made it.
    FromOrigin,
    /// The same old list, and no header says who made it.
    Same,
    /// The same old list, and the headers say that a cache answered again.
    StillCached,
    Failed(Failure),
}

/// Where a freeze is, as far as is proven.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Blame {
    Cache,
    Cms,
    Unclear,
}

impl Stale {
    /// With no evidence but the reason.
    pub fn of(reason: Staleness) -> Self {
        Self {
            reason,
            last_fresh_link: None,
            answer: None,
            child: None,
            bypass: None,
            copy_predates: false,
            wordpress: false,
        }
    }

    pub fn blame(&self) -> Blame {
        match self.bypass {
            Some(Bypass::Newer(_)) => Blame::Cache,
            Some(Bypass::FromOrigin) => Blame::Cms,
            // The request may have got past the old copy, so its age proves nothing.
            Some(Bypass::Same) => Blame::Unclear,
            _ if self.copy_predates => Blame::Cache,
            _ => Blame::Unclear,
        }
    }

    pub fn is_of_every_source(&self) -> bool {
        matches!(self.reason, Staleness::Hidden { .. } | Staleness::Stopped { .. })
    }

    /// The oldest of the stories that are known to be missing.
    pub fn missing(&self) -> &[Missing] {
        let (oldest, _) = self.known_missing();
        oldest
    }

    /// How many stories it has hit, given how many are stored with its incident. Those that a cache
    /// hides from every channel are not stored until they show.
    pub fn affected(&self, stored: u32) -> u32 {
        let (_, count) = self.known_missing();
        stored.max(count)
    }

    fn known_missing(&self) -> (&[Missing], u32) {
        match &self.reason {
            Staleness::Witnessed { missing, count, .. }
            | Staleness::Hidden { missing, count, .. }
            | Staleness::Stopped { missing, count, .. }
            | Staleness::Unclaimed { missing, count, .. } => (missing, *count),
            Staleness::Rhythm { .. } | Staleness::Limit { .. } => (&[], 0),
        }
    }
}
