//! Announcements on disk, until a round takes them in.

use anyhow::Result;
use rusqlite::params;
use url::Url;

use crate::core::{SiteId, Time};
use crate::store::Store;
use crate::store::columns::Packed;
use crate::stories::announcement::Announcement;
use crate::urls::Key;

/// Weeks of a very large paper, so only a site that nothing polls gets here.
pub const MOST_WAITING: usize = 50_000;
/// They share a round's transaction.
const MOST_PER_ROUND: u32 = 2000;

impl Store {
    /// A story has one place in the inbox, however often it is told of. For the caller's transaction.
    pub fn add_announcement(&self, site: SiteId, mut announcement: Announcement, now: Time) -> Result<()> {
        let key = Key::of(&announcement.url);
        let sql = "SELECT announcement FROM inbox WHERE site_id = ? AND key = ?";
        if let Some(Ok(Packed(earlier))) = self.first(sql, params![site, key], |row| Ok(row.get(0)))? {
            announcement = announcement.after(earlier);
        }
        let due = announcement.published.map_or(now, |published| published.max(now));
        let sql = "INSERT OR REPLACE INTO inbox VALUES (?, ?, ?, ?)";
        self.run(sql, params![site, key, due, Packed(&announcement)]).map(drop)
    }

    pub fn waiting_announcements(&self, site: SiteId) -> Result<usize> {
        let count = self.first("SELECT count(*) FROM inbox WHERE site_id = ?", [site], |row| row.get::<_, u32>(0))?;
        Ok(count.unwrap_or(0) as usize)
    }

    /// The time of a story that waits in the inbox because it is scheduled.
    pub fn scheduled_for(&self, url: &Url, now: Time) -> Result<Option<Time>> {
        let sql = "SELECT due FROM inbox WHERE site_id IN (SELECT id FROM sites) AND key = ? AND due > ?";
        self.first(sql, params![Key::of(url), now], |row| row.get(0))
    }

    /// Those whose time has come, oldest first. A round that is rolled back leaves them in the inbox.
    pub fn take_announcements(&self, site: SiteId, now: Time) -> Result<Vec<Announcement>> {
        let sql = "SELECT rowid, announcement FROM inbox WHERE site_id = ? AND due <= ? ORDER BY due, rowid LIMIT ?";
        let rows = self.all(sql, params![site, now, MOST_PER_ROUND], |row| Ok((row.get::<_, i64>(0)?, row.get(1))))?;
        let mut announcements = Vec::new();
        for (row, announcement) in rows {
            self.run("DELETE FROM inbox WHERE rowid = ?", [row])?;
            match announcement {
                Ok(Packed(announcement)) => announcements.push(announcement),
                Err(error) => tracing::warn!("an announcement is unreadable, and was dropped: {error}"),
            }
        }
        Ok(announcements)
    }
}
