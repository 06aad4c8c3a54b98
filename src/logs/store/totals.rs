//! What the logs show about a site in a period.

use std::collections::BTreeMap;
use std::ops::Range;

use anyhow::Result;
use rusqlite::{Row, params};

use super::standing::Attribution;
use crate::core::{SiteId, Span, Time};
use crate::logs::types::{
    Authenticity, Counts, CrawlerTotals, ForbiddenVisits, LastVisit, Referrer, RequestTotals, Revisits, SLOT,
    SourceVisits, Trapped, period_start,
};
use crate::store::Store;

const COUNTS: &str = "sum(visits), sum(server_errors), sum(throttled), sum(refused), sum(timed), sum(millis)";

impl Store {
    /// Every crawler that came, the busiest first. The period starts on the hour.
    pub fn crawler_totals(&self, site: SiteId, period: Range<Time>) -> Result<Vec<CrawlerTotals>> {
        let sql = format!(
            "SELECT min(standing, 0), {COUNTS} FROM crawl_slots
             WHERE site_id = ? AND crawler = ? AND at >= ? AND at < ? GROUP BY 1"
        );
        let mut crawlers = Vec::new();
        for name in self.site_crawlers(site)? {
            let values = params![site, name, period.start.hour(), period.end];
            let groups: Vec<(Attribution, Counts)> = self.all(&sql, values, |row| Ok((row.get(0)?, counts(row)?)))?;
            if groups.is_empty() {
                continue;
            }
            let mut totals = CrawlerTotals { last: self.last_visit(site, &name)?, name, ..CrawlerTotals::default() };
            for (whose, counts) in groups {
                match whose.standing() {
                    Authenticity::Impostor => totals.impostors = counts.visits,
                    Authenticity::Verified => totals.verified = counts.visits,
                    Authenticity::Unverified => totals.unverified = counts.visits,
                }
                if whose.standing() != Authenticity::Impostor {
                    totals.counts += counts;
                }
            }
            crawlers.push(totals);
        }
        crawlers.sort_by_key(|totals| -totals.counts.visits);
        Ok(crawlers)
    }

    pub(super) fn site_crawlers(&self, site: SiteId) -> Result<Vec<String>> {
        self.all("SELECT crawler FROM site_crawlers WHERE site_id = ?", [site], |row| row.get(0))
    }

    pub fn last_visit(&self, site: SiteId, crawler: &str) -> Result<Option<LastVisit>> {
        let sql =
            "SELECT at, address, agent FROM last_visits WHERE site_id = ? AND crawler = ? ORDER BY at DESC LIMIT 1";
        let visit = |row: &Row| Ok(LastVisit { at: row.get(0)?, address: row.get(1)?, agent: row.get(2)? });
        self.first(sql, params![site, crawler], visit)
    }

    /// A crawler's visits in each hour that had any, oldest first, without impostors.
    pub fn crawl_hours(&self, site: SiteId, crawler: &str, period: Range<Time>) -> Result<Vec<(Time, Counts)>> {
        let sql = format!(
            "SELECT at - at % 3600, {COUNTS} FROM crawl_slots
             WHERE site_id = ? AND crawler = ? AND at >= ? AND at < ? AND standing != ? GROUP BY 1 ORDER BY 1"
        );
        let values =
            params![site, crawler, period.start.hour(), period.end, Attribution::Settled(Authenticity::Impostor)];
        self.all(&sql, values, |row| Ok((row.get(0)?, counts(row)?)))
    }

    /// A crawler's visits of one standing, by slot, oldest first. Those that wait for their first
    /// lookup may yet be an impostor's, and are left out.
    pub fn crawl_slots(
        &self,
        site: SiteId,
        crawler: &str,
        standing: Authenticity,
        period: Range<Time>,
    ) -> Result<Vec<(Time, Counts)>> {
        let sql = format!(
            "SELECT at, {COUNTS} FROM crawl_slots s
             WHERE site_id = ?1 AND crawler = ?2 AND at >= ?3 AND at < ?4 AND min(standing, 0) = ?5
               AND (standing <= 0 OR (SELECT failures FROM claims WHERE id = s.standing) > 0)
             GROUP BY at ORDER BY at"
        );
        let values = params![site, crawler, period.start, period.end, Attribution::Settled(standing)];
        self.all(&sql, values, |row| Ok((row.get(0)?, counts(row)?)))
    }

    /// All requests in each slot that had any, oldest first.
    pub fn traffic(&self, site: SiteId, period: Range<Time>) -> Result<Vec<(Time, RequestTotals)>> {
        let sql = "SELECT at, requests, masked, server_errors, readers, reader_errors FROM log_slots
                   WHERE site_id = ? AND at >= ? AND at < ? ORDER BY at";
        self.all(sql, params![site, period_start(period.start, SLOT), period.end], |row| {
            let (at, requests, masked, server_errors, readers, reader_errors) = row.try_into()?;
            Ok((at, RequestTotals { requests, masked, server_errors, readers, reader_errors }))
        })
    }

    /// The start of the newest slot with a request, up to `now`. Absent if no log was ever read.
    pub fn logged_until(&self, site: SiteId, now: Time) -> Result<Option<Time>> {
        let mut query = self.db.prepare_cached("SELECT max(at) FROM log_slots WHERE site_id = ? AND at <= ?")?;
        Ok(query.query_row(params![site, now], |row| row.get(0))?)
    }

    /// Counted by whole UTC days.
    pub fn source_visits(&self, site: SiteId, period: Range<Time>) -> Result<Vec<SourceVisits>> {
        let sql = "SELECT crawler, key, sum(visits), min(first), max(last) FROM source_visits
                   WHERE site_id = ? AND day >= ? AND day < ? AND last >= ? GROUP BY crawler, key";
        let values = params![site, period_start(period.start, Span::days(1)), period.end, period.start];
        self.all(sql, values, |row| {
            let (crawler, key, visits, first, last) = row.try_into()?;
            Ok(SourceVisits { crawler, key, revisits: Revisits { visits, first, last } })
        })
    }

    /// By crawler, counted by whole UTC days.
    pub fn forbidden_visits(&self, site: SiteId, period: Range<Time>) -> Result<BTreeMap<String, ForbiddenVisits>> {
        let sql = "SELECT crawler, sum(visits), min(first), max(last), min(path) FROM forbidden_visits
                   WHERE site_id = ? AND day >= ? AND day < ? AND last >= ? GROUP BY crawler";
        let values = params![site, period_start(period.start, Span::days(1)), period.end, period.start];
        let rows = self.all(sql, values, |row| {
            let (crawler, visits, first, last, path) = row.try_into()?;
            Ok((crawler, ForbiddenVisits { revisits: Revisits { visits, first, last }, path }))
        })?;
        Ok(rows.into_iter().collect())
    }

    /// The busiest first, counted by whole UTC days.
    pub fn referrers(&self, site: SiteId, period: Range<Time>) -> Result<Vec<Referrer>> {
        let sql = "SELECT host, sum(visits) FROM site_referrals
                   WHERE site_id = ? AND day >= ? AND day < ? AND last >= ? GROUP BY host ORDER BY 2 DESC, host";
        let values = params![site, period_start(period.start, Span::days(1)), period.end, period.start];
        self.all(sql, values, |row| Ok(Referrer { host: row.get(0)?, visits: row.get(1)? }))
    }

    /// The latest first.
    pub fn trapped(&self, site: SiteId, from: Time) -> Result<Vec<Trapped>> {
        let sql = "SELECT agent, address, visits, last FROM trap_visits WHERE site_id = ? AND last >= ?
                   ORDER BY last DESC, address";
        self.all(sql, params![site, from], |row| {
            let (user_agent, address, visits, last_visit) = row.try_into()?;
            Ok(Trapped { user_agent, address, visits, last_visit })
        })
    }
}

/// [`COUNTS`], from the second column on.
fn counts(row: &Row) -> rusqlite::Result<Counts> {
    let (_, visits, server_errors, throttled, refused, timed, millis): (i64, _, _, _, _, _, _) = row.try_into()?;
    Ok(Counts { visits, server_errors, throttled, refused, timed, millis })
}
