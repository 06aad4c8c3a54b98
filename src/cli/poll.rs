//! `newsmon poll`

use std::process::ExitCode;
use std::sync::Arc;

use anyhow::Result;

use super::Context;
use crate::monitor::Monitor;

pub async fn run(context: &Context) -> Result<ExitCode> {
    Monitor::open_or_tell(Arc::new(context.config()?), context.clock.clone()).await?.pass().await?;
    Ok(ExitCode::SUCCESS)
}
