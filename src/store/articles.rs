//! Articles, their keys and their sightings.

use anyhow::Result;
use rusqlite::{Row, ToSql, params};

use super::Store;
use crate::model::article::{Article, Sighting};
use crate::model::{ArticleId, Key, SiteId, SourceId};

/// The columns that `article` reads.
pub(super) const ARTICLE: &str = "articles.id, url, title, published, first_seen, arrival, section, author";
/// Leaves out what is no story, a twin or in doubt.
pub(super) const IS_STORY: &str = "arrival <= 2";

/// From a row that starts with `ARTICLE`.
pub(super) fn article(row: &Row) -> rusqlite::Result<Article> {
    let (id, url, title, published, first_seen, arrival, section, author) = row.try_into()?;
    Ok(Article { id, url, title, published, first_seen, arrival, section, author })
}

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

    /// The article at an address as somebody pasted it: any of its spellings, or its shortlink.
    pub fn article_at(&self, site: SiteId, url: &url::Url) -> Result<Option<Article>> {
        for key in [Key::of(url), Key::of_guid(url.as_str())] {
            if let Some(Known::Article(id)) = self.look_up(site, key)? {
                return self.article(id);
            }
        }
        Ok(None)
    }

    pub fn article(&self, id: ArticleId) -> Result<Option<Article>> {
        self.first(&format!("SELECT {ARTICLE} FROM articles WHERE id = ?"), [id], article)
    }

    /// Stores new articles and gives them their ids, in rising order.
    pub fn add_articles(&self, site: SiteId, articles: &mut [&mut Article]) -> Result<()> {
        if articles.is_empty() {
            return Ok(());
        }
        let last = self.first("SELECT seq FROM sqlite_sequence WHERE name = 'articles'", [], |row| row.get(0))?;
        for (article, id) in articles.iter_mut().zip(last.unwrap_or(0) + 1..) {
            article.id = ArticleId(id);
        }
        let rows = articles.iter().map(|article| {
            let Article { id, url, title, published, first_seen, arrival, section, author } = &**article;
            [id as &dyn ToSql, &site, url, title, published, first_seen, arrival, section, author]
        });
        self.run_rows(
            ("INSERT INTO articles (id, site_id, url, title, published, first_seen, arrival, section, author)", ""),
            rows,
        )
    }

    pub fn update_article(&self, article: &Article) -> Result<()> {
        let Article { id, url, title, published, arrival, section, author, .. } = article;
        self.run(
            "UPDATE articles SET url = ?, title = ?, published = ?, arrival = ?, section = ?, author = ? WHERE id = ?",
            params![url, title, published, arrival, section, author, id],
        )
        .map(drop)
    }

    /// A key stays with the first article that had it.
    pub fn add_keys(&self, site: SiteId, keys: &[(Key, ArticleId)]) -> Result<()> {
        let rows = keys.iter().map(|(key, article)| [&site as &dyn ToSql, key, article]);
        self.run_rows(("INSERT OR IGNORE INTO article_keys", ""), rows)
    }

    /// Keeps the first sighting. Returns whether the article is in the own list for the first time.
    pub fn add_sighting(&self, article: ArticleId, source: SourceId, sighting: Sighting) -> Result<bool> {
        self.add_sightings(&[(article, source, sighting)])?;
        Ok(self.db.changes() > 0 && sighting.own)
    }

    pub fn add_sightings(&self, sightings: &[(ArticleId, SourceId, Sighting)]) -> Result<()> {
        let rows = sightings.iter().map(|(article, source, Sighting { at, after, gap, own })| {
            [article as &dyn ToSql, source, at, after, gap, own]
        });
        self.run_rows(
            ("INSERT INTO sightings", "ON CONFLICT DO UPDATE SET own = 1 WHERE excluded.own AND NOT own"),
            rows,
        )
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Time;

    #[test]
    fn articles_come_back_under_their_ids_and_no_id_is_used_twice() {
        let store = Store::in_memory().unwrap();
        let site = store.enrol_site("herald", "https://herald.example/", &["herald"]).unwrap();
        let mut last = ArticleId(0);
        for count in [1, 32, 71] {
            let article = |number| Article {
                id: ArticleId(0),
                url: format!("https://herald.example/{count}/{number}"),
                title: Some(format!("Story {number}")),
                published: None,
                first_seen: Time::from_unix(number),
                ..Article::default()
            };
            let mut articles: Vec<_> = (0..count).map(article).collect();
            store.add_articles(site, &mut articles.iter_mut().collect::<Vec<_>>()).unwrap();
            for article in articles {
                assert!(article.id > last);
                last = article.id;
                assert_eq!(store.article(last).unwrap(), Some(article));
            }
            store.delete_article(last).unwrap();
        }
    }
}
