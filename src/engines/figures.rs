//! What reports show of Search Console and IndexNow.

use std::collections::BTreeMap;

use chrono::{NaiveDate, NaiveTime};
use serde::{Deserialize, Serialize};

use super::trouble::EngineTrouble;
use super::types::{AGES, Inspected};
use crate::core::stats::percentile;
use crate::core::{Fault, Span, Time};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct GoogleReport {
    pub property: Option<String>,
    pub trouble: Option<EngineTrouble>,
    pub figures: IndexFigures,
    /// Of the period before, if that was asked for.
    pub before: IndexFigures,
    /// Absent until they are first read.
    pub traffic: Option<Traffic>,
    pub sitemaps: Option<Vec<SubmittedSitemap>>,
}

/// Of the new stories of a period.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct IndexFigures {
    pub asked: u64,
    pub indexed: u64,
    /// Left out of the sample, for want of budget.
    pub left_out: u64,
    /// Medians from publication. The first is an upper bound, since checks are apart.
    pub time_to_index: Option<Span>,
    pub time_to_crawl: Option<Span>,
}

impl IndexFigures {
    pub fn of(stories: &[Inspected], left_out: u64) -> Self {
        let median = |at: fn(&Inspected) -> Option<Time>| {
            let waited = |story: &Inspected| Some((at(story)? - story.came_out).max(Span::ZERO));
            let mut waits: Vec<_> = stories.iter().filter(|story| story.is_timed()).filter_map(waited).collect();
            waits.sort_unstable();
            percentile(&waits, 50)
        };
        Self {
            asked: stories.len() as u64,
            indexed: stories.iter().filter(|story| story.status.is_indexed()).count() as u64,
            left_out,
            time_to_index: median(|story| story.status.indexed_by),
            time_to_crawl: median(|story| story.status.first_crawl),
        }
    }

    pub fn share(&self) -> Option<f64> {
        (self.asked > 0).then(|| self.indexed as f64 / self.asked as f64)
    }

    pub fn is_sample(&self) -> bool {
        self.left_out > 0
    }
}

impl Inspected {
    /// A check that came late, after a pause of newsmon's or of the API's, says little of Google's speed.
    fn is_timed(&self) -> bool {
        let came_out = self.came_out;
        let missing_at = self.status.indexed_after.map_or(Span::ZERO, |at| at - came_out);
        let planned = AGES.into_iter().find(|age| *age > missing_at).unwrap_or(missing_at);
        self.status.indexed_by.is_none_or(|at| at - came_out <= planned * 2 + AGES[0])
    }
}

/// Where on Google a link was shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Surface {
    Search,
    NewsTab,
    GoogleNews,
    Discover,
}

impl Surface {
    pub const ALL: [Self; 4] = [Self::Search, Self::NewsTab, Self::GoogleNews, Self::Discover];

    pub fn name(self) -> &'static str {
        match self {
            Self::Search => "search",
            Self::NewsTab => "news-tab",
            Self::GoogleNews => "google-news",
            Self::Discover => "discover",
        }
    }
}

/// Each surface's figures by Google's day, as midnight UTC of its date.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct TrafficDays {
    pub days: BTreeMap<Time, BTreeMap<Surface, Visits>>,
}

impl TrafficDays {
    /// Of the days from `first` to before `end`, as far as Google has finished them. Absent if it has none.
    pub fn sum(&self, first: Time, end: Time) -> Option<Traffic> {
        let mut known = self.days.range(first..end.max(first)).map(|(day, _)| *day);
        let first = known.next()?;
        let last_day = known.next_back().unwrap_or(first);
        let length = last_day - first + Span::days(1);
        let sum = |surface: Surface, from: Time| {
            self.days.range(from..from + length).filter_map(|(_, day)| day.get(&surface)).copied().sum()
        };
        let before =
            Some(first - length).filter(|from| self.days.keys().next().is_some_and(|earliest| earliest <= from));
        let surfaces =
            Surface::ALL.map(|surface| (surface, sum(surface, first), before.map(|from| sum(surface, from))));
        Some(Traffic { first_day: Some(first), last_day, surfaces: surfaces.into(), read: Self::default() })
    }
}

impl std::iter::Sum for Visits {
    fn sum<I: Iterator<Item = Self>>(days: I) -> Self {
        days.fold(Self::default(), |sum, day| Self {
            clicks: sum.clicks.saturating_add(day.clicks),
            impressions: sum.impressions.saturating_add(day.impressions),
        })
    }
}

/// Some complete days, usually the last seven, and as many before.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Traffic {
    /// Google's days are Pacific. This is midnight UTC of the last one's date.
    pub last_day: Time,
    /// Absent for seven days.
    #[serde(default)]
    pub first_day: Option<Time>,
    /// The days that have just been read, which are stored apart.
    #[serde(skip)]
    pub read: TrafficDays,
    /// That week's and the one before, which is absent unless Google's data reaches back to its start.
    pub surfaces: Vec<(Surface, Visits, Option<Visits>)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Visits {
    pub clicks: u64,
    pub impressions: u64,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SubmittedSitemap {
    pub url: String,
    pub last_downloaded: Option<Time>,
    pub pending: bool,
    pub errors: u64,
    pub warnings: u64,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct IndexNowReport {
    /// In the period.
    pub sent: u64,
    pub refused: u64,
    pub waiting: u64,
    pub troubles: Vec<EngineTrouble>,
}

/// How many of a period's sound pages had each fault of the story checks.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct MarkupCounts {
    pub checked: u64,
    pub faults: BTreeMap<Fault, u64>,
}

impl MarkupCounts {
    pub fn count(&self, fault: Fault) -> u64 {
        self.faults.get(&fault).copied().unwrap_or(0)
    }

    pub fn share(&self, fault: Fault) -> Option<f64> {
        (self.checked > 0).then(|| self.count(fault) as f64 / self.checked as f64)
    }
}

/// How one of Google's days is kept.
pub fn midnight(day: NaiveDate) -> Time {
    day.and_time(NaiveTime::MIN).and_utc().into()
}
