//! What the article checks found, week by week.

use std::ops::Range;

use anyhow::Result;
use rusqlite::params;

use crate::model::access::Fault;
use crate::model::indexing::MarkupCounts;
use crate::model::{SiteId, Time};
use crate::store::Store;

impl Store {
    /// Of the stories first seen in `period`. Ids rise with time, so two lookups bound them.
    pub fn markup_counts(&self, site: SiteId, period: Range<Time>) -> Result<MarkupCounts> {
        let sql = "SELECT advice, count(*) FROM page_checks WHERE site_id = ?1 AND fault IS NULL AND article_id BETWEEN
                   (SELECT id FROM articles WHERE site_id = ?1 AND first_seen >= ?2 ORDER BY first_seen, id LIMIT 1) AND
                   (SELECT id FROM articles WHERE site_id = ?1 AND first_seen < ?3 ORDER BY first_seen DESC, id DESC LIMIT 1)
                   GROUP BY advice";
        let groups: Vec<(String, u32)> =
            self.all(sql, params![site, period.start, period.end], |row| row.try_into())?;
        let mut counts = MarkupCounts::default();
        for (advice, pages) in groups {
            counts.checked += u64::from(pages);
            for fault in advice.split(' ').filter_map(Fault::named).filter(|it| it.code().starts_with("article-")) {
                *counts.faults.entry(fault).or_default() += u64::from(pages);
            }
        }
        Ok(counts)
    }
}
