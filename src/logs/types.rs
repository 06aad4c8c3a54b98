//! What the access logs show.

use std::collections::BTreeMap;
use std::ops::AddAssign;

use serde::{Deserialize, Serialize};

use super::formats::LogEntry;
use crate::core::stats::percentile;
use crate::core::{Span, Time};
use crate::urls::SourceKey;

/// Requests, and the visits of watched crawlers, are rolled up by this much time.
pub const SLOT: Span = Span::minutes(10);

/// The start of the period of this `length` that holds `at`, counted from midnight UTC.
pub fn period_start(at: Time, length: Span) -> Time {
    Time::from_unix(at.unix() - at.unix().rem_euclid(length.as_seconds()))
}

/// Whether a visit came from the crawler that it named.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Authenticity {
    Verified,
    /// There is no way to tell.
    Unverified,
    Impostor,
}

/// That an address is a crawler's, which DNS has yet to confirm.
#[derive(Clone, Debug, PartialEq)]
pub struct Claim {
    pub id: i64,
    pub crawler: String,
    pub address: String,
    /// Lookups that got no answer.
    pub failures: u32,
}

/// An operator's published addresses, as they were last fetched.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct AddressList {
    pub ranges: Vec<String>,
    pub fetched: Option<Time>,
    pub tried: Option<Time>,
}

/// Visits, and what they got.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Counts {
    pub visits: i64,
    /// 5xx.
    pub server_errors: i64,
    /// 429.
    pub throttled: i64,
    /// 403 and the like.
    pub refused: i64,
    /// The visits whose response time was logged, and the sum of those times.
    pub timed: i64,
    pub millis: i64,
}

impl Counts {
    pub fn of(entry: &LogEntry, millis: Option<u32>) -> Self {
        let status = entry.status;
        Self {
            visits: 1,
            server_errors: (status >= 500).into(),
            throttled: (status == 429).into(),
            refused: entry.is_refused().into(),
            timed: millis.is_some().into(),
            millis: millis.unwrap_or(0).into(),
        }
    }

    pub fn errors(&self) -> i64 {
        self.server_errors + self.throttled + self.refused
    }

    pub fn mean_response(&self) -> Option<Span> {
        self.millis.checked_div(self.timed).map(Span::millis)
    }
}

impl AddAssign for Counts {
    fn add_assign(&mut self, more: Self) {
        self.visits += more.visits;
        self.server_errors += more.server_errors;
        self.throttled += more.throttled;
        self.refused += more.refused;
        self.timed += more.timed;
        self.millis += more.millis;
    }
}

/// All of a site's requests in some period.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct RequestTotals {
    pub requests: i64,
    /// Those that seem to show a proxy's address instead of the visitor's.
    pub masked: i64,
    pub server_errors: i64,
    /// Those made by no crawler, and how many of them got 5xx, 429 or 403.
    pub readers: i64,
    pub reader_errors: i64,
}

impl AddAssign for RequestTotals {
    fn add_assign(&mut self, more: Self) {
        self.requests += more.requests;
        self.masked += more.masked;
        self.server_errors += more.server_errors;
        self.readers += more.readers;
        self.reader_errors += more.reader_errors;
    }
}

/// One crawler's visits in a period.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct CrawlerTotals {
    pub name: String,
    pub verified: i64,
    pub unverified: i64,
    pub impostors: i64,
    /// Of the verified and unverified visits.
    pub counts: Counts,
    pub last: Option<LastVisit>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct LastVisit {
    pub at: Time,
    pub address: Option<String>,
    pub agent: String,
}

/// When a story was first fetched by each crawler, and first reached from a search engine.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct FirstVisits {
    pub crawled: BTreeMap<String, Time>,
    pub search: Option<Time>,
}

/// How soon the crawlers fetched a period's stories.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct FirstCrawls {
    /// The stories that came out while the logs were kept.
    pub stories: usize,
    /// By crawler. One that fetched none of them is absent.
    pub crawlers: BTreeMap<String, FirstCrawl>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FirstCrawl {
    pub fetched: usize,
    pub median: Span,
}

/// From publication to the first fetch, for each story and crawler.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct CrawlDelays {
    pub stories: usize,
    pub crawlers: BTreeMap<String, Vec<Span>>,
}

impl CrawlDelays {
    pub fn add(&mut self, more: &Self) {
        self.stories += more.stories;
        for (crawler, delays) in &more.crawlers {
            self.crawlers.entry(crawler.clone()).or_default().extend(delays);
        }
    }

    pub fn medians(self) -> FirstCrawls {
        let crawlers = self.crawlers.into_iter().filter_map(|(crawler, mut delays)| {
            delays.sort_unstable();
            Some((crawler, FirstCrawl { fetched: delays.len(), median: percentile(&delays, 50)? }))
        });
        FirstCrawls { stories: self.stories, crawlers: crawlers.collect() }
    }
}

/// One crawler's successful fetches of one source.
#[derive(Clone, Debug, PartialEq)]
pub struct SourceVisits {
    pub crawler: String,
    pub key: SourceKey,
    pub revisits: Revisits,
}

/// Visits to one thing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Revisits {
    pub visits: i64,
    pub first: Time,
    pub last: Time,
}

impl Revisits {
    pub fn add(&mut self, at: Time) {
        self.first = if self.visits == 0 { at } else { self.first.min(at) };
        self.last = self.last.max(at);
        self.visits += 1;
    }

    /// The mean time from one fetch to the next.
    pub fn interval(&self) -> Option<Span> {
        (self.last - self.first).as_seconds().checked_div(self.visits - 1).map(Span::seconds)
    }
}

/// Someone who fetched the trap link.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Trapped {
    pub user_agent: String,
    pub address: String,
    pub visits: i64,
    pub last_visit: Time,
}

/// An outside host that sent readers.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Referrer {
    pub host: String,
    pub visits: i64,
}

/// A line that could not be read, with whatever could tell of a reader blanked out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct UnreadLine {
    pub path: String,
    pub line: u64,
    pub text: String,
}

/// Why a site's logs tell less than they should.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", tag = "code")]
pub enum LogTrouble {
    /// No file has this path, or matches this glob.
    Missing {
        path: String,
    },
    CannotRead {
        path: String,
        reason: String,
    },
    UnknownFormat {
        sample: UnreadLine,
    },
    /// The format is known, but cannot tell a crawler from a reader.
    NoUserAgent {
        path: String,
    },
    /// Every line is another site's.
    OtherHosts {
        path: String,
        host: String,
    },
    Stopped {
        path: String,
        since: Time,
    },
    ProxyAddresses,
    UnreadableLines {
        count: i64,
        sample: UnreadLine,
    },
}

/// What is stored of how a site's logs are doing.
#[derive(Clone, Debug, Default)]
pub struct LogHealth {
    pub patterns: Vec<PatternHealth>,
    /// When newsmon last made a round of the site.
    pub last_round: Option<Time>,
    /// The last hours that the logs cover.
    pub crawlers: Vec<CrawlerTotals>,
    pub traffic: RequestTotals,
    pub unreadable: Option<(i64, UnreadLine)>,
}

/// One entry of `access_logs`.
#[derive(Clone, Debug)]
pub struct PatternHealth {
    pub pattern: String,
    pub troubles: Vec<LogTrouble>,
    pub grew: Time,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CrawlerErrors {
    /// Never empty.
    pub crawlers: Vec<Erring>,
}

/// A crawler that gets many errors.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Erring {
    pub crawler: String,
    /// The counts are from this moment on.
    pub from: Time,
    pub counts: Counts,
    pub verified: bool,
    /// The requests of readers in the same time, and how many of them got such errors.
    pub readers: i64,
    pub reader_errors: i64,
    pub address: Option<String>,
    pub agent: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CrawlDrop {
    /// Never empty.
    pub crawlers: Vec<Dropped>,
}

/// A crawler that comes far less than it did.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Dropped {
    pub crawler: String,
    /// The crawler made `visits` in a `window` of time that usually has `usual`.
    pub window: Span,
    pub visits: i64,
    pub usual: i64,
    /// The errors that it got in that window and the day before.
    pub errors: i64,
}

/// A crawler's fetches of what robots.txt forbade it.
#[derive(Clone, Debug)]
pub struct ForbiddenVisits {
    pub revisits: Revisits,
    /// One of them.
    pub path: String,
}
