//! Articles, their sightings, and the delay between the two.

use serde::{Deserialize, Serialize};

use super::{ArticleId, Span, Time};

#[derive(Clone, Debug, PartialEq)]
pub struct Article {
    pub id: ArticleId,
    pub url: String,
    pub title: Option<String>,
    pub published: Option<Time>,
    pub first_seen: Time,
    pub arrival: Arrival,
}

/// How an article was first met. Only new ones count in statistics and show freshness.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Arrival {
    New = 0,
    /// In a source's first poll.
    Baseline = 1,
    /// Later, but its dates show that it comes from the archive.
    Old = 2,
}

/// The first poll at which a source listed an article.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sighting {
    pub at: Time,
    /// The source's previous good poll; absent in its baseline.
    pub after: Option<Time>,
    /// It follows a gap in polling, so its wide range stays out of the statistics.
    pub gap: bool,
    /// The link has stood in the source's own list, not only in a side box.
    pub own: bool,
}

/// From publication to being listed. Polls are apart, so it is a range.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Delay {
    pub min: Span,
    pub max: Span,
}

impl Article {
    /// Where delay is measured from: publication, or else the earliest sighting anywhere.
    pub fn origin(&self) -> Time {
        self.published.unwrap_or(self.first_seen)
    }
}

impl Sighting {
    /// A baseline has no delay.
    pub fn delay(&self, origin: Time) -> Option<Delay> {
        let from_origin = |at: Time| (at - origin).max(Span::ZERO);
        Some(Delay { min: from_origin(self.after?.min(self.at)), max: from_origin(self.at) })
    }
}

/// The nearest-rank percentile of sorted values.
pub fn percentile<T: Copy>(sorted: &[T], percent: usize) -> Option<T> {
    sorted.get((sorted.len() * percent).div_ceil(100).saturating_sub(1)).copied()
}
