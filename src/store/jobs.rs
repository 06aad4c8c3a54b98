//! How side jobs' last turns ended.

use anyhow::Result;
use rusqlite::params;

use super::Store;
use crate::core::job::{Job, JobFailure};
use crate::core::{SiteId, Time};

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
