//! Articles, their keys and their sightings.

use anyhow::Result;
use rusqlite::params;

use super::Store;
use crate::model::article::{Article, Sighting};
use crate::model::{ArticleId, Key, SiteId, SourceId};

/// What a key that has been seen before stands for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Known {
    Article(ArticleId),
    Pruned,
}

impl Store {
    pub fn look_up(&self, site: SiteId, key: Key) -> Result<Option<Known>> {
        let known = |row: &rusqlite::Row| Ok(row.get::<_, Option<_>>(0)?.map_or(Known::Pruned, Known::Article));
        self.first("SELECT article_id FROM article_keys WHERE site_id = ? AND key = ?", params![site, key], known)
    }

    pub fn article(&self, id: ArticleId) -> Result<Option<Article>> {
        self.first("SELECT url, title, published, first_seen, arrival FROM articles WHERE id = ?", [id], |row| {
            let (url, title, published, first_seen, arrival) = row.try_into()?;
            Ok(Article { id, url, title, published, first_seen, arrival })
        })
    }

    /// Stores a new article and gives it its id.
    pub fn add_article(&self, site: SiteId, article: &mut Article) -> Result<()> {
        let Article { url, title, published, first_seen, arrival, .. } = &*article;
        let sql =
            "INSERT INTO articles (site_id, url, title, published, first_seen, arrival) VALUES (?, ?, ?, ?, ?, ?)";
        self.run(sql, params![site, url, title, published, first_seen, arrival])?;
        article.id = ArticleId(self.db.last_insert_rowid());
        Ok(())
    }

    pub fn update_article(&self, article: &Article) -> Result<()> {
        let Article { id, url, title, published, arrival, .. } = article;
        self.run(
            "UPDATE articles SET url = ?, title = ?, published = ?, arrival = ? WHERE id = ?",
            params![url, title, published, arrival, id],
        )
        .map(drop)
    }

    /// A key stays with the first article that had it.
    pub fn add_key(&self, site: SiteId, key: Key, article: ArticleId) -> Result<()> {
        self.run("INSERT OR IGNORE INTO article_keys VALUES (?, ?, ?)", params![site, key, article]).map(drop)
    }

    /// Keeps the first sighting. Returns whether the article is in the own list for the first time.
    pub fn add_sighting(&self, article: ArticleId, source: SourceId, sighting: Sighting) -> Result<bool> {
        let Sighting { at, after, gap, own } = sighting;
        let sql = "INSERT INTO sightings VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET own = 1 WHERE excluded.own AND NOT own";
        Ok(self.run(sql, params![article, source, at, after, gap, own])? > 0 && own)
    }

    pub fn add_miss(&self, article: ArticleId, source: SourceId) -> Result<()> {
        self.run("INSERT OR IGNORE INTO misses SELECT id, ?2 FROM articles WHERE id = ?1", params![article, source])
            .map(drop)
    }

    /// Folds one article into another, keeping each source's earlier sighting.
    pub fn merge_articles(&self, twin: ArticleId, into: ArticleId) -> Result<()> {
        self.run("UPDATE article_keys SET article_id = ?2 WHERE article_id = ?1", [twin, into])?;
        self.run(
            "INSERT INTO sightings SELECT ?2, source_id, at, after, gap, own FROM sightings WHERE article_id = ?1
             ON CONFLICT DO UPDATE SET (at, after, gap) = (excluded.at, excluded.after, excluded.gap) WHERE excluded.at < at",
            [twin, into],
        )?;
        self.delete_article(twin)
    }

    /// Its keys stay, so that it is never new again.
    pub(super) fn delete_article(&self, id: ArticleId) -> Result<()> {
        self.run("UPDATE article_keys SET article_id = NULL WHERE article_id = ?", [id])?;
        self.run("DELETE FROM sightings WHERE article_id = ?", [id])?;
        self.run("DELETE FROM misses WHERE article_id = ?", [id])?;
        self.run("DELETE FROM articles WHERE id = ?", [id]).map(drop)
    }
}
