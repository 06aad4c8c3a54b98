//! `newsmon incidents`

use std::process::ExitCode;

use anyhow::Result;

use super::{Context, output};
use crate::config::values;
use crate::core::Kind;
use crate::report::incidents::{self, Bound, IncidentFilter};
use crate::report::load;
use crate::store::Store;

#[derive(clap::Args)]
pub struct IncidentsArgs {
    /// Only those that were open from then on: a date in the site's zone, a time, or a length like 30d
    #[arg(long, value_name = "WHEN")]
    since: Option<Bound>,
    /// Only those that began before then
    #[arg(long, value_name = "WHEN")]
    until: Option<Bound>,
    /// Only this site's
    #[arg(long, value_name = "NAME")]
    site: Option<String>,
    /// Only this kind, like server-error
    #[arg(long, value_parser = |text: &str| values::choice(text, &Vec::from_iter(Kind::ALL.iter().map(|kind| (kind.name(), *kind)))))]
    kind: Option<Kind>,
    /// Only those that are open
    #[arg(long)]
    open: bool,
    #[arg(long, value_enum, default_value = "text")]
    format: IncidentsFormat,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum IncidentsFormat {
    Text,
    Json,
    /// For a spreadsheet, with local times
    Csv,
}

pub fn run(args: IncidentsArgs, context: &Context) -> Result<ExitCode> {
    let (config, now) = (context.config()?, context.clock.now());
    let sites = config.sites_named(args.site.as_deref())?;
    let filter =
        IncidentFilter { since: args.since, until: args.until, kind: args.kind, is_open: args.open.then_some(true) };
    let store = Store::open_read_only(&config.database)?;
    let (rows, _) = load::incident_list(&store, &sites, &filter, None, now)?;
    match args.format {
        IncidentsFormat::Text => {
            output::show(&incidents::blocks(&rows, config.language_of(sites), config.sites.len() > 1, now))?
        }
        IncidentsFormat::Json => output::print_json(&incidents::json(&rows, now))?,
        IncidentsFormat::Csv => output::write(|out| incidents::csv(out, &rows, now))?,
    }
    Ok(ExitCode::SUCCESS)
}
