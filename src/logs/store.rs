//! What the access logs show, rolled up, and how the logs are doing.

mod claims;
mod prune;
mod rollup;
mod standing;
mod stories;
mod totals;
mod trails;

use std::path::PathBuf;

use anyhow::Result;
use rusqlite::params;

use super::types::{LogHealth, PatternHealth, SLOT};
use crate::core::{SiteId, Span, Time};
use crate::store::Store;
use crate::store::columns::Packed;

/// Long enough for several crawlers to have come, and short enough to notice a mended setting.
const LATEST: Span = Span::hours(3);

impl Store {
    /// `patterns` are the site's `access_logs`. Nothing from before `from` counts.
    pub fn log_health(&self, site: SiteId, patterns: &[PathBuf], from: Time, now: Time) -> Result<LogHealth> {
        let last_round = self.first("SELECT last_round FROM sites WHERE id = ?", [site], |row| row.get(0))?.flatten();
        let mut health = LogHealth { last_round, ..LogHealth::default() };
        for pattern in patterns.iter().map(|pattern| pattern.to_string_lossy()) {
            let sql = "SELECT pattern, troubles, grew FROM log_patterns WHERE site_id = ? AND pattern = ?";
            health.patterns.extend(self.first(sql, params![site, pattern], |row| {
                let (pattern, Packed(troubles), grew) = row.try_into()?;
                Ok(PatternHealth { pattern, troubles, grew })
            })?);
        }
        if let Some(until) = self.logged_until(site, now)?.filter(|until| *until + SLOT > from) {
            let period = until - LATEST..until + SLOT;
            health.crawlers = self.crawler_totals(site, period.clone())?;
            for (_, slot) in self.traffic(site, period)? {
                health.traffic += slot;
            }
        }
        let sql = "SELECT sum(lines), sample, max(hour) FROM unreadable_lines WHERE site_id = ? AND hour >= ?";
        let (count, sample): (Option<i64>, Option<Packed<_>>) =
            self.db.prepare_cached(sql)?.query_row(params![site, from.hour()], |row| Ok((row.get(0)?, row.get(1)?)))?;
        health.unreadable = count.zip(sample.map(|Packed(sample)| sample));
        Ok(health)
    }
}
