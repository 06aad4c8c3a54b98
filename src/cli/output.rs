//! Results go to standard output; logs and errors go to standard error.

use std::io::{self, BufWriter, ErrorKind, IsTerminal, StdoutLock, Write};

use anyhow::{Context, Result};
use serde::Serialize;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

use crate::core::plain::clean;
use crate::document::{self, Block, Screen, json};

/// Writes a result. A reader that stops early, like `head`, is no error.
pub fn write(emit: impl FnOnce(&mut BufWriter<StdoutLock>) -> io::Result<()>) -> Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    match emit(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot write the output"),
    }
}

/// Prints `text`, ending it with one newline.
pub fn print(text: &str) -> Result<()> {
    write(|out| writeln!(out, "{}", text.trim_end_matches('\n')))
}

pub fn show(blocks: &[Block]) -> Result<()> {
    print(&document::text(blocks, screen()))
}

pub fn print_json(value: &impl Serialize) -> Result<()> {
    write(|out| {
        json::write(&mut *out, value)?;
        writeln!(out)
    })
}

/// Standard output as a screen. Lines stay short enough to read even in a wide window.
pub fn screen() -> Screen {
    let window = rustix::termios::tcgetwinsize(std::io::stdout()).ok().map(|size| usize::from(size.ws_col));
    let columns = window.filter(|columns| *columns > 0).unwrap_or(Screen::PLAIN.columns).min(Screen::PLAIN.columns);
    Screen { colour: wants_colour(), columns }
}

fn wants_colour() -> bool {
    io::stdout().is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}

pub fn print_error(error: &anyhow::Error) {
    let lines: Vec<_> = format!("{error:#}").lines().map(clean).collect();
    let _ = writeln!(io::stderr(), "newsmon: {}", lines.join("\n"));
}

/// Libraries stay silent, since their messages can hold secret URLs.
pub fn start_logging(level: tracing::Level) {
    let lines = tracing_subscriber::fmt::layer()
        .with_writer(io::stderr)
        .with_ansi(io::stderr().is_terminal())
        .with_target(false);
    tracing_subscriber::registry().with(lines).with(Targets::new().with_target("newsmon", level)).init();
}
