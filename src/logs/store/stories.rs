//! What the logs show about stories.

use std::collections::BTreeMap;
use std::ops::Range;

use anyhow::Result;
use rusqlite::{Params, params};

use crate::core::{SiteId, Span, StoryId, Time};
use crate::logs::types::{CrawlDelays, FirstCrawls, FirstVisits, Referrer, SLOT};
use crate::store::Store;
use crate::stories::story::Story;

/// The stories of site ?1 that came out from ?2 to ?3. Without a publication time, only a new
/// story's first sighting says when that was. Imported logs may have gaps, so before following
/// began, a story counts only if they have lines around its time.
const CAME_OUT: &str = "(
    SELECT * FROM (SELECT id, first_seen, coalesce(published, first_seen) AS came_out FROM articles
                   WHERE site_id = ?1 AND first_seen >= ?2 AND (arrival = 0 OR published IS NOT NULL AND arrival <= 2))
    WHERE came_out >= ?2 AND came_out < ?3
      AND (came_out >= (SELECT min(began) FROM log_patterns WHERE site_id = ?1)
           OR EXISTS (SELECT 1 FROM log_slots WHERE site_id = ?1 AND at > came_out - 3600 AND at < came_out + 3600))
)";

impl Store {
    /// Two index lookups, so an export can ask for each of its stories.
    pub fn first_visits(&self, story: StoryId) -> Result<FirstVisits> {
        let mut query = self.db.prepare_cached(
            "SELECT crawler, at FROM article_keys CROSS JOIN first_visits USING (site_id, key) WHERE article_id = ?",
        )?;
        let mut rows = query.query([story])?;
        let mut crawled = BTreeMap::<String, Time>::new();
        while let Some(row) = rows.next()? {
            let at: Time = row.get(1)?;
            crawled.entry(row.get(0)?).and_modify(|first| *first = at.min(*first)).or_insert(at);
        }
        Ok(FirstVisits { search: crawled.remove(""), crawled })
    }

    /// The crawlers that have fetched the story after `time`, each with its latest fetch.
    pub fn fetches_after(&self, story: StoryId, time: Time) -> Result<BTreeMap<String, Time>> {
        let sql = "SELECT crawler, max(last) FROM article_keys CROSS JOIN first_visits USING (site_id, key)
                   WHERE article_id = ? AND last > ? AND crawler != '' GROUP BY crawler";
        self.all(sql, params![story, time], |row| <(String, Time)>::try_from(row)).map(BTreeMap::from_iter)
    }

    /// The outside hosts that sent readers to a story, the busiest first.
    pub fn story_referrers(&self, story: StoryId) -> Result<Vec<Referrer>> {
        let sql = "SELECT host, sum(visits) FROM article_keys CROSS JOIN page_referrals USING (site_id, key)
                   WHERE article_id = ? GROUP BY host ORDER BY 2 DESC, host";
        self.all(sql, [story], |row| Ok(Referrer { host: row.get(0)?, visits: row.get(1)? }))
    }

    /// The period's stories that outside hosts sent the most readers to.
    pub fn most_referred(&self, site: SiteId, period: Range<Time>, limit: u32) -> Result<Vec<Story>> {
        let sql = "SELECT a.id FROM articles a
                   CROSS JOIN article_keys k ON k.article_id = a.id
                   CROSS JOIN page_referrals r ON r.site_id = k.site_id AND r.key = k.key
                   WHERE a.site_id = ? AND first_seen >= ? AND first_seen < ? AND arrival <= 2
                   GROUP BY a.id ORDER BY sum(visits) DESC, a.id LIMIT ?";
        self.stories_chosen(sql, params![site, period.start, period.end, limit])
    }

    /// From publication to each crawler's first fetch, for the stories that came out in `period`.
    pub fn first_crawls(&self, site: SiteId, period: Range<Time>) -> Result<FirstCrawls> {
        Ok(self.crawl_delays(site, period)?.medians())
    }

    pub fn crawl_delays(&self, site: SiteId, period: Range<Time>) -> Result<CrawlDelays> {
        let Some(period) = self.logged_part(site, period)? else { return Ok(CrawlDelays::default()) };
        let values = params![site, period.start, period.end];
        let count = format!("SELECT count(*) FROM {CAME_OUT}");
        let stories: u32 = self.db.prepare_cached(&count)?.query_row(values, |row| row.get(0))?;
        let mut query = self.db.prepare_cached(&format!(
            "SELECT crawler, max(0, min(at) - came_out) FROM {CAME_OUT} a
             CROSS JOIN article_keys k ON k.article_id = a.id
             CROSS JOIN first_visits v ON v.site_id = k.site_id AND v.key = k.key
             WHERE crawler != '' GROUP BY a.id, crawler"
        ))?;
        let mut rows = query.query(values)?;
        let mut delays = BTreeMap::<String, Vec<Span>>::new();
        while let Some(row) = rows.next()? {
            delays.entry(row.get(0)?).or_default().push(Span::seconds(row.get(1)?));
        }
        Ok(CrawlDelays { stories: stories as usize, crawlers: delays })
    }

    /// The newest of the stories that came out in `period` and that `crawler` has not fetched.
    pub fn not_fetched(&self, site: SiteId, crawler: &str, period: Range<Time>, limit: u32) -> Result<Vec<Story>> {
        let Some(period) = self.logged_part(site, period)? else { return Ok(Vec::new()) };
        let sql = format!(
            "SELECT id FROM {CAME_OUT} a WHERE NOT EXISTS (
                 SELECT 1 FROM article_keys CROSS JOIN first_visits USING (site_id, key)
                 WHERE article_id = a.id AND crawler = ?4)
             ORDER BY first_seen DESC, id DESC LIMIT ?5"
        );
        self.stories_chosen(&sql, params![site, period.start, period.end, crawler, limit])
    }

    fn stories_chosen(&self, sql: &str, values: impl Params) -> Result<Vec<Story>> {
        self.all(sql, values, |row| row.get(0))?.into_iter().filter_map(|id| self.story(id).transpose()).collect()
    }

    /// Of a story from before the logs begin or after they end, they cannot show the first fetch.
    fn logged_part(&self, site: SiteId, period: Range<Time>) -> Result<Option<Range<Time>>> {
        let sql = "SELECT (SELECT min(at) FROM log_slots WHERE site_id = ?1),
                          (SELECT max(at) FROM log_slots WHERE site_id = ?1),
                          (SELECT min(began) FROM log_patterns WHERE site_id = ?1)";
        let (first, last, began): (Option<Time>, Option<Time>, Option<Time>) =
            self.db.prepare_cached(sql)?.query_row([site], |row| row.try_into())?;
        Ok(first.zip(last).map(|(first, last)| {
            let first = first.hour().min(began.unwrap_or(first));
            period.start.max(first)..period.end.min(last + SLOT)
        }))
    }
}
