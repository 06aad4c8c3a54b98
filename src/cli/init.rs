//! `newsmon init`

use std::process::ExitCode;

use anyhow::Result;

use super::Context;

#[derive(clap::Args)]
pub struct Args {}

pub async fn run(_args: Args, _context: &Context) -> Result<ExitCode> {
    todo!()
}

/// Finds the sources of the site at `address`, as typed, and writes the config. `run URL` uses it too.
pub async fn set_up(_address: &str, _context: &Context) -> Result<()> {
    todo!()
}
