//! Search Analytics: a week's clicks and impressions, and the week's before.

use std::collections::BTreeMap;

use chrono::{Days, NaiveDate};
use chrono_tz::Tz;
use serde::Deserialize;
use serde_json::json;

use super::client::GoogleClient;
use super::refusal::GoogleRefusal;
use crate::core::Time;
use crate::engines::figures::{Surface, Traffic, TrafficDays, Visits, midnight};

/// Two weeks, the two or three days that Google takes to finish one, and a margin.
const DAYS_ASKED: Days = Days::new(24);
/// One surface's figures may be finished this much later than another's.
const LAG: Days = Days::new(2);

pub(super) type Daily = BTreeMap<NaiveDate, Visits>;

#[derive(Default, Deserialize)]
#[serde(default)]
struct QueryResponse {
    rows: Vec<TrafficRow>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct TrafficRow {
    keys: Vec<String>,
    clicks: f64,
    impressions: f64,
}

fn search_type(surface: Surface) -> &'static str {
    match surface {
        Surface::Search => "WEB",
        Surface::NewsTab => "NEWS",
        Surface::GoogleNews => "GOOGLE_NEWS",
        Surface::Discover => "DISCOVER",
    }
}

impl GoogleClient {
    /// Absent while Google has no figures at all.
    pub async fn traffic(&self, property: &str, now: Time) -> Result<Option<Traffic>, GoogleRefusal> {
        let today = now.local(Tz::America__Los_Angeles).date_naive();
        let mut surfaces = Vec::new();
        for surface in Surface::ALL {
            surfaces.push((surface, self.daily(property, surface, today).await?));
        }
        Ok(weeks(&surfaces))
    }

    /// `FINAL` leaves out the days that are still being counted. Pages are read until one adds no day.
    async fn daily(&self, property: &str, surface: Surface, today: NaiveDate) -> Result<Daily, GoogleRefusal> {
        let (first, mut days, mut read) = (today - DAYS_ASKED, Daily::new(), 0);
        loop {
            let asked = json!({
                "startDate": first.to_string(), "endDate": today.to_string(), "type": search_type(surface),
                "dimensions": ["DATE"], "dataState": "FINAL", "startRow": read,
            });
            let page: QueryResponse = self.call_on(property, "searchAnalytics/query", Some(asked)).await?;
            let known = days.len();
            read += page.rows.len();
            days.extend(page.rows.iter().filter_map(|row| {
                let day = row.keys.first()?.parse().ok().filter(|day| (first..=today).contains(day))?;
                Some((day, Visits { clicks: row.clicks as u64, impressions: row.impressions as u64 }))
            }));
            if days.len() == known {
                return Ok(days);
            }
        }
    }
}

/// Google leaves out days with nothing to count, so only a surface that has had figures every day
/// can show that it is behind the others.
pub(super) fn weeks(surfaces: &[(Surface, Daily)]) -> Option<Traffic> {
    let all_days = || surfaces.iter().flat_map(|(_, days)| days.keys().copied());
    let (earliest, latest) = (all_days().min()?, all_days().max()?);
    let week = |last: NaiveDate| last - Days::new(6)..=last;
    let steady_until =
        |days: &Daily| days.keys().copied().next_back().filter(|last| days.range(week(*last)).count() == 7);
    let behind = surfaces.iter().filter_map(|(_, days)| steady_until(days)).filter(|last| *last >= latest - LAG);
    let last = behind.min().unwrap_or(latest);
    let sum = |days: &Daily, last| days.range(week(last)).map(|(_, day)| *day).sum();
    let before = Some(last - Days::new(7)).filter(|before| earliest <= *week(*before).start());
    let figures = |(surface, days): &(Surface, Daily)| (*surface, sum(days, last), before.map(|it| sum(days, it)));
    let mut read = TrafficDays::default();
    for (surface, days) in surfaces {
        for (day, visits) in days.range(..=last) {
            read.days.entry(midnight(*day)).or_default().insert(*surface, *visits);
        }
    }
    Some(Traffic { last_day: midnight(last), first_day: None, read, surfaces: surfaces.iter().map(figures).collect() })
}
