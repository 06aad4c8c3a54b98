//! Reports and passes on a year of history, beside the same on a new database.

use anyhow::Result;

use crate::newsroom::{Output, USUAL_LINKS};
use crate::past::{self, INTERVAL};
use crate::positive;
use crate::rig::{DAY, Rig, START};
use crate::server::Server;
use crate::usage::Usage;

const YEAR: i64 = 365 * DAY;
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
    past::add(old, args.articles, args.sites, YEAR)?;
    past::add_single_polls(old)?;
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
