//! The daemon under load, in real time.

use std::net::TcpListener;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use crate::lateness::Lateness;
use crate::newsroom::{Output, SOURCES, USUAL_LINKS};
use crate::rig::{Daemon, Rig};
use crate::server::Server;
use crate::{positive, usage};

#[derive(clap::Args)]
pub struct Args {
    /// Sites of ten sources, one of which hangs
    #[arg(long, default_value_t = 1000, value_parser = positive())]
    sites: u32,
    /// Seconds between polls
    #[arg(long, default_value_t = 60, value_parser = positive())]
    interval: u32,
    /// How many intervals to run for
    #[arg(long, default_value_t = 10, value_parser = clap::value_parser!(u32).range(3..))]
    rounds: u32,
    /// Seconds between a site's new articles
    #[arg(long, default_value_t = 120, value_parser = positive())]
    pace: u32,
}

pub fn run(args: &Args) -> Result<()> {
    let &Args { sites, interval, rounds, pace } = args;
    let sources = sites as usize * SOURCES.len();
    println!("daemon: {sources} sources every {interval} s, {sites} hanging; each site publishes every {pace} s");
    let server = Server::start_with_hanging(sites, Output { pace, links: USUAL_LINKS })?;
    let dashboard = TcpListener::bind("127.0.0.1:0")?.local_addr()?;
    let rig = Rig::new(&server, interval.into(), &format!("web: {{listen: '{dashboard}'}}"))?;
    let time_page = |path: &str| server.time_request(&format!("http://{dashboard}{path}"));

    let start = Instant::now();
    let mut daemon = Daemon(rig.command("run")?.spawn()?);
    let (process, mut cpu_before) = (daemon.0.id(), 0.0);
    println!("  after s  resident MiB  CPU s  served MB  status s  overview s  site page s  metrics s");
    for round in 1..=rounds {
        std::thread::sleep(Duration::from_secs((interval * round).into()).saturating_sub(start.elapsed()));
        ensure!(daemon.0.try_wait()?.is_none(), "the daemon has stopped\n{}", rig.log("run"));
        let (after, resident, cpu) =
            (start.elapsed().as_secs(), usage::resident_memory(process)?, usage::cpu(process)?);
        println!(
            "  {after:7}  {resident:12.0}  {:5.1}  {:9.0}  {:8.2}  {:10.2}  {:11.2}  {:9.2}",
            cpu - cpu_before,
            server.take_megabytes(),
            rig.measure("status", None)?.wall,
            time_page("/")?,
            time_page("/site?name=site0")?,
            time_page("/metrics")?
        );
        cpu_before = cpu;
    }
    let (polls, end) = (server.polls(), Instant::now());
    let (peak, cpu) = (usage::peak_memory(process)?, usage::cpu(process)?);
    drop(daemon);

    let late = Lateness::of(&polls, interval.into(), start, end);
    let (median, high, most) = (late.percentile(50), late.percentile(99), late.percentile(100));
    println!(
        "  {} of {} healthy sources polled, first within {:.1} s",
        polls.len(),
        sources - sites as usize,
        late.first_round
    );
    println!(
        "  {} later polls were late by: median {median:.2} s, 99% {high:.2} s, most {most:.2} s",
        late.polls.len()
    );
    println!("  longest wait between polls, the move to the steady schedule included: {:.1} s", late.longest_wait);
    println!(
        "  peak memory {peak:.0} MiB; CPU {cpu:.1} s, {:.0}% of one core",
        cpu / (end - start).as_secs_f64() * 100.0
    );
    println!(
        "  recorded: {} new articles, {} good polls, {} failed polls; database {:.0} MB",
        rig.count("articles WHERE arrival = 0")?,
        rig.count("polls WHERE failure IS NULL")?,
        rig.count("polls WHERE failure IS NOT NULL")?,
        rig.megabytes()
    );
    println!(
        "  incidents: {} on hanging sources, {} others",
        rig.count("incidents JOIN sources ON sources.id = source_id WHERE last_good IS NULL")?,
        rig.count("incidents WHERE source_id IS NULL OR source_id IN (SELECT id FROM sources WHERE last_good)")?
    );
    Ok(())
}
