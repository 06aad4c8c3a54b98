//! The W3C extended format, in which a `#Fields:` line names the columns: IIS and CloudFront.

use std::borrow::Cow;

use chrono::NaiveDate;
use memchr::memchr;

use super::values::{self, number, plain};
use super::{Entry, Field, Unreadable};
use crate::model::Time;

#[derive(Clone)]
pub struct Columns {
    pub directive: String,
    columns: Vec<Column>,
}

#[derive(Clone, Copy, PartialEq)]
enum Column {
    Date,
    Time,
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
        Self { directive: directive.into(), columns: columns.collect() }
    }

    pub fn parse<'a>(&self, line: &'a [u8]) -> Option<Result<Entry<'a>, Unreadable>> {
        // CloudFront writes tabs, and percent-encodes each value once more. IIS writes + for a space.
        let tabs = memchr(b'\t', line).is_some();
        let text = |cell: &'a [u8]| {
            if tabs && cell != b"-" { percent_encoding::percent_decode(cell).into() } else { plain(cell) }
        };
        let mut cells = line.split(|byte| *byte == if tabs { b'\t' } else { b' ' });
        let mut entry = Entry::default();
        let (mut date, mut time, mut status, mut path, mut agent, mut query) = (None, None, None, None, None, None);
        for column in &self.columns {
            let cell = cells.next()?;
            match column {
                Column::Date => date = Some(cell),
                Column::Time => time = Some(cell),
                Column::Peer => entry.peer = plain(cell),
                Column::Forwarded => entry.forwarded = spaced(text(cell)),
                Column::Host => entry.host = plain(cell),
                Column::Method => entry.method = plain(cell),
                Column::Path => path = Some(text(cell)),
                Column::Query => query = Some(text(cell)),
                Column::Status => status = values::status(cell),
                Column::Referrer => entry.referrer = text(cell),
                Column::Agent => agent = Some(if tabs { text(cell) } else { spaced(plain(cell)) }),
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
        entry.at = utc(date?, time?)?;
        entry.status = status?;
        entry.set_target(path?);
        entry.add_query(&query.unwrap_or_default());
        Some(agent.map(|agent| Entry { agent, ..entry }).ok_or(Unreadable::NoAgent))
    }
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

fn utc(date: &[u8], time: &[u8]) -> Option<Time> {
    let (date, time) = (date.get(..10).filter(|_| date.len() == 10)?, time.get(..8)?);
    let day = NaiveDate::from_ymd_opt(number(&date[..4])?.cast_signed(), number(&date[5..7])?, number(&date[8..])?)?;
    Some(day.and_hms_opt(number(&time[..2])?, number(&time[3..5])?, number(&time[6..])?)?.and_utc().into())
}
