//! What the daily audit and the checks of stories' pages have found.

mod pages;
mod robots;

use anyhow::Result;
use rusqlite::types::{Assign, FromSql, FromSqlError, FromSqlResult, ValueRef};
use rusqlite::{ToSql, params};

use super::finding::Finding;
use super::record::StandingFinding;
use super::state::AuditState;
use crate::core::{Fault, SiteId, SourceId, Span, Time};
use crate::store::Store;
use crate::store::columns::Packed;

/// Long enough to look back on a quarter's work.
const FIXED_KEPT: Span = Span::days(90);

impl ToSql for Fault {
    fn to_sql(&self, to: Assign) -> rusqlite::Result<()> {
        self.name().to_sql(to)
    }
}

impl FromSql for Fault {
    fn column_result(value: ValueRef) -> FromSqlResult<Self> {
        Self::named(value.as_str()?).ok_or(FromSqlError::InvalidType)
    }
}

impl Store {
    /// Those that stand and those that were fixed at `fixed_since` or later, worst first.
    pub fn findings(&self, site: SiteId, fixed_since: Option<Time>) -> Result<Vec<StandingFinding>> {
        let sql = "SELECT cause, cases, first_seen, last_seen, fixed FROM findings
                   WHERE site_id = ? AND (fixed IS NULL OR fixed >= ?)";
        let mut found = self.all(sql, params![site, fixed_since], |row| {
            let (fault, Packed(cases), first_seen, last_seen, fixed) = row.try_into()?;
            Ok(StandingFinding { fault, cases, first_seen, last_seen, fixed })
        })?;
        found.sort_by_key(|finding| (finding.fault, finding.first_seen));
        Ok(found)
    }

    /// When the site was last audited.
    pub fn audited(&self, site: SiteId) -> Result<Option<Time>> {
        Ok(self.site_state::<AuditState>(site)?.audited)
    }

    pub fn source_url(&self, source: SourceId) -> Result<Option<String>> {
        self.first("SELECT url FROM sources WHERE id = ?", [source], |row| row.get(0))
    }

    /// Takes in one audit's findings, which are in the order of their causes. The `unseen` ones stand as they were.
    pub fn save_audit(&self, site: SiteId, findings: &[Finding], unseen: &[Fault], now: Time) -> Result<()> {
        let standing = self.findings(site, None)?;
        for cases in findings.chunk_by(|a, b| a.fault == b.fault) {
            let fault = cases[0].fault;
            let first_seen = standing.iter().find(|known| known.fault == fault).map_or(now, |known| known.first_seen);
            let sql = "INSERT OR REPLACE INTO findings VALUES (?, ?, ?, ?, NULL, ?)";
            self.run(sql, params![site, fault, first_seen, now, Packed(cases)])?;
        }
        let is_gone = |fault: Fault| !unseen.contains(&fault) && findings.iter().all(|finding| finding.fault != fault);
        for gone in standing.iter().filter(|known| is_gone(known.fault)) {
            let sql = "UPDATE findings SET fixed = ? WHERE site_id = ? AND cause = ? AND fixed IS NULL";
            self.run(sql, params![now, site, gone.fault])?;
        }
        self.run("DELETE FROM findings WHERE site_id = ? AND fixed < ?", params![site, now - FIXED_KEPT]).map(drop)
    }
}
