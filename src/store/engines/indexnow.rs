//! The stories that IndexNow has been sent, and those that wait.

use anyhow::Result;
use rusqlite::params;

use crate::model::indexing::Submission;
use crate::model::{ArticleId, SiteId};
use crate::store::Store;

impl Store {
    pub(super) fn submission(&self, article: ArticleId) -> Result<Option<Submission>> {
        let sql = "SELECT at, status FROM indexnow_submissions WHERE article_id = ?";
        self.first(sql, [article], |row| Ok(Submission { at: row.get(0)?, status: row.get(1)? }))
    }

    pub fn add_submission(&self, site: SiteId, article: ArticleId, submission: Submission) -> Result<()> {
        let sql = "INSERT OR IGNORE INTO indexnow_submissions SELECT id, ?2, ?3, ?4 FROM articles WHERE id = ?1";
        self.run(sql, params![article, site, submission.at, submission.status]).map(drop)
    }
}
