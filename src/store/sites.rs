//! Sites, their sources, and the summaries of both.

use anyhow::Result;
use rusqlite::types::FromSql;
use rusqlite::{Params, params};
use serde::de::DeserializeOwned;

use super::Store;
use super::columns::Packed;
use crate::core::{Channel, SiteId, SourceId};
use crate::monitor::summary::{SiteSummary, SourceSummary};
use crate::stories::rests::PageRests;
use crate::stories::rows::CurrentLink;
use crate::urls::FileKey;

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

    /// Marks the sources that have left the config. One that returns starts with a new baseline.
    pub fn retire_sources(&self, is_configured: impl Fn(SourceId) -> bool) -> Result<()> {
        let active: Vec<SourceId> = self.all("SELECT id FROM sources WHERE active", [], |row| row.get(0))?;
        for id in active.into_iter().filter(|id| !is_configured(*id)) {
            self.run("UPDATE sources SET active = 0 WHERE id = ?", [id])?;
            self.run("DELETE FROM source_summaries WHERE source_id = ?", [id])?;
            self.run("DELETE FROM current_links WHERE source_id = ?", [id])?;
        }
        Ok(())
    }

    pub fn site_summary(&self, site: SiteId) -> Result<SiteSummary> {
        self.summary("SELECT summary FROM sites WHERE id = ? AND summary IS NOT NULL", [site])
    }

    pub fn save_site_summary(&self, site: SiteId, summary: &SiteSummary, unreachable: bool) -> Result<()> {
        let sql = "UPDATE sites SET first_round = coalesce(first_round, ?2), last_round = ?2, dark = ?3, summary = ?4 WHERE id = ?1";
        self.run(sql, params![site, summary.last_round, unreachable, Packed(summary)]).map(drop)
    }

    /// For a side job, within its transaction.
    pub fn update_page_rests(&self, site: SiteId, update: impl FnOnce(&mut PageRests)) -> Result<()> {
        let mut summary = self.site_summary(site)?;
        update(&mut summary.page_rests);
        self.run("UPDATE sites SET summary = ? WHERE id = ?", params![Packed(&summary), site]).map(drop)
    }

    /// Whether every source of the site was unreachable at its last poll.
    pub fn is_unreachable(&self, site: SiteId) -> Result<bool> {
        Ok(self.first("SELECT dark FROM sites WHERE id = ?", [site], |row| row.get(0))?.unwrap_or_default())
    }

    pub fn source_summary(&self, source: SourceId) -> Result<SourceSummary> {
        self.summary("SELECT summary FROM source_summaries WHERE source_id = ?", [source])
    }

    /// Also copies what reports show into the source's row.
    pub fn save_source_summary(&self, source: SourceId, summary: &SourceSummary) -> Result<()> {
        let sql = "INSERT INTO source_summaries VALUES (?1, ?2) ON CONFLICT DO UPDATE SET summary = ?2";
        self.run(sql, params![source, Packed(summary)])?;
        let SourceSummary { first_poll, last_poll, last_good, answer, freshness, reading, .. } = summary;
        let status = answer.as_ref().map(|answer| answer.status);
        let sql = "UPDATE sources SET first_poll = ?, last_poll = ?, last_good = ?, last_status = ?, last_fresh_link = ?, guard = ?, title = ? WHERE id = ?";
        self.run(
            sql,
            params![
                first_poll,
                last_poll,
                last_good,
                status,
                freshness.silence.last_broken,
                freshness.guard,
                reading.title,
                source
            ],
        )
        .map(drop)
    }

    /// `part` is an index's child, or absent for the source's own document.
    pub fn current_links(&self, source: SourceId, part: Option<FileKey>) -> Result<Vec<CurrentLink>> {
        self.summary(
            "SELECT links FROM current_links WHERE source_id = ? AND part = coalesce(?, 0)",
            params![source, part],
        )
    }

    pub fn save_current_links(&self, source: SourceId, part: Option<FileKey>, links: &[CurrentLink]) -> Result<()> {
        let sql = "INSERT INTO current_links VALUES (?1, coalesce(?2, 0), ?3) ON CONFLICT DO UPDATE SET links = ?3";
        self.run(sql, params![source, part, Packed(links)]).map(drop)
    }

    pub fn forget_current_links(&self, source: SourceId, part: FileKey) -> Result<()> {
        self.run("DELETE FROM current_links WHERE source_id = ? AND part = ?", params![source, part]).map(drop)
    }

    /// A summary can be learned again, so one that cannot be read does not stop the site.
    fn summary<T: DeserializeOwned + Default>(&self, sql: &str, values: impl Params) -> Result<T> {
        let read = self.first(sql, values, |row| Ok(Packed::<T>::column_result(row.get_ref(0)?)))?;
        let read = read
            .transpose()
            .inspect_err(|error| tracing::warn!("a stored summary is unreadable and starts afresh: {error}"));
        Ok(read.ok().flatten().map(|packed| packed.0).unwrap_or_default())
    }
}
