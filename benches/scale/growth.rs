//! Passes at the usual size, with ten times the sources, and with ten times the links in each document.

use anyhow::Result;

use crate::newsroom::{Output, SOURCES, USUAL_LINKS};
use crate::positive;
use crate::rig::{Rig, START};
use crate::server::Server;
use crate::usage::Usage;

const INTERVAL: i64 = 120;
/// Each desk has one new article at the second pass, so every document has changed.
const PACE: u32 = 15;
/// With each one's time after [`START`].
const PASSES: [(&str, i64); 3] = [("first", 0), ("new articles", INTERVAL), ("unchanged", INTERVAL)];

#[derive(clap::Args)]
pub struct Args {
    /// The usual number of sites, of ten sources each
    #[arg(long, default_value_t = 100, value_parser = positive())]
    sites: u32,
    /// The usual number of articles on a category page; the feed and the sitemap have five times as many
    #[arg(long, default_value_t = USUAL_LINKS, value_parser = positive())]
    links: u32,
    /// How many times the usual size to try
    #[arg(long, default_value_t = 10, value_parser = positive())]
    factor: u32,
}

pub fn run(&Args { sites, links, factor }: &Args) -> Result<()> {
    println!("growth: a pass at the usual size, and at {factor} times it");
    let usual = passes(sites, links, &[])?;
    passes(sites * factor, links, &usual)?;
    passes(sites, links * factor, &usual)?;
    Ok(())
}

fn passes(sites: u32, links: u32, usual: &[Usage]) -> Result<Vec<Usage>> {
    println!("  {} sources, {links} articles a page", sites as usize * SOURCES.len());
    let server = Server::start(sites, Output { pace: PACE, links })?;
    let rig = Rig::new(&server, INTERVAL, "")?;
    let pass = |(number, (name, after))| {
        let usage = rig.pass(START + after)?;
        let ratios = usual.get(number).map_or_else(String::new, |usual: &Usage| {
            format!("  CPU x{:.1}, memory x{:.1}", usage.cpu / usual.cpu, usage.peak / usual.peak)
        });
        let (served, stored) = (server.take_megabytes(), rig.count("articles")?);
        println!("    {name:12}{usage} {served:6.0} MB read {stored:7} articles{ratios}");
        Ok(usage)
    };
    PASSES.into_iter().enumerate().map(pass).collect()
}
