//! Sites and their sources.

use anyhow::Result;
use rusqlite::{OptionalExtension, params};

use super::Store;
use crate::model::{Channel, SiteId, SourceId};

impl Store {
    /// Absent until the site is first polled.
    pub fn site_id(&self, name: &str) -> Result<Option<SiteId>> {
        Ok(self
            .db
            .prepare_cached("SELECT id FROM sites WHERE name = ?")?
            .query_row([name], |row| row.get(0))
            .optional()?)
    }

    /// Finds or adds a site. One that was renamed in the config is known by its URL, and keeps its
    /// history; `names` are all the configured sites.
    pub fn enrol_site(&self, name: &str, url: &str, names: &[&str]) -> Result<SiteId> {
        let mut known = self.site_id(name)?;
        if known.is_none() {
            let mut same_url =
                self.db.prepare_cached("SELECT id, name FROM sites WHERE url = ? ORDER BY last_round DESC")?;
            let rows =
                same_url.query_map([url], |row| row.try_into())?.collect::<Result<Vec<(SiteId, String)>, _>>()?;
            known = rows.into_iter().find(|(_, old)| !names.contains(&old.as_str())).map(|(id, _)| id);
        }
        let sql = "INSERT INTO sites (id, name, url) VALUES (?1, ?2, ?3)
                   ON CONFLICT (id) DO UPDATE SET name = ?2, url = ?3 WHERE name != ?2 OR url != ?3";
        self.db.prepare_cached(sql)?.execute(params![known, name, url])?;
        Ok(known.unwrap_or_else(|| SiteId(self.db.last_insert_rowid())))
    }

    pub fn source_id(&self, site: SiteId, channel: Channel, url: &str) -> Result<Option<SourceId>> {
        let mut query =
            self.db.prepare_cached("SELECT id FROM sources WHERE site_id = ? AND channel = ? AND url = ?")?;
        Ok(query.query_row(params![site, channel, url], |row| row.get(0)).optional()?)
    }
}
