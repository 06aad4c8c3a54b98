//! The sample of stories that Google is asked about, its answers, and the quota that they use.

use std::ops::Range;

use anyhow::Result;
use rusqlite::params;

use crate::core::{SiteId, Span, StoryId, Time};
use crate::engines::types::{IndexStatus, Inspected, Inspection};
use crate::store::Store;
use crate::store::columns::Packed;
use crate::stories::store::{IS_STORY, STORY, story};
use crate::stories::story::Story;

const NEW_IN_SAMPLE: &str = "index_sample s CROSS JOIN articles ON articles.id = s.article_id AND arrival = 0";

impl Store {
    pub fn index_status(&self, story: StoryId) -> Result<Option<IndexStatus>> {
        let sql = "SELECT status FROM index_states WHERE article_id = ?";
        self.first(sql, [story], |row| Ok(row.get::<_, Packed<_>>(0)?.0))
    }

    pub fn add_inspection(&self, story: StoryId, answer: Inspection, now: Time) -> Result<IndexStatus> {
        let status = IndexStatus::after(self.index_status(story)?, answer, now);
        let sql = "INSERT OR REPLACE INTO index_states SELECT id, ?2 FROM articles WHERE id = ?1";
        self.run(sql, params![story, Packed(&status)])?;
        Ok(status)
    }

    /// The sample's stories that were first seen in `period` and have an answer, oldest first.
    pub fn inspected(&self, site: SiteId, period: Range<Time>) -> Result<Vec<Inspected>> {
        let sql = format!(
            "SELECT articles.id, published, first_seen, status FROM {NEW_IN_SAMPLE} CROSS JOIN index_states USING (article_id)
             WHERE s.site_id = ? AND seen >= ? AND seen < ? AND chosen ORDER BY seen, s.article_id"
        );
        self.all(&sql, params![site, period.start, period.end], |row| {
            let (id, published, first_seen, Packed(status)): (_, Option<Time>, _, _) = row.try_into()?;
            Ok(Inspected { id, came_out: published.unwrap_or(first_seen).min(first_seen), first_seen, status })
        })
    }

    pub fn left_out_of_sample(&self, site: SiteId, period: Range<Time>) -> Result<u64> {
        let sql = "SELECT count(*) FROM index_sample WHERE site_id = ? AND seen >= ? AND seen < ? AND NOT chosen";
        let count = self.first(sql, params![site, period.start, period.end], |row| row.get::<_, u32>(0))?;
        Ok(count.unwrap_or(0).into())
    }

    /// The new stories first seen from `from` on that are neither in the sample nor left out of it.
    pub fn not_yet_sampled(&self, site: SiteId, from: Time) -> Result<Vec<Story>> {
        let sql = format!(
            "SELECT {STORY} FROM articles WHERE site_id = ? AND first_seen >= ? AND arrival = 0
             AND NOT EXISTS (SELECT 1 FROM index_sample WHERE article_id = articles.id)"
        );
        self.all(&sql, params![site, from], story)
    }

    /// A story with no `due` time is left out.
    pub fn add_to_sample(&self, site: SiteId, property: &str, story: &Story, due: Option<Time>) -> Result<()> {
        let sql = "INSERT OR IGNORE INTO index_sample (article_id, site_id, seen, property, chosen, due) VALUES (?, ?, ?, ?, ?, ?)";
        self.run(sql, params![story.id, site, story.first_seen, property, due.is_some(), due]).map(drop)
    }

    /// Chooses a followed story whatever its lot was, and makes it `due` unless it is due by `latest` anyway.
    pub fn keep_in_sample(&self, site: SiteId, property: &str, story: &Story, due: Time, latest: Time) -> Result<()> {
        self.add_to_sample(site, property, story, Some(due))?;
        let sql = "UPDATE index_sample SET chosen = 1, due = ?2
                   WHERE article_id = ?1 AND (due IS NULL OR due > ?3 OR inspections = 0 AND due > ?2)";
        self.run(sql, params![story.id, due, latest]).map(drop)
    }

    /// How many of the property's stories came up for the sample from `from` on.
    pub fn offered_to_sample(&self, property: &str, from: Time) -> Result<u32> {
        let sql = "SELECT count(*) FROM index_sample WHERE property = ? AND seen >= ?";
        Ok(self.first(sql, params![property, from], |row| row.get(0))?.unwrap_or(0))
    }

    /// The property's inspected stories that were first seen in `period`, and the inspections that they have taken.
    pub fn sample_cost(&self, property: &str, period: Range<Time>) -> Result<(u32, u32)> {
        let sql = "SELECT count(*), coalesce(sum(inspections), 0) FROM index_sample
                   WHERE property = ? AND seen >= ? AND seen < ? AND inspections > 0";
        Ok(self.first(sql, params![property, period.start, period.end], |row| row.try_into())?.unwrap_or_default())
    }

    /// The addresses of a few of the newest stories.
    pub fn newest_addresses(&self, site: SiteId) -> Result<Vec<String>> {
        let sql =
            format!("SELECT url FROM articles WHERE site_id = ? AND {IS_STORY} ORDER BY first_seen DESC LIMIT 20");
        self.all(&sql, [site], |row| row.get(0))
    }

    /// Longest due first.
    pub fn due_for_inspection(&self, site: SiteId, now: Time) -> Result<Vec<Story>> {
        let sql = format!(
            "SELECT {STORY} FROM index_sample s CROSS JOIN articles ON articles.id = s.article_id
             WHERE s.site_id = ? AND due <= ? AND {IS_STORY} ORDER BY due, s.article_id"
        );
        self.all(&sql, params![site, now], story)
    }

    /// Counts one inspection of the story, and sets the next.
    pub fn plan_inspection(&self, story: StoryId, due: Option<Time>) -> Result<()> {
        let sql = "UPDATE index_sample SET due = ?, inspections = inspections + 1 WHERE article_id = ?";
        self.run(sql, params![due, story]).map(drop)
    }

    /// Gives up on the stories that have been due since before `before`.
    pub fn drop_overdue_inspections(&self, site: SiteId, before: Time) -> Result<()> {
        self.run("UPDATE index_sample SET due = NULL WHERE site_id = ? AND due < ?", params![site, before]).map(drop)
    }

    /// When the property's inspections of the last 24 hours were asked for, oldest first.
    pub fn inspections_spent(&self, property: &str, now: Time) -> Result<Vec<Time>> {
        let sql = "SELECT at FROM inspections WHERE property = ? AND at > ? AND at < ? ORDER BY at";
        self.all(sql, params![property, now - Span::days(1), now + Span::days(1)], |row| row.get(0))
    }

    /// To be stored before the requests are made, so that a crash cannot forget them.
    pub fn spend_inspections(&self, property: &str, count: usize, now: Time) -> Result<()> {
        self.run("DELETE FROM inspections WHERE property = ? AND at <= ?", params![property, now - Span::days(1)])?;
        (0..count).try_for_each(|_| self.run("INSERT INTO inspections VALUES (?, ?)", params![property, now]).map(drop))
    }
}
