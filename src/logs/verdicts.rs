//! The roll-ups, put before the rules for `crawler-errors` and `crawl-drop`.

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::evidence::LogEvidence;
use super::rules::verdicts::CrawlerLog;
use super::rules::{self, CURRENT_WITHIN, CrawlerRecord, ERROR_HISTORY, RATE_HISTORY, health};
use super::types::{Authenticity, SLOT};
use crate::config::Config;
use crate::core::{SiteId, Span, Time, Verdict};
use crate::store::Store;
use crate::store::states::Remembered;

/// The rate takes a week of rows to judge, and within an hour only late lines can change it.
const RATE_KEEPS: Span = Span::minutes(20);

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct LogsState {
    /// When the crawl rate was last judged, and up to which hour of the logs.
    rate_judged: Option<(Time, Time)>,
}

impl Remembered for LogsState {
    const NAME: &str = "logs";
}

pub fn verdicts(store: &Store, config: &Config, id: SiteId, now: Time) -> Result<Vec<Verdict<LogEvidence>>> {
    let Some(until) = store.logged_until(id, now)?.filter(|until| now - *until <= CURRENT_WITHIN) else {
        return Ok(Vec::new());
    };
    // Googlebot-News, for one, has no User-Agent of its own to be seen by.
    let watched = config.crawlers.watch.iter().filter(|crawler| !crawler.agents.is_empty());
    let watched: Vec<_> = watched.map(|crawler| crawler.name).collect();
    let (incidents, others) = (store.open_incidents(id)?, store.spells_since(id, now - Span::hours(1))?);

    let period = until - ERROR_HISTORY..until + SLOT;
    let log = |&crawler| {
        Ok(CrawlerLog {
            crawler,
            verified: store.crawl_slots(id, crawler, Authenticity::Verified, period.clone())?,
            unverified: store.crawl_slots(id, crawler, Authenticity::Unverified, period.clone())?,
            last: store.last_visit(id, crawler)?,
        })
    };
    let logs: Vec<_> = watched.iter().map(log).collect::<Result<_>>()?;
    let mut verdicts =
        Vec::from_iter(rules::verdicts::on_errors(&logs, &store.traffic(id, period)?, until, &incidents, &others));

    let LogsState { rate_judged } = store.site_state(id)?;
    if !rate_judged.is_some_and(|(at, hour)| hour == until.hour() && (at..at + RATE_KEEPS).contains(&now)) {
        store.save_site_state(id, &LogsState { rate_judged: Some((now, until.hour())) })?;
        let usual_before = rules::verdicts::usual_before(&incidents, until, now);
        let period = usual_before - RATE_HISTORY..until.hour();
        let traffic = store.traffic(id, period.clone())?;
        let hours = watched.iter().map(|crawler| store.crawl_hours(id, crawler, period.clone()));
        let hours: Vec<_> = hours.collect::<Result<_>>()?;
        let records = watched.iter().zip(&hours).map(|(crawler, visits)| CrawlerRecord {
            crawler,
            visits,
            traffic: &traffic,
            until,
        });
        let behind_proxy = health::shows_a_proxy(&store.log_health(id, &[], period.start, now)?);
        verdicts.extend(rules::verdicts::on_rate(records, usual_before, behind_proxy, &incidents));
    }
    Ok(verdicts)
}
