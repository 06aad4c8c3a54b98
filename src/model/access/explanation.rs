//! Why a story may not be in search yet.

use super::finding::Finding;
use crate::model::site::Channel;
use crate::model::time::Span;

/// What one source shows of a story just now.
#[derive(Clone, Debug, PartialEq)]
pub struct Presence {
    pub channel: Channel,
    pub name: String,
    /// Absent when the source could not be read.
    pub listed: Option<bool>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Reason {
    Hindered(Finding),
    /// What Google says of it.
    Verdict,
    /// A reader has come from a search engine.
    Indexed,
    /// This crawler has fetched it, so the rest is up to the search engine.
    Crawled(&'static str),
    /// These sources should list it, and are stale.
    Frozen(Vec<String>),
    /// No source links to it.
    Unlisted,
    /// It was published or first listed only this long ago.
    Young(Span),
    /// It is listed and open, but the logs show no visit from this crawler.
    NotCrawled(&'static str),
    NothingFound,
}
