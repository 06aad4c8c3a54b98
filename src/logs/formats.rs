//! Access log lines to requests. Each line's format is told from its content.
//!
//! Millions of lines pass through here, so the usual formats borrow from the line and allocate
//! only for an escape.

pub mod address;
pub mod agent;
mod custom;
mod json;
pub mod referrer;
mod sample;
mod spaced;
#[cfg(test)]
mod tests;
mod values;
mod w3c;

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::bytes::Regex;

pub use self::sample::blank_out;
use crate::config::log_format::LogFormat;
use crate::core::Time;

/// A longer line is unreadable. Servers refuse requests long before their lines get here.
pub const MAX_LINE: usize = 64 * 1024;

/// Unescaped bytes, and empty where the log has nothing or `-`.
pub type Field<'a> = Cow<'a, [u8]>;

/// One request.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LogEntry<'a> {
    pub at: Time,
    /// The address that connected to the server.
    pub peer: Field<'a>,
    /// What the peer said of the visitor's address, as in `X-Forwarded-For`.
    pub forwarded: Field<'a>,
    /// With its port, if that was logged.
    pub host: Field<'a>,
    pub method: Field<'a>,
    /// The path and query.
    pub target: Field<'a>,
    /// Zero if no answer was sent.
    pub status: u16,
    pub referrer: Field<'a>,
    pub agent: Field<'a>,
    pub millis: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnreadableLine {
    Unknown,
    /// A request, in a format that leaves the User-Agent out.
    NoAgent,
    /// A sound line that stands for no visit: a CDN's own subrequest, or the error beside a request.
    Internal,
}

#[derive(Clone, Default)]
pub struct Parser {
    custom: Option<LogFormat>,
    columns: Option<w3c::Columns>,
    stamps: values::LocalStamps,
}

impl LogEntry<'_> {
    /// Whether the visitor got the page, or learned that its copy is current.
    pub fn is_fetch(&self) -> bool {
        matches!(self.status, 200..300 | 304) && matches!(&*self.method, b"GET" | b"") && !self.is_refused()
    }

    /// Firewalls challenge with 202 and 405 too, and nginx drops a request with 444. An API may answer a
    /// rendered page's posts with any of those.
    pub fn is_refused(&self) -> bool {
        let is_for_page = matches!(&*self.method, b"GET" | b"HEAD" | b"");
        self.status == 403 || (is_for_page && matches!(self.status, 202 | 401 | 402 | 405..=407 | 418 | 444 | 451))
    }
}

/// Whether a line is meant to be a request: it is neither blank nor a `#` directive. A file whose
/// lines end in CR alone must not pass for one long directive.
pub fn is_request(line: &[u8]) -> bool {
    line.first().is_some_and(|first| (*first != b'#' && !w3c::is_header(line)) || line.contains(&b'\r'))
}

impl Parser {
    /// `custom` is tried before the known formats.
    pub fn new(custom: Option<LogFormat>) -> Self {
        Self { custom, ..Self::default() }
    }

    /// Takes note of a line that is no request.
    pub fn direct(&mut self, line: &[u8]) {
        if line.starts_with(b"#Fields:") || w3c::is_header(line) {
            self.set_fields(Some(&String::from_utf8_lossy(line)));
        }
    }

    /// The `#Fields:` directive in force, with which reading can go on from the middle of a file.
    pub fn fields(&self) -> Option<String> {
        self.columns.as_ref().map(|columns| columns.directive.clone())
    }

    pub fn set_fields(&mut self, directive: Option<&str>) {
        self.columns = directive.map(w3c::Columns::new);
    }

    pub fn parse<'a>(&mut self, line: &'a [u8]) -> Result<LogEntry<'a>, UnreadableLine> {
        if line.len() > MAX_LINE {
            return Err(UnreadableLine::Unknown);
        }
        match message(line).map(|message| self.parse_bare(message)) {
            None | Some(Err(UnreadableLine::Unknown)) => self.parse_bare(line),
            Some(parsed) => parsed,
        }
    }

    fn parse_bare<'a>(&mut self, line: &'a [u8]) -> Result<LogEntry<'a>, UnreadableLine> {
        if let Some(entry) = self.custom.as_ref().and_then(|format| custom::parse(format, line, &mut self.stamps)) {
            return Ok(entry);
        }
        let parsed = if line.starts_with(b"{") {
            json::parse(line)
        } else {
            (self.columns.as_ref().and_then(|columns| columns.parse(line)))
                .or_else(|| spaced::combined(line, &mut self.stamps))
                .or_else(|| spaced::load_balancer(line).map(Ok))
                .or_else(|| w3c::cloudfront_without_header(line))
        };
        parsed.unwrap_or(Err(UnreadableLine::Unknown))
    }
}

/// RFC 5424; or RFC 3164 with either kind of time, a host that may be absent, and a tag.
static PREFIX: LazyLock<Regex> = LazyLock::new(|| {
    let structured = r"<\d+>1 \S+ \S+ \S+ \S+ \S+ (-|(\[[^\]]*\])+) ";
    let classic = r"(<\d+>)?([A-Z][a-z]{2} +\d+ [\d:.]{8,}|\d{4}-\d\d-\d\dT\S+) (\S+ )?[\w./-]+(\[\d+\])?: +";
    Regex::new(&format!("(?-u)^({structured}|{classic})")).expect("the pattern is fixed")
});

/// The line without its prefix, if it has one.
pub fn message(line: &[u8]) -> Option<&[u8]> {
    // Most lines begin with an address or a brace, and are spared the pattern.
    let may_have_one = matches!(line, [b'<' | b'A'..=b'Z', ..] | [_, _, _, _, b'-', _, _, b'-', _, _, b'T', ..]);
    may_have_one.then(|| PREFIX.find(line))?.map(|prefix| &line[prefix.end()..])
}
