//! `newsmon robots`

use std::process::ExitCode;

use anyhow::Result;

use super::Context;

#[derive(clap::Args)]
pub struct Args {}

pub async fn run(_args: Args, _context: &Context) -> Result<ExitCode> {
    todo!()
}
