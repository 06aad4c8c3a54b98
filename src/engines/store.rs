//! What Search Console said, and what IndexNow was sent.

mod indexnow;
mod inspections;

use std::ops::Range;

use anyhow::Result;
use rusqlite::params;

use super::figures::{GoogleReport, IndexFigures, IndexNowReport};
use super::state::{ConsoleState, IndexNowState};
use super::types::EngineRecord;
use crate::core::{ArticleId, SiteId, Time};
use crate::store::Store;

impl Store {
    /// Two lookups by key, so an export can ask for each of its articles.
    pub fn engine_record(&self, article: ArticleId) -> Result<EngineRecord> {
        Ok(EngineRecord { index: self.index_status(article)?, indexnow: self.submission(article)? })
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
