//! A stretch of a log, rolled up and not yet stored.

use std::net::IpAddr;

use rustc_hash::FxHashMap;

use super::extract::Sketch;
use super::types::{Authenticity, Counts, ForbiddenVisits, LastVisit, RequestTotals, Revisits, UnreadLine};
use crate::core::Time;
use crate::urls::{Key, SourceKey};

pub const MAX_BOT_NAMES: usize = 500;

#[derive(Debug, Default)]
pub struct Rollup {
    pub traffic: FxHashMap<Time, RequestTotals>,
    pub sketches: FxHashMap<Time, Sketch>,
    pub visitors: Vec<Visitor>,
    pub search_visits: FxHashMap<Key, Revisits>,
    /// By host.
    pub referrals: Vec<Referrals>,
    /// By address and User-Agent.
    pub trapped: FxHashMap<(String, String), Revisits>,
    pub unreadable: i64,
    pub sample: Option<UnreadLine>,
}

/// What is known of a visitor while the log is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CrawlerIdentity {
    Settled(Authenticity),
    /// DNS will tell whether this address is the crawler's.
    Claimed(IpAddr),
}

/// The visits of one crawler, of one identity.
#[derive(Debug)]
pub struct Visitor {
    pub crawler: String,
    pub identity: CrawlerIdentity,
    pub slots: FxHashMap<Time, Counts>,
    pub fetches: FxHashMap<Key, Revisits>,
    /// By UTC day and source.
    pub sources: FxHashMap<(Time, SourceKey), Revisits>,
    /// By UTC day.
    pub forbidden: FxHashMap<Time, ForbiddenVisits>,
    pub last: Option<LastVisit>,
}

/// The readers that one outside host sent.
#[derive(Debug, Default)]
pub struct Referrals {
    pub host: String,
    /// By UTC day.
    pub days: FxHashMap<Time, Revisits>,
    pub pages: FxHashMap<Key, Revisits>,
}

impl Visitor {
    pub fn new(crawler: &str, identity: CrawlerIdentity) -> Self {
        let (slots, fetches, sources, forbidden) = Default::default();
        Self { crawler: crawler.into(), identity, slots, fetches, sources, forbidden, last: None }
    }
}

impl Rollup {
    /// About how many rows it takes to store.
    pub fn rows(&self) -> usize {
        let visitors = self.visitors.iter().map(|one| 2 + one.slots.len() + one.fetches.len() + one.sources.len());
        let referrals = self.referrals.iter().map(|host| host.days.len() + host.pages.len());
        self.traffic.len() + self.search_visits.len() + self.trapped.len() + visitors.chain(referrals).sum::<usize>()
    }
}
