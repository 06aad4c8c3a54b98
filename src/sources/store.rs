//! Sources that the config lacks, and the names that a site gives its pages.

use anyhow::Result;
use rusqlite::types::Type;
use rusqlite::{Row, params};
use url::Url;

use super::found::{FoundSource, Learned, PageNames, Standing};
use crate::core::{SiteId, SourceId};
use crate::store::Store;

impl Store {
    /// Empty for a site that was never polled.
    pub fn learned(&self, site_name: &str) -> Result<Learned> {
        let Some(site) = self.site_id(site_name)? else { return Ok(Learned::default()) };
        let sql = "SELECT url, channel, name, found, offered, standing FROM found_sources WHERE site_id = ? ORDER BY found, url";
        let found = self.all(sql, [site], |row| {
            let standing = match row.get_ref(5)?.as_str()? {
                "offered" => Standing::Offered,
                "unlinked" => Standing::Unlinked,
                _ => Standing::Retired,
            };
            let (channel, name, found, offered) = (row.get(1)?, row.get(2)?, row.get(3)?, row.get(4)?);
            Ok(FoundSource { url: url(row)?, channel, name, found, offered, standing })
        })?;
        let sql =
            "SELECT url, menu_text, title FROM sources WHERE site_id = ? AND coalesce(menu_text, title) IS NOT NULL";
        let names =
            self.all(sql, [site], |row| Ok(PageNames { url: url(row)?, menu_text: row.get(1)?, title: row.get(2)? }))?;
        Ok(Learned { found, names })
    }

    pub fn save_found_source(&self, site: SiteId, source: &FoundSource) -> Result<()> {
        let FoundSource { channel, url, name, found, offered, standing } = source;
        let standing = match standing {
            Standing::Offered => "offered",
            Standing::Unlinked => "unlinked",
            Standing::Retired => "retired",
        };
        let sql = "INSERT OR REPLACE INTO found_sources VALUES (?, ?, ?, ?, ?, ?, ?)";
        self.run(sql, params![site, url.as_str(), channel, name, found, offered, standing]).map(drop)
    }

    pub fn forget_found_source(&self, site: SiteId, url: &Url) -> Result<()> {
        self.run("DELETE FROM found_sources WHERE site_id = ? AND url = ?", params![site, url.as_str()]).map(drop)
    }

    /// The sources that were once polled, and are no longer.
    pub fn former_sources(&self, site: SiteId) -> Result<Vec<Url>> {
        self.all("SELECT url FROM sources WHERE site_id = ? AND NOT active", [site], url)
    }

    pub fn save_menu_text(&self, source: SourceId, text: &str) -> Result<()> {
        self.run("UPDATE sources SET menu_text = ? WHERE id = ?", params![text, source]).map(drop)
    }
}

/// The first column.
fn url(row: &Row) -> rusqlite::Result<Url> {
    Url::parse(row.get_ref(0)?.as_str()?)
        .map_err(|error| rusqlite::Error::FromSqlConversionFailure(0, Type::Text, error.into()))
}
