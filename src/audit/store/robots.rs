//! The versions of each robots.txt.

use anyhow::Result;
use rusqlite::{Row, params};
use url::Url;

use crate::audit::rules::versions::StoredVersion;
use crate::core::{SiteId, Time};
use crate::read::robots::{Robots, RobotsVersion};
use crate::store::Store;
use crate::store::columns::Packed;

/// Of one file.
const VERSIONS_KEPT: u32 = 30;

fn stored(row: &Row) -> rusqlite::Result<Option<StoredVersion>> {
    let (url, version, first_seen, last_seen, Packed(rules)): (String, _, _, _, _) = row.try_into()?;
    Ok(url.parse().ok().map(|url| StoredVersion { url, version: RobotsVersion(version), first_seen, last_seen, rules }))
}

impl Store {
    /// The `told` version stays, however many others come.
    pub fn save_robots(&self, site: SiteId, url: &Url, rules: &Robots, told: RobotsVersion, now: Time) -> Result<()> {
        let (url, version) = (url.as_str(), rules.version().0);
        let sql = "UPDATE robots_versions SET last_seen = ? WHERE site_id = ? AND url = ? AND version = ?";
        if self.run(sql, params![now, site, url, version])? == 0 {
            let sql = "INSERT INTO robots_versions VALUES (?1, ?2, ?3, ?4, ?4, ?5)";
            self.run(sql, params![site, url, version, now, Packed(rules)])?;
            let sql = "DELETE FROM robots_versions WHERE version != ?3 AND rowid IN (SELECT rowid FROM robots_versions
                       WHERE site_id = ?1 AND url = ?2 ORDER BY last_seen DESC LIMIT -1 OFFSET ?4)";
            self.run(sql, params![site, url, told.0, VERSIONS_KEPT])?;
        }
        Ok(())
    }

    /// Those that were served at `from` or later, by file and then the oldest first.
    pub fn robots_versions(&self, site: SiteId, from: Time) -> Result<Vec<StoredVersion>> {
        let sql = "SELECT url, version, first_seen, last_seen, rules FROM robots_versions
                   WHERE site_id = ? AND last_seen >= ? ORDER BY url, first_seen";
        Ok(self.all(sql, params![site, from], stored)?.into_iter().flatten().collect())
    }
}
