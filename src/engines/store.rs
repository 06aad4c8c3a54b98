//! What Search Console said, and what IndexNow was sent.

mod inspections;

use std::ops::Range;

use anyhow::Result;
use rusqlite::params;

use super::figures::{GoogleReport, IndexFigures, IndexNowReport, Traffic, TrafficDays, midnight};
use super::state::{ConsoleState, IndexNowState};
use super::types::{EngineRecord, Submission};
use crate::core::{SiteId, StoryId, Time};
use crate::store::Store;
use crate::stories::store::IS_STORY;

impl Store {
    /// Two lookups by key, so an export can ask for each of its stories.
    pub fn engine_record(&self, story: StoryId) -> Result<EngineRecord> {
        Ok(EngineRecord { index: self.index_status(story)?, indexnow: self.submission(story)? })
    }

    /// `compared` adds the figures of the period before.
    pub fn google_report(&self, site: SiteId, period: Range<Time>, compared: bool) -> Result<GoogleReport> {
        let state: ConsoleState = self.site_state(site)?;
        let before = period.start - (period.end - period.start)..period.start;
        Ok(GoogleReport {
            property: state.property,
            trouble: state.trouble.or(state.figures_trouble),
            figures: self.index_figures(site, period)?,
            before: compared.then(|| self.index_figures(site, before)).transpose()?.unwrap_or_default(),
            traffic: state.traffic,
            sitemaps: state.sitemaps,
        })
    }

    /// Days from before `oldest` are dropped.
    pub(super) fn add_traffic(&self, site: SiteId, read: TrafficDays, oldest: Time) -> Result<()> {
        let mut kept: TrafficDays = self.site_state(site)?;
        kept.days.extend(read.days);
        kept.days.retain(|day, _| *day >= oldest);
        self.save_site_state(site, &kept)
    }

    /// Of Google's days with the period's dates.
    pub fn traffic_of(&self, site: SiteId, period: &Range<Time>, zone: chrono_tz::Tz) -> Result<Option<Traffic>> {
        let [first, end] = [period.start, period.end].map(|at| midnight(at.local(zone).date_naive()));
        Ok(self.site_state::<TrafficDays>(site)?.sum(first, end))
    }

    fn index_figures(&self, site: SiteId, period: Range<Time>) -> Result<IndexFigures> {
        Ok(IndexFigures::of(&self.inspected(site, period.clone())?, self.left_out_of_sample(site, period)?))
    }

    pub fn indexnow_report(&self, site: SiteId, period: Range<Time>) -> Result<IndexNowReport> {
        let state: IndexNowState = self.site_state(site)?;
        let sql = "SELECT count(*) FILTER (WHERE status < 300), count(*) FILTER (WHERE status >= 300)
                   FROM indexnow_submissions WHERE site_id = ? AND at >= ? AND at < ?";
        let (sent, refused): (u32, u32) =
            self.first(sql, params![site, period.start, period.end], |row| row.try_into())?.unwrap_or_default();
        let troubles = state.troubles.into_values().collect();
        Ok(IndexNowReport { sent: sent.into(), refused: refused.into(), waiting: state.waiting.into(), troubles })
    }
}

impl Store {
    pub(super) fn submission(&self, story: StoryId) -> Result<Option<Submission>> {
        let sql = "SELECT at, status FROM indexnow_submissions WHERE article_id = ?";
        self.first(sql, [story], |row| Ok(Submission { at: row.get(0)?, status: row.get(1)? }))
    }

    /// The queue: new stories first seen from `from` on, whose pages are sound and which were never sent; and those
    /// that have been corrected since `from`, and not sent after `rested`.
    pub fn unsent_stories(&self, site: SiteId, from: Time, rested: Time) -> Result<Vec<(StoryId, String)>> {
        let sql = format!(
            "SELECT id, a.url FROM articles a WHERE a.site_id = ?1 AND first_seen >= ?2 AND arrival = 0
               AND NOT EXISTS (SELECT 1 FROM indexnow_submissions WHERE article_id = a.id)
               AND EXISTS (SELECT 1 FROM page_checks WHERE article_id = a.id AND fault IS NULL)
             UNION SELECT id, a.url FROM corrections c CROSS JOIN articles a ON a.id = c.article_id
               WHERE c.site_id = ?1 AND c.at >= ?2 AND c.sent IS NULL AND {IS_STORY}
               AND NOT EXISTS (SELECT 1 FROM indexnow_submissions WHERE article_id = a.id AND at > ?3)
               AND NOT EXISTS (SELECT 1 FROM corrections WHERE article_id = a.id AND sent > ?3)
               AND coalesce((SELECT fault IS NULL FROM page_checks WHERE article_id = a.id), arrival > 0)
             ORDER BY 1"
        );
        self.all(&sql, params![site, from, rested], |row| row.try_into())
    }

    /// A story's first submission stays. A later one is noted with the corrections that it told of.
    pub fn add_submission(&self, site: SiteId, story: StoryId, submission: Submission) -> Result<()> {
        let sql = "INSERT OR IGNORE INTO indexnow_submissions SELECT id, ?2, ?3, ?4 FROM articles WHERE id = ?1";
        self.run(sql, params![story, site, submission.at, submission.status])?;
        let sql = "UPDATE corrections SET sent = ? WHERE article_id = ? AND sent IS NULL";
        self.run(sql, params![submission.at, story]).map(drop)
    }
}
