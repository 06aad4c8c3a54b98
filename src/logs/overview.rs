//! Gathering what the logs show about a site.

use std::collections::BTreeMap;
use std::ops::Range;

use anyhow::Result;
use chrono::NaiveDate;

use super::rules::health;
use super::types::{
    Counts, CrawlDelays, CrawlerTotals, ForbiddenVisits, LogTrouble, Referrer, RequestTotals, Revisits, Trapped,
};
use crate::config::{Config, Site};
use crate::core::{Channel, SiteId, Span, Time, Zone};
use crate::store::Store;
use crate::stories::story::Story;
use crate::urls::SourceKey;

/// Stories listed for each crawler that has not fetched them, and for their referrers.
const MAX_NOT_FETCHED: u32 = 100;
const MAX_REFERRED: u32 = 20;

pub fn overview(store: &Store, config: &Config, site: &Site, since: Span, now: Time) -> Result<Overview> {
    // No row has the default id, so a site that is not stored yet reads as empty.
    let id = store.site_id(&site.name)?.unwrap_or_default();
    // A web server's clock may be ahead of ours.
    let period = now - since..now + Span::days(1);
    let watched = config.crawlers.watch.iter().filter(|crawler| !crawler.agents.is_empty()).map(|crawler| {
        Ok(WatchedCrawler {
            name: crawler.name,
            not_fetched: store.not_fetched(id, crawler.name, period.clone(), MAX_NOT_FETCHED)?,
        })
    });
    let watched: Vec<_> = watched.collect::<Result<_>>()?;
    let visits = store.source_visits(id, period.clone())?;
    let sources = site.sources.iter().map(|source| {
        let key = SourceKey::of(&source.url);
        let crawlers = visits.iter().filter(|row| row.key == key).map(|row| (row.crawler.clone(), row.revisits));
        VisitedSource {
            name: source.name.clone(),
            url: source.url.to_string(),
            channel: source.channel,
            crawlers: crawlers.collect(),
        }
    });
    let most_referred = store.most_referred(id, period.clone(), MAX_REFERRED)?.into_iter();
    let most_referred = most_referred.map(|story| store.story_referrers(story.id).map(|hosts| (story, hosts)));
    Ok(Overview {
        name: site.name.clone(),
        zone: site.zone(now),
        followed: !site.access_logs.is_empty(),
        logged_until: store.logged_until(id, period.end)?,
        crawlers: store.crawler_totals(id, period.clone())?,
        delays: store.crawl_delays(id, period.clone())?,
        sources: sources.collect(),
        days: days(store, site, id, &watched, period.clone())?,
        watched,
        forbidden: store.forbidden_visits(id, period.clone())?,
        trap: store.trapped(id, period.start)?,
        referrers: store.referrers(id, period.clone())?,
        most_referred: most_referred.collect::<Result<_>>()?,
        troubles: health::troubles(store.log_health(id, &site.access_logs, period.start, now)?, now),
    })
}

fn days(store: &Store, site: &Site, id: SiteId, watched: &[WatchedCrawler], period: Range<Time>) -> Result<Vec<Day>> {
    let mut days = BTreeMap::new();
    let date = |at: Time| at.hour().local(site.timezone).date_naive();
    for (at, traffic) in store.traffic(id, period.start.hour()..period.end)? {
        let day = || Day {
            date: date(at),
            traffic: RequestTotals::default(),
            watched: vec![Counts::default(); watched.len()],
        };
        days.entry(date(at)).or_insert_with(day).traffic += traffic;
    }
    for (index, crawler) in watched.iter().enumerate() {
        for (hour, counts) in store.crawl_hours(id, crawler.name, period.clone())? {
            days.entry(date(hour)).and_modify(|day| day.watched[index] += counts);
        }
    }
    Ok(days.into_values().collect())
}

#[derive(Clone, Debug)]
pub struct Overview {
    pub name: String,
    pub zone: Zone,
    /// The site has `access_logs`.
    pub followed: bool,
    /// Absent if no line of a log was ever read.
    pub logged_until: Option<Time>,
    pub crawlers: Vec<CrawlerTotals>,
    pub delays: CrawlDelays,
    pub watched: Vec<WatchedCrawler>,
    pub sources: Vec<VisitedSource>,
    /// The days on which the logs have lines, in the site's zone.
    pub days: Vec<Day>,
    /// By crawler.
    pub forbidden: BTreeMap<String, ForbiddenVisits>,
    pub trap: Vec<Trapped>,
    pub referrers: Vec<Referrer>,
    pub most_referred: Vec<(Story, Vec<Referrer>)>,
    pub troubles: Vec<LogTrouble>,
}

#[derive(Clone, Debug)]
pub struct WatchedCrawler {
    pub name: &'static str,
    /// The newest of the period's stories that it has not fetched.
    pub not_fetched: Vec<Story>,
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
    pub traffic: RequestTotals,
    /// In the order of [`Overview::watched`].
    pub watched: Vec<Counts>,
}

impl Overview {
    /// How many of the period's stories a crawler has not fetched.
    pub fn not_fetched(&self, crawler: &str) -> usize {
        self.delays.stories.saturating_sub(self.delays.crawlers.get(crawler).map_or(0, Vec::len))
    }
}
