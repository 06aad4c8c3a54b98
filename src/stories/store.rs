//! Articles, their keys and their sightings.

#[cfg(test)]
mod tests;
mod writes;

use anyhow::Result;
use rusqlite::{Row, params};
use url::Url;

use super::article::{Article, Sighting};
use super::claims::Trait;
use super::rows::{ArticleRow, Known};
use crate::core::{ArticleId, SiteId, SourceId, Time};
use crate::store::Store;
use crate::store::columns::Packed;
use crate::urls::Key;

/// The columns that `article` reads.
pub const ARTICLE: &str = "articles.id, url, title, published, first_seen, arrival, section, author";
/// Leaves out what is no story, a twin or in doubt.
pub const IS_STORY: &str = "arrival <= 2";

/// From a row that starts with `ARTICLE`.
pub fn article(row: &Row) -> rusqlite::Result<Article> {
    let (id, url, title, published, first_seen, arrival, section, author) = row.try_into()?;
    Ok(Article { id, url, title, published, first_seen, arrival, section, author })
}

/// Claims that cannot be read are made up again from the row.
fn article_row(row: &Row) -> rusqlite::Result<ArticleRow> {
    let claims = row.get::<_, Option<Packed<_>>>("claims").ok().flatten();
    Ok(ArticleRow { article: article(row)?, claims: claims.map(|packed| packed.0) })
}

impl Store {
    pub fn look_up(&self, site: SiteId, key: Key) -> Result<Option<Known>> {
        let known = |row: &Row| Ok(row.get::<_, Option<_>>(0)?.map_or(Known::Pruned, Known::Article));
        self.first("SELECT article_id FROM article_keys WHERE site_id = ? AND key = ?", params![site, key], known)
    }

    /// The article at an address as somebody pasted it: any of its spellings, or its shortlink.
    pub fn article_at(&self, site: SiteId, url: &Url) -> Result<Option<Article>> {
        let keys = [Key::of(url), self.site_summary(site)?.habits.key(url)];
        // A shortlink is often a feed's guid, which keeps the scheme that the site had then.
        let guids = ["https", "http"].map(|scheme| format!("{scheme}{}", &url[url::Position::AfterScheme..]));
        for key in keys.into_iter().chain(guids.iter().map(|guid| Key::of_guid(guid))) {
            if let Some(Known::Article(id)) = self.look_up(site, key)? {
                return self.article(id);
            }
        }
        Ok(None)
    }

    pub fn article(&self, id: ArticleId) -> Result<Option<Article>> {
        self.first(&format!("SELECT {ARTICLE} FROM articles WHERE id = ?"), [id], article)
    }

    pub fn article_row(&self, id: ArticleId) -> Result<Option<ArticleRow>> {
        self.first(&format!("SELECT {ARTICLE}, claims FROM articles WHERE id = ?"), [id], article_row)
    }

    /// By first sighting and id, the newest first.
    pub fn article_rows_before(&self, site: SiteId, before: (Time, ArticleId), limit: u32) -> Result<Vec<ArticleRow>> {
        // In two parts, since a baseline gives very many articles one time and each must be a seek.
        let sql = format!(
            "SELECT {ARTICLE}, claims FROM articles WHERE site_id = ?1 AND first_seen = ?2 AND id < ?3 UNION ALL
             SELECT {ARTICLE}, claims FROM articles WHERE site_id = ?1 AND first_seen < ?2
             ORDER BY 5 DESC, 1 DESC LIMIT ?4"
        );
        self.all(&sql, params![site, before.0, before.1, limit], article_row)
    }

    /// The newest first.
    pub fn articles_with_trait(&self, site: SiteId, shared: Trait, limit: u32) -> Result<Vec<ArticleId>> {
        let sql = "SELECT article_id FROM article_traits WHERE site_id = ? AND trait = ? ORDER BY 1 DESC LIMIT ?";
        self.all(sql, params![site, shared, limit], |row| row.get(0))
    }

    pub fn sightings_of(&self, article: ArticleId) -> Result<Vec<(SourceId, Sighting)>> {
        self.all("SELECT source_id, at, after, gap, own FROM sightings WHERE article_id = ?", [article], |row| {
            let (source, at, after, gap, own) = row.try_into()?;
            Ok((source, Sighting { at, after, gap, own }))
        })
    }

    /// Summaries hold ids, so a pruned article's is not used again.
    pub fn last_article_id(&self) -> Result<ArticleId> {
        let last = self.first("SELECT seq FROM sqlite_sequence WHERE name = 'articles'", [], |row| row.get(0))?;
        Ok(last.unwrap_or_default())
    }
}
