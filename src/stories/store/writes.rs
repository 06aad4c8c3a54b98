//! Storing what a round has made of a site's articles.

use anyhow::Result;
use rusqlite::{ToSql, params};

use crate::core::{ArticleId, SiteId, SourceId};
use crate::store::Store;
use crate::store::columns::Packed;
use crate::stories::article::{Article, Sighting};
use crate::stories::rows::{ArticleRow, Merge, Writes};

/// The further tables with an `article_id`. Crawls and referrers go by key, and so follow the keys.
pub(super) const ARTICLE_TABLES: [&str; 7] = [
    "article_traits",
    "misses",
    "incident_stories",
    "page_checks",
    "index_states",
    "index_sample",
    "indexnow_submissions",
];

impl Store {
    pub fn apply(&self, site: SiteId, writes: &Writes) -> Result<()> {
        self.add_articles(site, &writes.added)?;
        for row in &writes.updated {
            self.update_article(row)?;
        }
        for merge in &writes.merges {
            self.merge_articles(*merge)?;
        }
        let keys = writes.keys.iter().map(|(key, article)| [&site as &dyn ToSql, key, article]);
        self.run_rows(("INSERT OR IGNORE INTO article_keys", ""), keys)?;
        let traits = writes.traits.iter().map(|(shared, article)| [&site as &dyn ToSql, shared, article]);
        self.run_rows(("INSERT OR IGNORE INTO article_traits", ""), traits)?;
        let sightings = writes.sightings.iter().map(|(article, source, Sighting { at, after, gap, own })| {
            [article as &dyn ToSql, source, at, after, gap, own]
        });
        let keep_first = "ON CONFLICT DO UPDATE SET own = 1 WHERE excluded.own AND NOT own";
        self.run_rows(("INSERT INTO sightings", keep_first), sightings)?;
        for article in &writes.sighted_again {
            self.unpack_hour_of(*article)?;
        }
        writes
            .current_links
            .iter()
            .try_for_each(|(source, child, links)| self.save_current_links(*source, *child, links))
    }

    fn add_articles(&self, site: SiteId, rows: &[ArticleRow]) -> Result<()> {
        let claims: Vec<_> = rows.iter().map(|row| row.claims.as_ref().map(Packed)).collect();
        let rows = rows.iter().zip(&claims).map(|(row, claims)| {
            let Article { id, url, title, published, first_seen, arrival, section, author } = &row.article;
            [id as &dyn ToSql, &site, url, title, published, first_seen, arrival, section, author, claims]
        });
        let head =
            "INSERT INTO articles (id, site_id, url, title, published, first_seen, arrival, section, author, claims)";
        self.run_rows((head, ""), rows)
    }

    fn update_article(&self, ArticleRow { article, claims }: &ArticleRow) -> Result<()> {
        let Article { id, url, title, published, arrival, section, author, .. } = article;
        let sql =
            "UPDATE articles SET url = ?, title = ?, published = ?, arrival = ?, section = ?, author = ?, claims = ?
                   WHERE id = ?";
        self.run(sql, params![url, title, published, arrival, section, author, claims.as_ref().map(Packed), id])
            .map(drop)
    }

    pub fn add_miss(&self, article: ArticleId, source: SourceId) -> Result<()> {
        self.run("INSERT OR IGNORE INTO misses SELECT id, ?2 FROM articles WHERE id = ?1", params![article, source])
            .map(drop)
    }

    /// The twin's row stays, with its own sightings. Where both have a row in another table, the kept one's wins.
    fn merge_articles(&self, Merge { twin, into }: Merge) -> Result<()> {
        self.run("UPDATE article_keys SET article_id = ?2 WHERE article_id = ?1", [twin, into])?;
        self.run(
            "INSERT INTO sightings SELECT ?2, source_id, at, after, gap, own FROM sightings WHERE article_id = ?1
             ON CONFLICT DO UPDATE SET own = own OR excluded.own, after = iif(excluded.at < at, excluded.after, after),
             gap = iif(excluded.at < at, excluded.gap, gap), at = min(at, excluded.at)",
            [twin, into],
        )?;
        for table in ARTICLE_TABLES {
            self.run(&format!("UPDATE OR IGNORE {table} SET article_id = ?2 WHERE article_id = ?1"), [twin, into])?;
            self.run(&format!("DELETE FROM {table} WHERE article_id = ?"), [twin])?;
        }
        self.unpack_hour_of(into)
    }

    /// The story's keys stay, so that it is never new again.
    pub fn delete_article(&self, id: ArticleId) -> Result<()> {
        self.run("UPDATE article_keys SET article_id = NULL WHERE article_id = ?", [id])?;
        for table in ARTICLE_TABLES.into_iter().chain(["sightings"]) {
            self.run(&format!("DELETE FROM {table} WHERE article_id = ?"), [id])?;
        }
        self.run("DELETE FROM articles WHERE id = ?", [id]).map(drop)
    }

    /// Must follow a sighting that is added to a story of an earlier round. Triggers see to other changes.
    fn unpack_hour_of(&self, story: ArticleId) -> Result<()> {
        let sql = "DELETE FROM packed_hours
                   WHERE (site_id, hour) = (SELECT site_id, first_seen / 3600 * 3600 FROM articles WHERE id = ?)";
        self.run(sql, [story]).map(drop)
    }
}
