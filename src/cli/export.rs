//! `newsmon export`

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;

use super::{Context, output};
use crate::core::{Span, Time};
use crate::document::json::Escaping;
use crate::report::export::Csv;
use crate::report::story::StoryDetails;
use crate::report::{load, model};
use crate::store::Store;

#[derive(clap::Args)]
pub struct ExportArgs {
    #[arg(long, value_enum, default_value = "json")]
    format: ExportFormat,
    /// Only this site's stories
    #[arg(long, value_name = "NAME")]
    site: Option<String>,
    /// Only stories first seen within this time, like 30d [default: all]
    #[arg(long, value_name = "LENGTH")]
    since: Option<Span>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum ExportFormat {
    /// A list of stories, with times in UTC
    Json,
    /// For a spreadsheet: one row per story, with local times
    Csv,
}

pub fn run(args: ExportArgs, context: &Context) -> Result<ExitCode> {
    let config = context.config()?;
    let sites = config.sites_named(args.site.as_deref())?;
    let store = Store::open_read_only(&config.database)?;
    let now = context.clock.now();
    let from = args.since.map_or(Time::from_unix(i64::MIN), |since| model::period(since, now).start);
    let crawlers: Vec<_> = config.crawlers.watch.iter().map(|crawler| crawler.name).collect();

    let each = |take: &mut dyn FnMut(&StoryDetails) -> Result<()>| {
        sites.iter().try_for_each(|site| load::each_story(&store, site, from, now, &mut *take))
    };
    let emit = |out: &mut dyn Write| match args.format {
        ExportFormat::Json => {
            let mut separator = "\n";
            write!(out, "[")?;
            each(&mut |story| {
                write!(out, "{}", std::mem::replace(&mut separator, ",\n"))?;
                Ok(Escaping(&mut *out).write_all(&serde_json::to_vec(&story.json())?)?)
            })?;
            Ok(writeln!(out, "\n]")?)
        }
        ExportFormat::Csv => {
            let mut rows = Csv::start(out, &crawlers, &[])?;
            each(&mut |story| Ok(rows.add(story, &[])?))?;
            anyhow::Ok(rows.finish()?)
        }
    };
    // A failure to write is the output's to judge; any other is the database's.
    let mut outcome = Ok(ExitCode::SUCCESS);
    output::write(|out| {
        match emit(out).map_err(anyhow::Error::downcast::<io::Error>) {
            Err(Ok(unwritten)) => return Err(unwritten),
            Err(Err(unread)) => outcome = Err(unread),
            Ok(()) => {}
        }
        Ok(())
    })?;
    outcome
}
