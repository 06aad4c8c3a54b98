//! Sites, their sources, and how their side jobs' last turns ended.

use anyhow::Result;
use rusqlite::{Row, params};

use super::Store;
use crate::core::{Channel, Job, JobFailure, SiteId, SourceId, Time};

impl Store {
    pub fn job_failures(&self, site: SiteId) -> Result<Vec<JobFailure>> {
        let sql = "SELECT job, failing_since, failure FROM side_jobs WHERE site_id = ? AND failure IS NOT NULL";
        self.all(sql, [site], |row| Ok(JobFailure { job: row.get(0)?, since: row.get(1)?, detail: row.get(2)? }))
    }

    pub fn note_job_failure(&self, site: SiteId, job: Job, detail: &str, now: Time) -> Result<()> {
        let sql =
            "INSERT INTO side_jobs (site_id, job, failure, failing_since) VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE
                   SET failure = excluded.failure, failing_since = coalesce(failing_since, excluded.failing_since)";
        self.run(sql, params![site, job, detail, now]).map(drop)
    }

    pub fn clear_job_failure(&self, site: SiteId, job: Job) -> Result<()> {
        let sql = "UPDATE side_jobs SET failure = NULL, failing_since = NULL WHERE site_id = ? AND job = ? AND failure IS NOT NULL";
        self.run(sql, params![site, job]).map(drop)
    }
}

/// A site's first and latest rounds. Absent before any.
#[derive(Clone, Copy, Debug, Default)]
pub struct RoundTimes {
    pub first: Option<Time>,
    pub last: Option<Time>,
}

impl Store {
    /// Absent until the site is first polled.
    pub fn site_id(&self, name: &str) -> Result<Option<SiteId>> {
        self.first("SELECT id FROM sites WHERE name = ?", [name], |row| row.get(0))
    }

    /// Finds or adds a site. One that was renamed in the config is known by its URL, and keeps its
    /// history; `names` are all the configured sites.
    pub fn enrol_site(&self, name: &str, url: &str, names: &[&str]) -> Result<SiteId> {
        let mut known = self.site_id(name)?;
        if known.is_none() {
            let same_url: Vec<(SiteId, String)> =
                self.all("SELECT id, name FROM sites WHERE url = ? ORDER BY last_round DESC", [url], |row| {
                    row.try_into()
                })?;
            known = same_url.into_iter().find(|(_, old)| !names.contains(&old.as_str())).map(|(id, _)| id);
        }
        let sql = "INSERT INTO sites (id, name, url) VALUES (?1, ?2, ?3)
                   ON CONFLICT (id) DO UPDATE SET name = ?2, url = ?3 WHERE name != ?2 OR url != ?3";
        self.run(sql, params![known, name, url])?;
        Ok(known.unwrap_or_else(|| SiteId(self.db.last_insert_rowid())))
    }

    pub fn source_id(&self, site: SiteId, channel: Channel, url: &str) -> Result<Option<SourceId>> {
        self.first(
            "SELECT id FROM sources WHERE site_id = ? AND channel = ? AND url = ?",
            params![site, channel, url],
            |row| row.get(0),
        )
    }

    pub fn enrol_source(&self, site: SiteId, channel: Channel, url: &str, name: &str) -> Result<SourceId> {
        if let Some(id) = self.source_id(site, channel, url)? {
            self.run(
                "UPDATE sources SET name = ?2, active = 1 WHERE id = ?1 AND (name != ?2 OR NOT active)",
                params![id, name],
            )?;
            return Ok(id);
        }
        self.run(
            "INSERT INTO sources (site_id, channel, url, name) VALUES (?, ?, ?, ?)",
            params![site, channel, url, name],
        )?;
        Ok(SourceId(self.db.last_insert_rowid()))
    }

    pub fn active_sources(&self, site: SiteId) -> Result<Vec<SourceId>> {
        self.all("SELECT id FROM sources WHERE site_id = ? AND active", [site], |row| row.get(0))
    }

    /// Marks the sources that have left the config. One that returns starts with a new baseline.
    pub fn retire_sources(&self, is_configured: impl Fn(SourceId) -> bool) -> Result<()> {
        let active: Vec<SourceId> = self.all("SELECT id FROM sources WHERE active", [], |row| row.get(0))?;
        for id in active.into_iter().filter(|id| !is_configured(*id)) {
            self.run("UPDATE sources SET active = 0 WHERE id = ?", [id])?;
            self.run("DELETE FROM source_states WHERE source_id = ?", [id])?;
            self.run("DELETE FROM current_links WHERE source_id = ?", [id])?;
        }
        Ok(())
    }

    /// Whether every source of the site was unreachable at its last poll.
    pub fn is_unreachable(&self, site: SiteId) -> Result<bool> {
        Ok(self.first("SELECT dark FROM sites WHERE id = ?", [site], |row| row.get(0))?.unwrap_or_default())
    }

    pub fn round_times(&self, site: SiteId) -> Result<RoundTimes> {
        let times = |row: &Row| Ok(RoundTimes { first: row.get(0)?, last: row.get(1)? });
        Ok(self.first("SELECT first_round, last_round FROM sites WHERE id = ?", [site], times)?.unwrap_or_default())
    }

    /// `unreachable` says that every source was, at its last poll.
    pub fn note_round(&self, site: SiteId, now: Time, unreachable: bool) -> Result<()> {
        let sql = "UPDATE sites SET first_round = coalesce(first_round, ?2), last_round = ?2, dark = ?3 WHERE id = ?1";
        self.run(sql, params![site, now, unreachable]).map(drop)
    }
}
