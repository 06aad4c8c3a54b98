//! The database's size, with every row written by the poller, over several retention periods.

use anyhow::{Result, ensure};

use crate::newsroom::{FEED_FACTOR, Output};
use crate::positive;
use crate::rig::{DAY, HOUR, Rig, START};
use crate::server::Server;

/// Few and full passes, so that weeks take minutes.
const INTERVAL: i64 = 3 * HOUR;
/// Enough for the feed to hold all that a site publishes between passes.
const LINKS: u32 = 60;
const ARTICLE_TABLES: &str = "'articles', 'article_keys', 'sightings', 'misses'";

#[derive(clap::Args)]
pub struct Args {
    /// Sites of ten sources
    #[arg(long, default_value_t = 10, value_parser = positive())]
    sites: u32,
    /// Seconds between a site's new articles
    #[arg(long, default_value_t = 43, value_parser = positive())]
    pace: u32,
    /// The retention, in days
    #[arg(long, default_value_t = 5, value_parser = positive())]
    days: u32,
    /// How many retention periods to run for
    #[arg(long, default_value_t = 4, value_parser = positive())]
    periods: u32,
}

pub fn run(&Args { sites, pace, days, periods }: &Args) -> Result<()> {
    let retention = i64::from(days) * DAY;
    let per_pass = INTERVAL / i64::from(pace);
    ensure!(per_pass < i64::from(LINKS) * FEED_FACTOR, "articles would leave the feed between passes; raise --pace");
    println!("size: {sites} sites, each with {per_pass} new articles a pass; retention {days} days");
    let server = Server::start(sites, Output { pace, links: LINKS })?;
    let rig = Rig::new(&server, INTERVAL, &format!("retention: {days}d"))?;
    let mut now = START;
    rig.pass(now)?;
    let mut per_100_000 = None;
    println!("  day  articles  sightings     keys  file MB  keys MB  the rest MB");
    for period in 1..=i64::from(periods) {
        while now < START + period * retention {
            now += INTERVAL;
            rig.pass(now)?;
        }
        let (articles, file, keys) = (rig.count("articles")?, rig.megabytes(), megabytes(&rig, "'article_keys'")?);
        println!(
            "  {:3}  {articles:8}  {:9}  {:7}  {file:7.1}  {keys:7.1}  {:11.1}",
            (now - START) / DAY,
            rig.count("sightings")?,
            rig.count("article_keys")?,
            file - keys
        );
        // Later periods have the keys of pruned articles too.
        per_100_000.get_or_insert([file, megabytes(&rig, ARTICLE_TABLES)?].map(|size| size * 1e5 / articles as f64));
    }
    if let Some([file, tables]) = per_100_000 {
        println!("  per 100,000 articles: {file:.1} MB, of which {tables:.1} MB is articles, keys and sightings");
    }
    Ok(())
}

/// The pages of these tables and their indexes.
fn megabytes(rig: &Rig, tables: &str) -> Result<f64> {
    let sql = format!(
        "SELECT total(pgsize) / 1e6 FROM dbstat WHERE name IN (SELECT name FROM sqlite_schema WHERE tbl_name IN ({tables}))"
    );
    Ok(rig.database()?.query_row(&sql, [], |row| row.get(0))?)
}
