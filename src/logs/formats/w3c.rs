//! The W3C extended format, in which a `#Fields:` line names the columns: IIS and CloudFront.

use std::borrow::Cow;
use std::sync::LazyLock;

use chrono::NaiveDate;
use memchr::memchr;

use super::values::{self, number, plain};
use super::{Field, LogEntry, UnreadableLine};
use crate::core::Time;

#[derive(Clone)]
pub struct Columns {
    pub directive: String,
    columns: Vec<Column>,
    /// CloudFront percent-encodes each value once more. IIS writes + for a space.
    cloudfront: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Column {
    Date,
    Time,
    UnixTime,
    Peer,
    Forwarded,
    Host,
    Method,
    Path,
    Query,
    Status,
    Referrer,
    Agent,
    TimeTaken,
    Other,
}

impl Columns {
    pub fn new(directive: &str) -> Self {
        let names = directive.trim_start_matches("#Fields:").to_ascii_lowercase();
        let columns = names.split_ascii_whitespace().map(|name| match name {
            "date" => Column::Date,
            "time" => Column::Time,
            "timestamp" | "timestamp(ms)" => Column::UnixTime,
            "c-ip" => Column::Peer,
            "x-forwarded-for" | "cs(x-forwarded-for)" => Column::Forwarded,
            // Not `cs(Host)`, which in CloudFront's logs is its own name for the distribution.
            "cs-host" | "x-host-header" => Column::Host,
            "cs-method" => Column::Method,
            "cs-uri-stem" | "cs-uri" => Column::Path,
            "cs-uri-query" => Column::Query,
            "sc-status" => Column::Status,
            "cs(referer)" | "cs(referrer)" => Column::Referrer,
            "cs(user-agent)" => Column::Agent,
            "time-taken" => Column::TimeTaken,
            _ => Column::Other,
        });
        let cloudfront = names.contains("x-edge-") || names.contains("x-host-header");
        Self { directive: directive.into(), columns: columns.collect(), cloudfront }
    }

    pub fn parse<'a>(&self, line: &'a [u8]) -> Option<Result<LogEntry<'a>, UnreadableLine>> {
        let tabs = memchr(b'\t', line).is_some();
        let encoded = tabs || self.cloudfront;
        let text = |cell: &'a [u8]| if encoded { decoded(cell) } else { plain(cell) };
        let mut cells = cells(line, if tabs { b'\t' } else { b' ' });
        let mut unix_time = None;
        let mut entry = LogEntry::default();
        let (mut date, mut time, mut status, mut path, mut agent, mut query) = (None, None, None, None, None, None);
        for column in &self.columns {
            let cell = cells.next()?;
            match column {
                Column::Date => date = Some(cell),
                Column::Time => time = Some(cell),
                Column::UnixTime => unix_time = values::decimal(cell).and_then(values::unix_time),
                Column::Peer => entry.peer = plain(cell),
                Column::Forwarded => entry.forwarded = spaced(text(cell)),
                Column::Host => entry.host = plain(cell),
                Column::Method => entry.method = plain(cell),
                Column::Path => path = Some(text(cell)),
                Column::Query => query = Some(text(cell)),
                Column::Status => status = values::status(cell),
                Column::Referrer => entry.referrer = text(cell),
                Column::Agent => {
                    agent = Some(if encoded || cell.contains(&b' ') { text(cell) } else { spaced(plain(cell)) })
                }
                Column::TimeTaken if cell.contains(&b'.') => {
                    entry.millis = values::decimal(cell).and_then(values::millis_of)
                }
                Column::TimeTaken => entry.millis = number(cell),
                Column::Other => {}
            }
        }
        if cells.next().is_some() {
            return None;
        }
        entry.at = unix_time.or_else(|| utc(date?, time?))?;
        entry.status = status?;
        entry.set_target(path?);
        entry.add_query(&query.unwrap_or_default());
        Some(agent.map(|agent| LogEntry { agent, ..entry }).ok_or(UnreadableLine::NoAgent))
    }
}

/// CloudFront's "plain" output names its columns on a first line without `#Fields:`.
pub fn is_header(line: &[u8]) -> bool {
    matches!(line, [b'd', b'a', b't', b'e', b' ' | b'\t', b't', b'i', b'm', b'e', ..]) || line.starts_with(b"timestamp")
}

/// CloudFront's "raw" output names none, so only its default columns can be read.
pub fn cloudfront_without_header(line: &[u8]) -> Option<Result<LogEntry<'_>, UnreadableLine>> {
    static DEFAULT: LazyLock<Columns> = LazyLock::new(|| {
        let used = "date time x-edge-location - c-ip cs-method - cs-uri-stem sc-status cs(Referer) cs(User-Agent) \
            cs-uri-query - - - x-host-header - - time-taken x-forwarded-for";
        Columns::new(&(used.to_owned() + &" -".repeat(13)))
    });
    DEFAULT.parse(line)
}

pub fn decoded(cell: &[u8]) -> Field<'_> {
    if cell == b"-" { plain(cell) } else { percent_encoding::percent_decode(cell).into() }
}

/// A cell in quotes may hold the separator, and doubled quotes. It comes without the outer ones.
fn cells(line: &[u8], separator: u8) -> impl Iterator<Item = &[u8]> {
    let mut rest = Some(line);
    std::iter::from_fn(move || {
        let text = rest?;
        let closing = text.strip_prefix(b"\"").and_then(|inside| {
            let mut quotes = memchr::memchr_iter(b'"', inside).step_by(2);
            quotes.find(|at| inside.get(at + 1).is_none_or(|next| *next == separator))
        });
        let (cell, end) = match closing {
            Some(length) => (&text[1..=length], length + 2),
            None => memchr(separator, text).map_or((text, text.len()), |end| (&text[..end], end)),
        };
        rest = text.get(end + 1..);
        Some(cell)
    })
}

/// Of two pluses, as in `;++http://`, the second is a real one.
fn spaced(mut text: Field) -> Field {
    if text.contains(&b'+') {
        let mut after_space = false;
        for byte in Cow::to_mut(&mut text) {
            after_space = *byte == b'+' && !after_space;
            if after_space {
                *byte = b' ';
            }
        }
    }
    text
}

pub fn utc(date: &[u8], time: &[u8]) -> Option<Time> {
    let (date, time) = (<&[u8; 10]>::try_from(date).ok()?, time.get(..8)?);
    let day = NaiveDate::from_ymd_opt(number(&date[..4])?.cast_signed(), number(&date[5..7])?, number(&date[8..])?)?;
    Some(day.and_hms_opt(number(&time[..2])?, number(&time[3..5])?, number(&time[6..])?)?.and_utc().into())
}
