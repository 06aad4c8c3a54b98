//! The stories that IndexNow has been sent, and those that wait.

use anyhow::Result;
use rusqlite::params;

use crate::core::{ArticleId, SiteId, Time};
use crate::engines::types::Submission;
use crate::store::Store;

impl Store {
    pub(super) fn submission(&self, article: ArticleId) -> Result<Option<Submission>> {
        let sql = "SELECT at, status FROM indexnow_submissions WHERE article_id = ?";
        self.first(sql, [article], |row| Ok(Submission { at: row.get(0)?, status: row.get(1)? }))
    }

    /// The queue: new stories first seen from `from` on, whose pages are sound and which were never sent.
    pub fn unsent_stories(&self, site: SiteId, from: Time) -> Result<Vec<(ArticleId, String)>> {
        let sql = "SELECT id, a.url FROM articles a WHERE a.site_id = ? AND first_seen >= ? AND arrival = 0
                   AND NOT EXISTS (SELECT 1 FROM indexnow_submissions WHERE article_id = a.id)
                   AND EXISTS (SELECT 1 FROM page_checks WHERE article_id = a.id AND fault IS NULL) ORDER BY first_seen, id";
        self.all(sql, params![site, from], |row| row.try_into())
    }

    pub fn add_submission(&self, site: SiteId, article: ArticleId, submission: Submission) -> Result<()> {
        let sql = "INSERT OR IGNORE INTO indexnow_submissions SELECT id, ?2, ?3, ?4 FROM articles WHERE id = ?1";
        self.run(sql, params![article, site, submission.at, submission.status]).map(drop)
    }
}
