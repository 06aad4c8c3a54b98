//! `newsmon completions`, and the manual page

use std::process::ExitCode;

use anyhow::Result;

use super::Context;

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_args: Args) -> Result<ExitCode> {
    todo!()
}

pub fn man() -> Result<ExitCode> {
    todo!()
}
