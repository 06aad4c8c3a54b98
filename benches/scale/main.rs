//! How newsmon fares at scale, measured from outside the real binary. Linux only. It prints figures and
//! judges none of them.
//!
//! `cargo bench --bench scale -- --help` lists the scenarios. `NEWSMON` names another binary to measure.

mod daemon;
mod growth;
mod history;
mod lateness;
mod newsroom;
mod past;
mod reports;
mod rig;
mod server;
mod size;
mod usage;

use anyhow::Result;
use clap::{Parser, Subcommand};
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

/// Measures newsmon at scale. With no scenario, runs them all at their full size.
#[derive(Parser)]
#[command(name = "scale")]
struct Cli {
    #[command(subcommand)]
    scenario: Option<Scenario>,
}

#[derive(Subcommand)]
enum Scenario {
    /// The daemon under load: lateness, memory, CPU, and how soon reports answer
    Daemon(daemon::Args),
    /// Reports and passes on a year of history
    History(history::Args),
    /// The overview, the Stories page and the digest on two very full weeks
    Reports(reports::Args),
    /// Passes at the usual size and at ten times it
    Growth(growth::Args),
    /// The database's size, and that `retention` levels it off
    Size(size::Args),
}

fn main() -> Result<()> {
    let (flags, words): (Vec<_>, Vec<_>) = std::env::args().partition(|word| word == "--bench");
    // `cargo test --all-targets` runs benchmarks too, without this flag.
    if flags.is_empty() {
        println!("Nothing is measured without --bench. Try `cargo bench --bench scale -- --help`.");
        return Ok(());
    }
    let scenario = Cli::parse_from(words).scenario;
    // The server holds a port for each site and a connection for each source.
    let maximum = getrlimit(Resource::Nofile).maximum;
    setrlimit(Resource::Nofile, Rlimit { current: maximum, maximum })?;
    println!("{} on {}", rig::binary().display(), usage::hardware()?);
    match scenario {
        Some(scenario) => run(scenario),
        None => ["history", "reports", "growth", "size", "daemon"]
            .into_iter()
            .flat_map(|name| Cli::parse_from(["scale", name]).scenario)
            .try_for_each(run),
    }
}

fn run(scenario: Scenario) -> Result<()> {
    println!();
    match scenario {
        Scenario::Daemon(args) => daemon::run(&args),
        Scenario::History(args) => history::run(&args),
        Scenario::Reports(args) => reports::run(&args),
        Scenario::Growth(args) => growth::run(&args),
        Scenario::Size(args) => size::run(&args),
    }
}

/// The parser of a count that cannot be zero.
fn positive() -> clap::builder::RangedI64ValueParser<u32> {
    clap::value_parser!(u32).range(1..)
}
