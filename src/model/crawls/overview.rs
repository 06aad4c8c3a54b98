//! All that `crawls` tells about one site.

use chrono::NaiveDate;
use chrono_tz::Tz;

use super::{Counts, CrawlDelays, CrawlerTotals, LogTrouble, Referrer, Revisits, Traffic, Trapped};
use crate::model::article::Article;
use crate::model::site::Channel;
use crate::model::time::Time;

#[derive(Clone, Debug)]
pub struct Overview {
    pub name: String,
    pub zone: Tz,
    /// It has `access_logs`.
    pub followed: bool,
    /// Absent if no line of a log was ever read.
    pub logged_until: Option<Time>,
    pub crawlers: Vec<CrawlerTotals>,
    pub delays: CrawlDelays,
    pub watched: Vec<Watched>,
    pub sources: Vec<VisitedSource>,
    /// The days on which the logs have lines, in the site's zone.
    pub days: Vec<Day>,
    pub trap: Vec<Trapped>,
    pub referrers: Vec<Referrer>,
    pub most_referred: Vec<(Article, Vec<Referrer>)>,
    pub troubles: Vec<LogTrouble>,
}

#[derive(Clone, Debug)]
pub struct Watched {
    pub name: &'static str,
    /// The newest of the period's articles that it has not fetched.
    pub not_fetched: Vec<Article>,
}

#[derive(Clone, Debug)]
pub struct VisitedSource {
    pub name: String,
    pub url: String,
    pub channel: Channel,
    pub crawlers: Vec<(String, Revisits)>,
}

#[derive(Clone, Debug)]
pub struct Day {
    pub date: NaiveDate,
    pub traffic: Traffic,
    /// In the order of [`Overview::watched`].
    pub watched: Vec<Counts>,
}

impl Overview {
    /// How many of the period's articles a crawler has not fetched.
    pub fn not_fetched(&self, crawler: &str) -> usize {
        self.delays.articles.saturating_sub(self.delays.crawlers.get(crawler).map_or(0, Vec::len))
    }
}
