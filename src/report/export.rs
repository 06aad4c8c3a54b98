//! Stories as JSON or CSV, one at a time, so that a year of them needs no memory.

#[cfg(test)]
mod tests;

use std::io::{self, Write};

use super::story::{DelayFrom, StoryDetails};
use crate::core::{Channel, Span, Time, plain};
use crate::stories::story::Arrival;

/// Excel reads a CSV file as UTF-8 only if it starts with this.
const BOM: &str = "\u{feff}";

/// Stories as a file for a spreadsheet.
pub struct Csv<'a, W: Write> {
    rows: csv::Writer<W>,
    crawlers: &'a [&'a str],
}

impl<'a, W: Write> Csv<'a, W> {
    /// `more` are the titles of further columns, which each row must then be given.
    pub fn start(out: W, crawlers: &'a [&'a str], more: &[&str]) -> io::Result<Self> {
        let mut rows = writer(out)?;
        rows.write_record(csv_titles(crawlers).iter().map(String::as_str).chain(more.iter().copied()))
            .map_err(cause)?;
        Ok(Self { rows, crawlers })
    }

    pub fn add(&mut self, story: &StoryDetails, more: &[&str]) -> io::Result<()> {
        self.rows
            .write_record(csv_row(story, self.crawlers).into_iter().chain(more.iter().map(|text| inert(text))))
            .map_err(cause)
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.rows.flush()
    }
}

fn writer<W: Write>(mut out: W) -> io::Result<csv::Writer<W>> {
    write!(out, "{BOM}")?;
    Ok(csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(out))
}

/// A whole file for a spreadsheet.
pub fn write_table<const N: usize>(
    out: impl Write,
    titles: [&str; N],
    rows: impl Iterator<Item = [String; N]>,
) -> io::Result<()> {
    let mut table = writer(out)?;
    for row in std::iter::once(titles.map(String::from)).chain(rows) {
        table.write_record(row).map_err(cause)?;
    }
    table.flush()
}

/// Keeps the kind of the error, so that a closed pipe is known as one.
fn cause(error: csv::Error) -> io::Error {
    match error.kind() {
        csv::ErrorKind::Io(inner) => io::Error::new(inner.kind(), error),
        _ => error.into(),
    }
}

/// The titles of the columns, with one for each of these crawlers.
fn csv_titles(crawlers: &[&str]) -> Vec<String> {
    let plain = ["site", "title", "url", "published", "first_seen", "timezone", "baseline", "delay_from"];
    let mut titles = Vec::from(plain.map(String::from));
    for channel in Channel::ALL {
        let parts = ["listed", "delay_min_seconds", "delay_max_seconds", "after_gap"];
        titles.extend(parts.map(|part| format!("{}_{part}", channel.name())));
    }
    titles.extend(crawlers.iter().map(|crawler| format!("crawled_{crawler}")));
    titles.extend(["first_search_visit", "section", "author"].map(String::from));
    titles.extend(["index_state", "indexed_by", "google_last_crawl", "indexnow_sent", "announced"].map(String::from));
    titles
}

/// Times are in the site's zone, in the form that spreadsheets take for a date.
fn csv_row(story: &StoryDetails, crawlers: &[&str]) -> Vec<String> {
    let time = |at: Option<Time>| at.map(|at| at.local(story.zone).naive_local().to_string()).unwrap_or_default();
    let seconds = |length: Option<Span>| length.map(|length| length.as_seconds().to_string()).unwrap_or_default();
    let stored = &story.stored;
    let delay_from = match story.delay_from() {
        DelayFrom::Publication => "publication",
        DelayFrom::FirstSighting => "first-sighting",
    };
    let mut row = vec![
        inert(&story.site),
        inert(stored.title.as_deref().unwrap_or_default()),
        inert(&stored.url),
        time(stored.published),
        time(Some(stored.first_seen)),
        story.zone.name().into(),
        (stored.arrival == Arrival::Baseline).to_string(),
        delay_from.into(),
    ];
    for channel in Channel::ALL {
        row.extend(story.seen(channel).map_or_else(Default::default, |seen| {
            [time(Some(seen.at)), seconds(seen.delay_min), seconds(seen.delay_max), seen.after_gap.to_string()]
        }));
    }
    row.extend(crawlers.iter().map(|crawler| time(story.crawled.get(*crawler).copied())));
    row.push(time(story.first_search_visit));
    row.extend([&stored.section, &stored.author].map(|name| inert(name.as_deref().unwrap_or_default())));
    let index = story.engines.index.as_ref();
    let state = index.and_then(|index| serde_json::to_value(index.state).ok()?.as_str().map(String::from));
    let sent = story.engines.indexnow.as_ref().map(|submission| submission.at);
    row.push(state.unwrap_or_default());
    row.extend([index.and_then(|index| index.indexed_by), index.and_then(|index| index.last_crawl), sent].map(time));
    row.push(time(stored.announced));
    row
}

/// Text that no spreadsheet will run as a formula, even one that splits cells at semicolons.
pub fn inert(text: &str) -> String {
    let runs = |cell: &str| {
        let start = cell.trim_start_matches(|c: char| c.is_whitespace() || c == '"');
        start.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
    };
    let text = plain::clean(text);
    let cells: Vec<_> = text.split(';').map(|cell| if runs(cell) { format!("'{cell}") } else { cell.into() }).collect();
    cells.join(";")
}
