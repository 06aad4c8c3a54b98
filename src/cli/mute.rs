//! `newsmon mute` and `newsmon unmute`

use std::process::ExitCode;

use anyhow::Result;

use super::Context;

#[derive(clap::Args)]
pub struct MuteArgs {}

#[derive(clap::Args)]
pub struct UnmuteArgs {}

pub fn mute(_args: MuteArgs, _context: &Context) -> Result<ExitCode> {
    todo!()
}

pub fn unmute(_args: UnmuteArgs, _context: &Context) -> Result<ExitCode> {
    todo!()
}
