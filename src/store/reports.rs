//! The queries behind reports.

use std::collections::BTreeMap;
use std::ops::Range;

use anyhow::Result;
use rusqlite::{Row, params};

use super::Store;
use super::articles::{ARTICLE, IS_STORY, article};
use crate::model::article::{Article, Sighting};
use crate::model::{ArticleId, Channel, SiteId, SourceId, Span, Time};
use crate::report::article::Listing;
use crate::report::figures::{Polls, Sighted};
use crate::report::model::Polling;

const POLLS: &str = "sum(polls), sum(failed), sum(answered), sum(millis), sum(fresh_links), sum(watched)";

impl Store {
    /// Every source that the site has had, by channel and URL.
    pub fn pollings(&self, site: SiteId) -> Result<BTreeMap<(Channel, String), (SourceId, Polling)>> {
        let sql = "SELECT channel, url, id, first_poll, last_poll, last_good, last_status, last_fresh_link, guard
                   FROM sources WHERE site_id = ?";
        self.all(sql, [site], |row| {
            let (channel, url, id, first_poll, last_poll, last_good, last_status, last_fresh_link, guard) =
                row.try_into()?;
            Ok((
                (channel, url),
                (id, Polling { first_poll, last_poll, last_good, last_status, last_fresh_link, guard }),
            ))
        })
        .map(BTreeMap::from_iter)
    }

    /// Hands over each new article of the period, oldest first, with its sightings up to `now`.
    pub fn each_new_article(
        &self,
        site: SiteId,
        period: Range<Time>,
        now: Time,
        mut take: impl FnMut(&Sighted),
    ) -> Result<()> {
        let channels: BTreeMap<SourceId, Channel> = self
            .all("SELECT id, channel FROM sources WHERE site_id = ?", [site], |row| {
                <(SourceId, Channel)>::try_from(row)
            })?
            .into_iter()
            .collect();
        let mut query = self.db.prepare_cached(
            "SELECT id, published, first_seen, source_id, at, after, gap, own
             FROM articles LEFT JOIN sightings ON article_id = id AND at <= ?4
             WHERE site_id = ?1 AND first_seen >= ?2 AND first_seen < ?3 AND arrival = 0 ORDER BY first_seen, id",
        )?;
        let mut rows = query.query(params![site, period.start, period.end, now])?;
        let mut open: Option<Sighted> = None;
        while let Some(row) = rows.next()? {
            let id = row.get(0)?;
            if let Some(done) = open.take_if(|article| article.id != id) {
                take(&done);
            }
            let article = match &mut open {
                Some(article) => article,
                None => open.insert(Sighted { id, published: row.get(1)?, first_seen: row.get(2)?, sightings: vec![] }),
            };
            if let Some((source, channel)) =
                row.get::<_, Option<SourceId>>(3)?.and_then(|id| channels.get_key_value(&id))
            {
                article.sightings.push((*source, *channel, sighting(row, 4)?));
            }
        }
        open.iter().for_each(take);
        Ok(())
    }

    /// How many of the period's new articles each source passed over.
    pub fn miss_counts(&self, site: SiteId, period: Range<Time>) -> Result<Vec<(SourceId, u32)>> {
        let sql = "SELECT m.source_id, count(*) FROM articles CROSS JOIN misses m ON m.article_id = id
                   WHERE site_id = ? AND first_seen >= ? AND first_seen < ? AND arrival = 0 AND NOT EXISTS (
                       SELECT 1 FROM sightings s WHERE s.article_id = id AND s.source_id = m.source_id AND own)
                   GROUP BY m.source_id";
        self.all(sql, params![site, period.start, period.end], |row| row.try_into())
    }

    /// Each source's polls in the hours that start within the period.
    pub fn poll_totals(&self, site: SiteId, period: Range<Time>) -> Result<Vec<(SourceId, Polls)>> {
        let sql = format!(
            "SELECT source_id, {POLLS} FROM poll_hours WHERE site_id = ? AND hour >= ? AND hour < ? GROUP BY source_id"
        );
        self.all(&sql, params![site, period.start, period.end], |row| Ok((row.get(0)?, polls(row, 1)?)))
    }

    /// Each source's polls in each hour that starts within the period.
    pub fn hourly_polls(&self, site: SiteId, period: Range<Time>) -> Result<BTreeMap<(SourceId, Time), Polls>> {
        let sql = format!(
            "SELECT source_id, hour, {POLLS} FROM poll_hours WHERE site_id = ? AND hour >= ? AND hour < ?
             GROUP BY hour, source_id"
        );
        let values = params![site, period.start, period.end];
        self.all(&sql, values, |row| Ok(((row.get(0)?, row.get(1)?), polls(row, 2)?))).map(BTreeMap::from_iter)
    }

    /// The newest articles whose headline or URL holds every one of the words, with their sites' names.
    pub fn search_articles(&self, words: &[&str], now: Time, limit: u32) -> Result<Vec<(Article, String)>> {
        let pattern = |word: &&str| format!("%{}%", word.replace('!', "!!").replace('%', "!%").replace('_', "!_"));
        let holds = |number| format!(" AND (title LIKE ?{number} ESCAPE '!' OR url LIKE ?{number} ESCAPE '!')");
        let sql = format!(
            "SELECT {ARTICLE}, (SELECT name FROM sites WHERE sites.id = site_id) FROM articles
             WHERE {IS_STORY} AND first_seen <= {}{} ORDER BY id DESC LIMIT {limit}",
            now.unix(),
            (1..=words.len()).map(holds).collect::<String>()
        );
        let values = rusqlite::params_from_iter(words.iter().map(pattern));
        self.all(&sql, values, |row| Ok((article(row)?, row.get(8)?)))
    }

    /// The latest time, up to `limit`, that the digest's schedule has been followed to.
    pub fn digests_done_until(&self, limit: Time) -> Result<Option<Time>> {
        Ok(self.db.prepare_cached("SELECT max(at) FROM digests WHERE at <= ?")?.query_row([limit], |row| row.get(0))?)
    }

    pub fn record_digest(&self, at: Time) -> Result<()> {
        self.run("INSERT OR IGNORE INTO digests VALUES (?)", [at]).map(drop)
    }

    /// The next `limit` articles in order of first sighting, after the given one and up to `now`.
    pub fn articles_after(
        &self,
        site: SiteId,
        after: (Time, ArticleId),
        now: Time,
        limit: u32,
    ) -> Result<Vec<Article>> {
        // In two parts, since a baseline gives very many articles one time and each must be a seek.
        let sql = format!(
            "SELECT {ARTICLE} FROM articles WHERE site_id = ?1 AND first_seen = ?2 AND id > ?3 AND ?2 <= ?4 AND {IS_STORY} UNION ALL
             SELECT {ARTICLE} FROM articles WHERE site_id = ?1 AND first_seen > ?2 AND first_seen <= ?4 AND {IS_STORY}
             ORDER BY 5, 1 LIMIT ?5"
        );
        self.all(&sql, params![site, after.0, after.1, now, limit], article)
    }

    /// The sources that had listed an article by `now`, earliest first.
    pub fn listings(&self, article: ArticleId, now: Time) -> Result<Vec<Listing>> {
        let sql = "SELECT channel, url, name, at, after, gap, own FROM sightings CROSS JOIN sources ON id = source_id
                   WHERE article_id = ? AND at <= ?";
        let mut listings: Vec<_> = self.all(sql, params![article, now], |row| {
            Ok(Listing { channel: row.get(0)?, url: row.get(1)?, name: row.get(2)?, sighting: sighting(row, 3)? })
        })?;
        listings.sort_by_key(|listing| listing.sighting.at);
        Ok(listings)
    }
}

fn sighting(row: &Row, from: usize) -> rusqlite::Result<Sighting> {
    Ok(Sighting { at: row.get(from)?, after: row.get(from + 1)?, gap: row.get(from + 2)?, own: row.get(from + 3)? })
}

fn polls(row: &Row, from: usize) -> rusqlite::Result<Polls> {
    let count = |column: usize| row.get(from + column).map(i64::unsigned_abs);
    Ok(Polls {
        polls: count(0)?,
        failed: count(1)?,
        answered: count(2)?,
        elapsed: Span::millis(row.get(from + 3)?),
        fresh_links: count(4)?,
        watched: Span::seconds(row.get(from + 5)?),
    })
}
