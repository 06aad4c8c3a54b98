//! The evidence of `stale`.

use serde::{Deserialize, Serialize};

use super::poll::{Answer, Failure};
use super::{Span, Time};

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
