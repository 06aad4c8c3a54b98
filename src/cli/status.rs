//! `newsmon status`

use std::process::ExitCode;

use anyhow::Result;

use super::{Context, output};
use crate::core::Span;
use crate::document::Condition;
use crate::report::{json, load, status};
use crate::store::Store;

#[derive(clap::Args)]
pub struct StatusArgs {
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Show only this site
    #[arg(long, value_name = "NAME")]
    site: Option<String>,
    /// How far back the figures go
    #[arg(long, value_name = "LENGTH", default_value = "24h")]
    since: Span,
}

pub fn run(args: StatusArgs, context: &Context) -> Result<ExitCode> {
    let config = context.config()?;
    let sites = config.sites_named(args.site.as_deref())?;
    let store = Store::open_read_only(&config.database)?;
    let report = load::report(&store, &config, &sites, args.since, context.clock.now())?;
    if args.json {
        output::print_json(&json::status(&report))?;
    } else {
        output::show(&status::blocks(&report))?;
    }
    Ok(ExitCode::from(match report.state() {
        Condition::Ok => 0,
        Condition::Warning => 1,
        Condition::Critical => 2,
        Condition::Unknown => 3,
    }))
}
