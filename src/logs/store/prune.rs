//! Keeping the roll-ups from growing without end.

use anyhow::Result;
use rusqlite::params;

use crate::core::{Crawler, SiteId, Span, Time};
use crate::store::Store;

/// Rows of one table in one step.
const STEP: u32 = 5000;
/// Bots that are not in the table of crawlers are many, and come and go.
const BOT_RETENTION: Span = Span::days(90);
/// Servers rarely keep a log for longer, so no extract of it can be made.
const SKETCH_RETENTION: Span = Span::days(60);

impl Store {
    /// One small step of pruning.
    pub fn prune_crawls(&self, site: SiteId, retention: Span, now: Time) -> Result<()> {
        for (table, key, time) in [
            ("log_slots", "at", "at"),
            ("log_trails", "id", "touched"),
            ("unreadable_lines", "hour", "hour"),
            ("last_visits", "crawler, standing", "at"),
            ("source_visits", "day, key, crawler, standing", "day"),
            ("forbidden_visits", "day, crawler, standing", "day"),
            ("trap_visits", "address, agent", "last"),
            ("site_referrals", "day, host", "day"),
        ] {
            let sql = format!(
                "DELETE FROM {table} WHERE site_id = ?1 AND ({key}) IN
                 (SELECT {key} FROM {table} WHERE site_id = ?1 AND {time} < ?2 LIMIT {STEP})"
            );
            self.run(&sql, params![site, now - retention])?;
        }
        let sql = "DELETE FROM log_sketches WHERE rowid IN
                   (SELECT rowid FROM log_sketches WHERE site_id = ? AND touched < ? LIMIT ?)";
        self.run(sql, params![site, now - retention.min(SKETCH_RETENTION), STEP])?;
        for crawler in self.site_crawlers(site)? {
            let kept = if Crawler::named(&crawler).is_some() { retention } else { retention.min(BOT_RETENTION) };
            self.prune_crawler(site, &crawler, now - kept)?;
        }
        let sql =
            "DELETE FROM claims WHERE id IN (SELECT id FROM claims WHERE standing IS NOT NULL AND due < ? LIMIT ?)";
        self.run(sql, params![now, STEP])?;
        self.review_visited_urls(site, now)
    }

    fn prune_crawler(&self, site: SiteId, crawler: &str, before: Time) -> Result<()> {
        let sql = "DELETE FROM crawl_slots WHERE site_id = ?1 AND crawler = ?2 AND at IN
                   (SELECT at FROM crawl_slots WHERE site_id = ?1 AND crawler = ?2 AND at < ?3 LIMIT ?4)";
        self.run(sql, params![site, crawler, before, STEP])?;
        for table in ["site_crawlers", "last_visits"] {
            let sql = format!(
                "DELETE FROM {table} WHERE site_id = ?1 AND crawler = ?2
                 AND NOT EXISTS (SELECT 1 FROM crawl_slots WHERE site_id = ?1 AND crawler = ?2)"
            );
            self.run(&sql, params![site, crawler])?;
        }
        Ok(())
    }

    /// Drops a few rows about URLs that never became a story's, or whose story is gone.
    /// Crawlers add such rows all day, so this also runs with every reading of the logs.
    pub fn review_visited_urls(&self, site: SiteId, now: Time) -> Result<()> {
        if !self.knows_its_stories(site, now)? {
            return Ok(());
        }
        for table in ["first_visits", "page_referrals"] {
            let due = format!(
                "SELECT v.key, k.article_id IS NOT NULL FROM {table} v LEFT JOIN article_keys k USING (site_id, key)
                 WHERE v.site_id = ? AND review < ? ORDER BY review LIMIT {STEP}"
            );
            let keys: Vec<(i64, bool)> = self.all(&due, params![site, now], |row| row.try_into())?;
            let mut keep =
                self.db.prepare_cached(&format!("UPDATE {table} SET review = ? WHERE site_id = ? AND key = ?"))?;
            let mut discard =
                self.db.prepare_cached(&format!("DELETE FROM {table} WHERE review < ? AND site_id = ? AND key = ?"))?;
            for (key, is_story) in keys {
                match is_story {
                    true => keep.execute(params![now + Span::days(30), site, key])?,
                    false => discard.execute(params![now, site, key])?,
                };
            }
        }
        Ok(())
    }
}
