//! `newsmon test-google`

use std::process::ExitCode;

use anyhow::Result;

use super::Context;

pub async fn run(_context: &Context) -> Result<ExitCode> {
    todo!()
}
