//! `newsmon run`

use std::process::ExitCode;
use std::sync::Arc;

use anyhow::Result;

use super::{Context, init};
use crate::monitor::Monitor;

#[derive(clap::Args)]
pub struct RunArgs {
    /// A site's address. With no config yet, its sources are found and a config is written first
    url: Option<String>,
}

pub async fn run(args: RunArgs, context: &Context) -> Result<ExitCode> {
    match args.url {
        Some(address) if !context.config_path.exists() => init::set_up(&address, context).await?,
        Some(_) => tracing::warn!(
            "{} exists, so its sites are watched and the address is ignored. Add the site there, or name another file with --config",
            context.config_path.display()
        ),
        None => {}
    }
    let monitor = Monitor::open_or_tell(Arc::new(context.config()?), context.clock.released()).await?;
    monitor.run(&context.config_path).await?;
    Ok(ExitCode::SUCCESS)
}
