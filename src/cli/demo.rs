//! `newsmon demo`

use std::process::ExitCode;

use anyhow::Result;
use tokio::signal::unix::{SignalKind, signal};

use super::{Context, output};
use crate::config::{system_zone, values};
use crate::demo;
use crate::model::{Language, Span};

#[derive(clap::Args)]
pub struct Args {
    /// Stay up, with the dashboard on two weeks of simulated history
    #[arg(long)]
    serve: bool,
    /// The dashboard's port [default: 8490, or any free one]
    #[arg(long, requires = "serve")]
    port: Option<u16>,
    /// How many days of history to simulate first
    #[arg(long, requires = "serve", default_value_t = 14, value_parser = clap::value_parser!(i64).range(1..=28))]
    days: i64,
    /// The language of the newsroom and the reports: en or ko
    #[arg(long, default_value = "en", value_parser = values::language)]
    language: Language,
}

pub async fn run(args: Args, context: &Context) -> Result<ExitCode> {
    let zone = if args.language == Language::Ko { chrono_tz::Asia::Seoul } else { system_zone() };
    let show = async {
        match args.serve {
            true => {
                demo::serve(
                    args.language,
                    zone,
                    context.clock.released(),
                    Span::days(args.days),
                    args.port,
                    &output::print,
                )
                .await
            }
            false => demo::tour(args.language, zone, context.clock.now(), output::screen(), &output::print).await,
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
