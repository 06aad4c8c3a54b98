//! `newsmon status`

use std::process::ExitCode;

use anyhow::Result;

use super::{Context, output};
use crate::report::terminal::Screen;

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_args: Args, _context: &Context) -> Result<ExitCode> {
    todo!()
}

/// Standard output as a screen. Lines stay short enough to read even in a wide window.
pub fn screen() -> Screen {
    let window = rustix::termios::tcgetwinsize(std::io::stdout()).ok().map(|size| usize::from(size.ws_col));
    let columns = window.filter(|columns| *columns > 0).unwrap_or(usize::MAX).min(Screen::PLAIN.columns);
    Screen { colour: output::wants_colour(), columns }
}
