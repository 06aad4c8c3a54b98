//! History that is written straight into a database, since polling it would take days.

use anyhow::Result;

use crate::newsroom::DESKS;
use crate::rig::{DAY, HOUR, Rig, START};

pub const INTERVAL: i64 = 300;

/// What the `length` of time before [`START`] would have left: each article under its URL and its guid, with its
/// page checked, sighted on its desk's page, in the feed and in the sitemap; and polls by the hour.
pub fn add(rig: &Rig, articles: u32, sites: u32, length: i64) -> Result<()> {
    let began = START - length;
    let (each_article, each_hour) = (numbers(articles.into()), numbers(length / HOUR));
    let (polls, fresh) = (HOUR / INTERVAL, i64::from(articles / sites) * HOUR / length);
    write(
        rig,
        &format!(
            "{each_article} INSERT INTO articles (site_id, url, title, published, first_seen, arrival, section)
             SELECT sites.id, sites.url || 'archive/article/' || (10000000 + n),
                 (SELECT title FROM articles WHERE id = 1) || n, seen - 60 - n * 7919 % 240, seen, 0,
                 'Desk ' || (n / {sites} % {DESKS})
             FROM (SELECT n, {began} + n * {length} / {articles} AS seen FROM numbers)
             CROSS JOIN sites ON sites.id = 1 + n % {sites};
         INSERT INTO article_keys SELECT site_id, random(), id FROM articles CROSS JOIN (VALUES ('url'), ('guid'))
             WHERE first_seen < {START};
         INSERT INTO sightings (article_id, source_id, at, after, gap, own)
             SELECT a.id, s.id, first_seen, first_seen - {INTERVAL}, 0, 1
             FROM articles a CROSS JOIN sources s USING (site_id)
             WHERE first_seen < {START} AND (channel != 'category' OR s.id % {DESKS} = a.id / {sites} % {DESKS});
         INSERT INTO page_checks (article_id, site_id, url, checked, sound_at, advice, wordpress)
             SELECT id, site_id, url, first_seen, first_seen, '', 0 FROM articles WHERE first_seen < {START};
         {each_hour} INSERT INTO poll_hours
             SELECT site_id, {began} + n * {HOUR}, id, {polls}, 0, {polls}, {polls} * 180,
                 iif(channel = 'category', {fresh} / {DESKS}, {fresh}), {HOUR}
             FROM numbers CROSS JOIN sources;
         UPDATE sites SET first_round = {began};
         UPDATE sources SET first_poll = {began}"
        ),
    )
}

/// Those of the three days for which they are kept.
pub fn add_single_polls(rig: &Rig) -> Result<()> {
    let each_poll = numbers(3 * DAY / INTERVAL);
    write(
        rig,
        &format!(
            "{each_poll} INSERT INTO polls (site_id, at, source_id, status, millis)
             SELECT site_id, {START} - 3 * {DAY} + n * {INTERVAL}, id, 200, 180 FROM numbers CROSS JOIN sources"
        ),
    )
}

fn numbers(count: i64) -> String {
    format!("WITH RECURSIVE numbers(n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM numbers WHERE n + 1 < {count})")
}

fn write(rig: &Rig, statements: &str) -> Result<()> {
    Ok(rig.database()?.execute_batch(&format!(
        "PRAGMA cache_size = -1000000; PRAGMA synchronous = OFF; BEGIN; {statements}; COMMIT; PRAGMA wal_checkpoint(TRUNCATE)"
    ))?)
}
