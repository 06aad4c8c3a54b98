//! What is wrong with a site's logs.

use std::path::PathBuf;

use anyhow::Result;
use rusqlite::params;

use crate::model::visit::{LogTrouble, SLOT, Sample};
use crate::model::{SiteId, Span, Time};
use crate::store::Store;
use crate::store::columns::Packed;

/// Longer than the hourly delivery of a CDN's logs.
const STOPPED_AFTER: Span = Span::hours(2);

impl Store {
    /// `patterns` are the site's `access_logs`. Unreadable lines are counted from `from` on.
    pub fn log_troubles(&self, site: SiteId, patterns: &[PathBuf], from: Time, now: Time) -> Result<Vec<LogTrouble>> {
        let mut troubles = Vec::new();
        for pattern in patterns {
            troubles.extend(self.pattern_troubles(site, &pattern.to_string_lossy(), now)?);
        }
        if self.logs_show_a_proxy(site, from, now)? {
            troubles.push(LogTrouble::ProxyAddresses);
        }
        let sql = "SELECT sum(lines), sample, max(hour) FROM unreadable_lines WHERE site_id = ? AND hour >= ?";
        let (count, sample): (Option<i64>, Option<Packed<Sample>>) =
            self.db.prepare_cached(sql)?.query_row(params![site, from.hour()], |row| Ok((row.get(0)?, row.get(1)?)))?;
        troubles.extend(count.zip(sample).map(|(count, Packed(sample))| LogTrouble::UnreadableLines { count, sample }));
        Ok(troubles)
    }

    fn pattern_troubles(&self, site: SiteId, pattern: &str, now: Time) -> Result<Vec<LogTrouble>> {
        let sql = "SELECT troubles, grew, last_round FROM log_patterns JOIN sites ON id = site_id
                   WHERE site_id = ? AND pattern = ?";
        let row: Option<(Packed<Vec<LogTrouble>>, Time, Option<Time>)> =
            self.first(sql, params![site, pattern], |row| row.try_into())?;
        let Some((Packed(mut troubles), grew, last_round)) = row else { return Ok(Vec::new()) };
        // While newsmon is not running, it cannot know whether a log grows.
        if troubles.is_empty() && last_round.is_some_and(|looked| looked.min(now) - grew > STOPPED_AFTER) {
            troubles.push(LogTrouble::Stopped { path: pattern.into(), since: grew });
        }
        Ok(troubles)
    }

    /// Whether, in the logs' last hours, no crawler was verified, and either nearly every address
    /// was a proxy's or several crawlers had nothing but impostors.
    pub fn logs_show_a_proxy(&self, site: SiteId, from: Time, now: Time) -> Result<bool> {
        let Some(until) = self.logged_until(site, now)?.filter(|until| *until + SLOT > from) else { return Ok(false) };
        let period = until - Span::hours(3)..until + SLOT;
        let crawlers = self.crawler_totals(site, period.clone())?;
        if crawlers.iter().any(|crawler| crawler.verified > 0) {
            return Ok(false);
        }
        let traffic = self.traffic(site, period)?;
        let (requests, masked) =
            traffic.iter().fold((0, 0), |(all, masked), (_, slot)| (all + slot.requests, masked + slot.masked));
        let all_false = crawlers.iter().filter(|crawler| crawler.impostors >= 20 && crawler.unverified == 0).count();
        Ok((requests >= 10 && masked * 10 >= requests * 9) || all_false >= 2)
    }
}
