//! The last check of each story's own page.

use anyhow::Result;
use rusqlite::{Row, params};
use url::Url;

use crate::model::access::{Fault, PageRecord};
use crate::model::{ArticleId, SiteId};
use crate::store::Store;
use crate::store::columns::Packed;

/// The columns that `record` reads.
const RECORD: &str = "p.url, checked, sound_at, findings, faulty_since, advice, wordpress";

fn record(row: &Row) -> rusqlite::Result<PageRecord> {
    let (url, checked, sound_at, findings, faulty_since, advice, wordpress) = row.try_into()?;
    let (url, findings, advice): (String, Option<Packed<_>>, String) = (url, findings, advice);
    let unreadable = |error| rusqlite::Error::FromSqlConversionFailure(0, rusqlite::types::Type::Text, Box::new(error));
    Ok(PageRecord {
        url: Url::parse(&url).map_err(unreadable)?,
        checked,
        sound_at,
        findings: findings.map(|packed| packed.0).unwrap_or_default(),
        faulty_since,
        advice: advice.split(' ').filter_map(Fault::named).collect(),
        wordpress,
    })
}

impl Store {
    /// Absent until a check of the story's page has given a result.
    pub fn page_record(&self, article: ArticleId) -> Result<Option<PageRecord>> {
        self.first(&format!("SELECT {RECORD} FROM page_checks p WHERE article_id = ?"), [article], record)
    }

    pub fn save_page_record(&self, site: SiteId, article: ArticleId, page: &PageRecord) -> Result<()> {
        let PageRecord { url, checked, sound_at, findings, faulty_since, advice, wordpress } = page;
        let findings = (!findings.is_empty()).then_some(Packed(findings));
        let advice = advice.iter().map(|fault| fault.name()).collect::<Vec<_>>().join(" ");
        // The story may have been pruned or merged while its page was fetched.
        let sql = "INSERT OR REPLACE INTO page_checks SELECT id, ?, ?, ?, ?, ?, ?, ?, ?, ? FROM articles WHERE id = ?";
        let (url, fault) = (url.as_str(), page.fault());
        self.run(sql, params![site, url, checked, sound_at, fault, faulty_since, findings, advice, wordpress, article])
            .map(drop)
    }
}
