//! Reports and passes on a year of history, beside the same on a new database.

use anyhow::Result;

use crate::newsroom::{DESKS, Output, USUAL_LINKS};
use crate::positive;
use crate::rig::{DAY, HOUR, Rig, START};
use crate::server::Server;
use crate::usage::Usage;

const YEAR: i64 = 365 * DAY;
const INTERVAL: i64 = 300;
const REPORT_RUNS: usize = 5;

#[derive(clap::Args)]
pub struct Args {
    /// Articles in the year, over all sites
    #[arg(long, default_value_t = 1_000_000, value_parser = positive())]
    articles: u32,
    /// Sites of ten sources
    #[arg(long, default_value_t = 10, value_parser = positive())]
    sites: u32,
    /// Passes to take the mean of
    #[arg(long, default_value_t = 30, value_parser = positive())]
    passes: u32,
}

pub fn run(args: &Args) -> Result<()> {
    let pace = (YEAR * i64::from(args.sites) / i64::from(args.articles)).clamp(1, DAY) as u32;
    let server = Server::start(args.sites, Output { pace, links: USUAL_LINKS })?;
    let rigs = [Rig::new(&server, INTERVAL, "")?, Rig::new(&server, INTERVAL, "")?];
    let [new, old] = &rigs;
    new.pass(START)?;
    old.pass(START)?;
    add_a_year(old, args)?;
    println!(
        "history: {} sites, {} articles, {} keys, {} sightings, {} hours of polls; {:.0} MB",
        args.sites,
        old.count("articles")?,
        old.count("article_keys")?,
        old.count("sightings")?,
        old.count("poll_hours")?,
        old.megabytes()
    );

    // In turns, so that a change in the machine's load falls on both.
    let (mut now, mut passes) = (START, [Vec::new(), Vec::new()]);
    for _ in 0..args.passes {
        now += INTERVAL;
        for (rig, passes) in rigs.iter().zip(&mut passes) {
            passes.push(rig.pass(now)?);
        }
    }
    println!("  {:8}{:39}a year of history", "", "a new database");
    let [on_new, on_old] = passes.map(|passes| Usage::mean(&passes));
    println!("  {:6}{on_new}  {on_old}", "poll");
    for report in ["status", "digest"] {
        let mean = |rig: &Rig| {
            let runs: Result<Vec<_>> = (0..REPORT_RUNS).map(|_| rig.measure(report, Some(now))).collect();
            runs.map(|runs| Usage::mean(&runs))
        };
        println!("  {report:6}{}  {}", mean(new)?, mean(old)?);
    }
    let arrived = format!("articles WHERE arrival = 0 AND first_seen > {START}");
    println!("  the {} passes found {} and {} new articles", args.passes, new.count(&arrived)?, old.count(&arrived)?);
    Ok(())
}

/// Writes what the year before [`START`] would have left: each article under its URL and its guid, sighted
/// on its desk's page, in the feed and in the sitemap; polls by the hour, and singly for the last three days.
fn add_a_year(rig: &Rig, &Args { articles, sites, .. }: &Args) -> Result<()> {
    let began = START - YEAR;
    let numbers = |count: i64| {
        format!("WITH RECURSIVE numbers(n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM numbers WHERE n + 1 < {count})")
    };
    let (each_article, each_hour, each_poll) =
        (numbers(articles.into()), numbers(YEAR / HOUR), numbers(3 * DAY / INTERVAL));
    let (polls, fresh) = (HOUR / INTERVAL, i64::from(articles / sites) * HOUR / YEAR);
    Ok(rig.database()?.execute_batch(&format!(
        "PRAGMA cache_size = -1000000; PRAGMA synchronous = OFF; BEGIN;
         {each_article} INSERT INTO articles (site_id, url, title, published, first_seen, arrival)
             SELECT sites.id, sites.url || 'archive/article/' || (10000000 + n),
                 (SELECT title FROM articles WHERE id = 1) || n, seen - 60 - n % 240, seen, 0
             FROM (SELECT n, {began} + n * {YEAR} / {articles} AS seen FROM numbers)
             CROSS JOIN sites ON sites.id = 1 + n % {sites};
         INSERT INTO article_keys SELECT site_id, random(), id FROM articles CROSS JOIN (VALUES ('url'), ('guid'))
             WHERE first_seen < {START};
         INSERT INTO sightings SELECT a.id, s.id, first_seen, first_seen - {INTERVAL}, 0, 1
             FROM articles a CROSS JOIN sources s USING (site_id)
             WHERE first_seen < {START} AND (channel != 'category' OR s.id % {DESKS} = a.id / {sites} % {DESKS});
         {each_hour} INSERT INTO poll_hours
             SELECT site_id, {began} + n * {HOUR}, id, {polls}, 0, {polls}, {polls} * 180,
                 iif(channel = 'category', {fresh} / {DESKS}, {fresh}), {HOUR}
             FROM numbers CROSS JOIN sources;
         {each_poll} INSERT INTO polls (site_id, at, source_id, status, millis)
             SELECT site_id, {START} - 3 * {DAY} + n * {INTERVAL}, id, 200, 180 FROM numbers CROSS JOIN sources;
         UPDATE sites SET first_round = {began};
         UPDATE sources SET first_poll = {began};
         COMMIT; PRAGMA wal_checkpoint(TRUNCATE)"
    ))?)
}
