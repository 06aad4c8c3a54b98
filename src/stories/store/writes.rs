//! Storing what a round has made of a site's stories.

use anyhow::Result;
use rusqlite::{ToSql, params};

use crate::core::{SiteId, SourceId, StoryId};
use crate::store::Store;
use crate::store::columns::Packed;
use crate::stories::rows::{Merge, StoryRow, Writes};
use crate::stories::story::{Correction, Sighting, Story};

/// The further tables with an `article_id`. Crawls and referrers go by key, and so follow the keys.
pub(super) const STORY_TABLES: [&str; 8] = [
    "corrections",
    "article_traits",
    "misses",
    "incident_stories",
    "page_checks",
    "index_states",
    "index_sample",
    "indexnow_submissions",
];

impl Store {
    pub fn apply(&self, site: SiteId, writes: &Writes) -> Result<()> {
        self.add_stories(site, &writes.added)?;
        for row in &writes.updated {
            self.update_story(row)?;
        }
        for (story, Correction { at, former_title, sent }) in &writes.corrections {
            self.run("INSERT INTO corrections VALUES (?, ?, ?, ?, ?)", params![story, site, at, former_title, sent])?;
        }
        for merge in &writes.merges {
            self.merge_stories(*merge)?;
        }
        let keys = writes.keys.iter().map(|(key, story)| [&site as &dyn ToSql, key, story]);
        self.run_rows(("INSERT OR IGNORE INTO article_keys", ""), keys)?;
        let traits = writes.traits.iter().map(|(shared, story)| [&site as &dyn ToSql, shared, story]);
        self.run_rows(("INSERT OR IGNORE INTO article_traits", ""), traits)?;
        let sightings = writes.sightings.iter().map(|(story, source, Sighting { at, after, gap, own })| {
            [story as &dyn ToSql, source, at, after, gap, own]
        });
        let keep_first = "ON CONFLICT DO UPDATE SET own = 1 WHERE excluded.own AND NOT own";
        self.run_rows(("INSERT INTO sightings", keep_first), sightings)?;
        for story in &writes.sighted_again {
            self.unpack_hour_of(*story)?;
        }
        writes
            .current_links
            .iter()
            .try_for_each(|(source, child, links)| self.save_current_links(*source, *child, links))
    }

    fn add_stories(&self, site: SiteId, rows: &[StoryRow]) -> Result<()> {
        let claims: Vec<_> = rows.iter().map(|row| row.claims.as_ref().map(Packed)).collect();
        let rows = rows.iter().zip(&claims).map(|(row, claims)| {
            let Story { id, url, title, published, first_seen, arrival, section, author, announced } = &row.story;
            [id as &dyn ToSql, &site, url, title, published, first_seen, arrival, section, author, announced, claims]
        });
        let head = "INSERT INTO articles
                    (id, site_id, url, title, published, first_seen, arrival, section, author, announced, claims)";
        self.run_rows((head, ""), rows)
    }

    fn update_story(&self, StoryRow { story, claims }: &StoryRow) -> Result<()> {
        let Story { id, url, title, published, arrival, section, author, announced, .. } = story;
        let sql = "UPDATE articles SET url = ?, title = ?, published = ?, arrival = ?, section = ?, author = ?,
                   announced = ?, claims = ? WHERE id = ?";
        let claims = claims.as_ref().map(Packed);
        self.run(sql, params![url, title, published, arrival, section, author, announced, claims, id]).map(drop)
    }

    pub fn add_miss(&self, story: StoryId, source: SourceId) -> Result<()> {
        self.run("INSERT OR IGNORE INTO misses SELECT id, ?2 FROM articles WHERE id = ?1", params![story, source])
            .map(drop)
    }

    /// The twin's row stays, with its own sightings. Where both have a row in another table, the kept one's wins.
    fn merge_stories(&self, Merge { twin, into }: Merge) -> Result<()> {
        self.run("UPDATE article_keys SET article_id = ?2 WHERE article_id = ?1", [twin, into])?;
        self.run(
            "INSERT INTO sightings SELECT ?2, source_id, at, after, gap, own FROM sightings WHERE article_id = ?1
             ON CONFLICT DO UPDATE SET own = own OR excluded.own, after = iif(excluded.at < at, excluded.after, after),
             gap = iif(excluded.at < at, excluded.gap, gap), at = min(at, excluded.at)",
            [twin, into],
        )?;
        for table in STORY_TABLES {
            self.run(&format!("UPDATE OR IGNORE {table} SET article_id = ?2 WHERE article_id = ?1"), [twin, into])?;
            self.run(&format!("DELETE FROM {table} WHERE article_id = ?"), [twin])?;
        }
        self.unpack_hour_of(into)
    }

    /// The story's keys stay, so that it is never new again.
    pub fn delete_story(&self, id: StoryId) -> Result<()> {
        self.run("UPDATE article_keys SET article_id = NULL WHERE article_id = ?", [id])?;
        for table in STORY_TABLES.into_iter().chain(["sightings"]) {
            self.run(&format!("DELETE FROM {table} WHERE article_id = ?"), [id])?;
        }
        self.run("DELETE FROM articles WHERE id = ?", [id]).map(drop)
    }

    /// Must follow a sighting that is added to a story of an earlier round. Triggers see to other changes.
    fn unpack_hour_of(&self, story: StoryId) -> Result<()> {
        let sql = "DELETE FROM packed_hours
                   WHERE (site_id, hour) = (SELECT site_id, first_seen / 3600 * 3600 FROM articles WHERE id = ?)";
        self.run(sql, [story]).map(drop)
    }
}
