//! `newsmon check-config`

use std::process::ExitCode;

use anyhow::Result;

use super::Context;

pub fn run(_context: &Context) -> Result<ExitCode> {
    todo!()
}
