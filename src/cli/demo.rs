//! `newsmon demo`

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use tokio::signal::unix::{SignalKind, signal};

use super::{Context, output};
use crate::config::{system_zone, values};
use crate::core::{Language, Span};
use crate::demo;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("history").args(["serve", "save"]))]
pub struct DemoArgs {
    /// Stay up, with the dashboard on two weeks of simulated history
    #[arg(long)]
    serve: bool,
    /// Write that history to a new folder, for the snapshot tests
    #[arg(long, hide = true, value_name = "FOLDER")]
    save: Option<PathBuf>,
    /// The dashboard's port [default: 8490, or any free one]
    #[arg(long, requires = "serve")]
    port: Option<u16>,
    /// How many days of history to simulate first
    #[arg(long, requires = "history", default_value_t = 14, value_parser = clap::value_parser!(i64).range(1..=28))]
    days: i64,
    /// The language of the newsroom and the reports: en or ko
    #[arg(long, default_value = "en", value_parser = values::language)]
    language: Language,
}

pub async fn run(args: DemoArgs, context: &Context) -> Result<ExitCode> {
    let zone = if args.language == Language::Ko { chrono_tz::Asia::Seoul } else { system_zone() };
    let show = async {
        let (language, clock, history) = (args.language, &context.clock, Span::days(args.days));
        if let Some(folder) = &args.save {
            demo::save(language, zone, clock.now(), history, folder).await
        } else if args.serve {
            demo::serve(language, zone, clock.released(), history, args.port, &output::print).await
        } else {
            demo::tour(language, zone, clock.now(), output::screen(), &output::print).await
        }
    };
    // Ending by our own hand removes the scratch folder.
    let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    tokio::select! {
        ended = show => ended?,
        _ = interrupt.recv() => {}
        _ = terminate.recv() => {}
    }
    Ok(ExitCode::SUCCESS)
}
