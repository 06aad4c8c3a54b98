//! The queries behind reports.

mod hours;
mod pack;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use anyhow::Result;
use rusqlite::{Row, params};

use super::recorded::{Polling, SourceSighting};
use crate::core::{Channel, SiteId, SourceId, StoryId, Time};
use crate::store::Store;
use crate::stories::store::{IS_STORY, STORY, story};
use crate::stories::story::{Sighting, Story};

impl Store {
    /// Every source that the site has had, by channel and URL.
    pub fn pollings(&self, site: SiteId) -> Result<BTreeMap<(Channel, String), (SourceId, Polling)>> {
        let sql = "SELECT channel, url, id, first_poll, last_poll, last_good, last_status, last_fresh_link, guard,
                     lacks_labels
                   FROM sources WHERE site_id = ?";
        self.all(sql, [site], |row| {
            let (channel, url, id, first_poll, last_poll, last_good, last_status, last_fresh_link, guard, lacks_labels) =
                row.try_into()?;
            Ok((
                (channel, url),
                (id, Polling { first_poll, last_poll, last_good, last_status, last_fresh_link, guard, lacks_labels }),
            ))
        })
        .map(BTreeMap::from_iter)
    }

    /// Hands over every story that was seen by `now`, with its site and its headlines, former ones too, the last one
    /// met first.
    pub fn each_headline(&self, now: Time, mut take: impl FnMut(SiteId, StoryId, &str)) -> Result<()> {
        let sql = "SELECT article_id, group_concat(former_title, ' ') FROM corrections GROUP BY article_id";
        let former = BTreeMap::from_iter(self.all(sql, [], |row| <(StoryId, String)>::try_from(row))?);
        let sql =
            format!("SELECT site_id, id, title FROM articles WHERE {IS_STORY} AND first_seen <= ? ORDER BY id DESC");
        let mut query = self.db.prepare_cached(&sql)?;
        let mut rows = query.query([now])?;
        while let Some(row) = rows.next()? {
            let (id, title) = (row.get(1)?, row.get_ref(2)?.as_str_or_null()?.unwrap_or_default());
            match former.get(&id) {
                Some(former) => take(row.get(0)?, id, &format!("{title} {former}")),
                None => take(row.get(0)?, id, title),
            }
        }
        Ok(())
    }

    /// Hands over every story that was seen by `now`, and whose address holds `part`.
    pub fn each_address_with(&self, part: &str, now: Time, mut take: impl FnMut(SiteId, StoryId, &str)) -> Result<()> {
        let sql = format!(
            "SELECT site_id, id, url FROM articles WHERE instr(url, ?) AND {IS_STORY} AND first_seen <= ? ORDER BY id DESC"
        );
        self.all(&sql, params![part, now], |row| {
            take(row.get(0)?, row.get(1)?, row.get_ref(2)?.as_str()?);
            Ok(())
        })
        .map(drop)
    }

    /// The latest time, up to `limit`, that the digest's schedule has been followed to.
    pub fn digests_done_until(&self, limit: Time) -> Result<Option<Time>> {
        Ok(self.db.prepare_cached("SELECT max(at) FROM digests WHERE at <= ?")?.query_row([limit], |row| row.get(0))?)
    }

    pub fn record_digest(&self, at: Time) -> Result<()> {
        self.run("INSERT OR IGNORE INTO digests VALUES (?)", [at]).map(drop)
    }

    /// The next `limit` stories in order of first sighting, after the given one and up to `now`.
    pub fn stories_after(&self, site: SiteId, after: (Time, StoryId), now: Time, limit: u32) -> Result<Vec<Story>> {
        // In two parts, since a baseline gives very many stories one time and each must be a seek.
        let sql = format!(
            "SELECT {STORY} FROM articles WHERE site_id = ?1 AND first_seen = ?2 AND id > ?3 AND ?2 <= ?4 AND {IS_STORY} UNION ALL
             SELECT {STORY} FROM articles WHERE site_id = ?1 AND first_seen > ?2 AND first_seen <= ?4 AND {IS_STORY}
             ORDER BY 5, 1 LIMIT ?5"
        );
        self.all(&sql, params![site, after.0, after.1, now, limit], story)
    }

    /// The sources that had listed a story by `now`, earliest first.
    pub fn source_sightings(&self, story: StoryId, now: Time) -> Result<Vec<SourceSighting>> {
        let sql =
            "SELECT id, channel, url, name, at, after, gap, own FROM sightings CROSS JOIN sources ON id = source_id
                   WHERE article_id = ? AND at <= ?";
        let mut sightings: Vec<_> = self.all(sql, params![story, now], |row| {
            let (source, channel, url, name) = (row.get(0)?, row.get(1)?, row.get(2)?, row.get(3)?);
            Ok(SourceSighting { source, channel, url, name, sighting: sighting(row, 4)? })
        })?;
        sightings.sort_by_key(|one| one.sighting.at);
        Ok(sightings)
    }
}

/// From `at, after, gap, own`, which start at column `from`.
fn sighting(row: &Row, from: usize) -> rusqlite::Result<Sighting> {
    Ok(Sighting { at: row.get(from)?, after: row.get(from + 1)?, gap: row.get(from + 2)?, own: row.get(from + 3)? })
}
