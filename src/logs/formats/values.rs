//! The values that log formats have in common.

use std::borrow::Cow;

use chrono::{DateTime, NaiveDate};
use memchr::{memchr, memchr2};

use super::{Field, LogEntry};
use crate::core::Time;

/// The length of `25/Dec/2026:13:05:09 +0900`.
pub const LOCAL_STAMP: usize = 26;

/// Reads the times of nginx and Apache, and remembers the last, since a busy log repeats it.
#[derive(Clone, Default)]
pub struct LocalStamps(Option<([u8; LOCAL_STAMP], Time)>);

impl LocalStamps {
    pub fn parse(&mut self, text: &[u8]) -> Option<Time> {
        let text: &[u8; LOCAL_STAMP] = text.try_into().ok()?;
        match &self.0 {
            Some((last, at)) if last == text => Some(*at),
            _ => Some(self.0.insert((*text, local_time(text)?)).1),
        }
    }
}

fn local_time(text: &[u8; LOCAL_STAMP]) -> Option<Time> {
    let mut months = b"JanFebMarAprMayJunJulAugSepOctNovDec".chunks(3);
    let month = months.position(|name| name.eq_ignore_ascii_case(&text[3..6]))? as u32 + 1;
    let two = |at: usize| number(&text[at..at + 2]);
    let day = NaiveDate::from_ymd_opt(number(&text[7..11])?.cast_signed(), month, two(0)?)?;
    let wall = day.and_hms_opt(two(12)?, two(15)?, two(18)?.min(59))?.and_utc().timestamp();
    let ahead = i64::from(two(22)? * 3600 + two(24)? * 60);
    match text[21] {
        b'+' => Some(Time::from_unix(wall - ahead)),
        b'-' => Some(Time::from_unix(wall + ahead)),
        _ => None,
    }
}

pub fn iso_time(text: &[u8]) -> Option<Time> {
    let text = str::from_utf8(text).ok()?;
    let parsed =
        DateTime::parse_from_rfc3339(text).or_else(|_| DateTime::parse_from_str(text, "%Y-%m-%dT%H:%M:%S%.f%z"));
    parsed.ok().map(Time::from)
}

/// Seconds, milliseconds, microseconds or nanoseconds since 1970: their sizes do not overlap
/// between 2001 and 2286.
pub fn unix_time(count: f64) -> Option<Time> {
    let seconds = [1.0, 1e3, 1e6, 1e9].into_iter().map(|unit| count / unit).find(|n| (1e9..1e10).contains(n))?;
    // A float holds nanoseconds only roughly, and a whole second must not become the one before.
    Some(Time::from_unix((seconds + 1e-6) as i64))
}

pub fn number(text: &[u8]) -> Option<u32> {
    let digit = |sum: u32, byte: &u8| sum.checked_mul(10)?.checked_add(char::from(*byte).to_digit(10)?);
    if text.is_empty() { None } else { text.iter().try_fold(0, digit) }
}

pub fn decimal(text: &[u8]) -> Option<f64> {
    str::from_utf8(text).ok()?.parse().ok()
}

pub fn status(text: &[u8]) -> Option<u16> {
    number(text).filter(|status| text.len() == 3 && matches!(status, 0 | 100..600)).map(|status| status as u16)
}

pub fn millis_of(seconds: f64) -> Option<u32> {
    (0.0..86_400.0).contains(&seconds).then(|| (seconds * 1000.0).round() as u32)
}

pub fn plain(text: &[u8]) -> Field<'_> {
    Cow::Borrowed(if text == b"-" { b"" } else { text })
}

/// Undoes nginx's `\xHH`, and the `\"`, `\\`, `\n` and `\t` of Apache and JSON.
pub fn unescaped(text: &[u8]) -> Field<'_> {
    if memchr(b'\\', text).is_none() {
        return plain(text);
    }
    let hex = |byte: &u8| char::from(*byte).to_digit(16).unwrap_or(0) as u8;
    let mut bytes = Vec::with_capacity(text.len());
    let mut rest = text;
    loop {
        let (byte, tail) = match rest {
            [] => return bytes.into(),
            [b'\\', b'x', high, low, tail @ ..] if high.is_ascii_hexdigit() && low.is_ascii_hexdigit() => {
                (hex(high) * 16 + hex(low), tail)
            }
            [b'\\', b'n', tail @ ..] => (b'\n', tail),
            [b'\\', b't', tail @ ..] => (b'\t', tail),
            [b'\\', byte @ (b'"' | b'\\' | b'/'), tail @ ..] | [byte, tail @ ..] => (*byte, tail),
        };
        bytes.push(byte);
        rest = tail;
    }
}

/// The first quote that no backslash escapes, and whether any escape came before it.
pub fn closing_quote(text: &[u8]) -> Option<(usize, bool)> {
    let mut from = 0;
    loop {
        let at = from + memchr2(b'"', b'\\', text.get(from..)?)?;
        if text[at] == b'"' {
            return Some((at, from > 0));
        }
        from = at + 2;
    }
}

impl<'a> LogEntry<'a> {
    /// From `GET /path HTTP/1.1`. Servers also log what was no request, such as a TLS greeting.
    pub(super) fn set_request(&mut self, request: Field<'a>) {
        match request {
            Cow::Borrowed(request) => {
                let (method, target) = split_request(request);
                self.method = method.into();
                self.set_target(target.into());
            }
            Cow::Owned(request) => {
                let (method, target) = split_request(&request);
                self.method = method.to_vec().into();
                self.set_target(target.to_vec().into());
            }
        }
    }

    /// A whole URL gives the host too.
    pub(super) fn set_target(&mut self, target: Field<'a>) {
        match target.strip_prefix(b"http://").or_else(|| target.strip_prefix(b"https://")) {
            Some(rest) => {
                let (host, path) = rest.split_at(memchr(b'/', rest).unwrap_or(rest.len()));
                self.host = host.to_vec().into();
                self.target = if path.is_empty() { b"/".into() } else { path.to_vec().into() };
            }
            None => self.target = target,
        }
    }

    pub(super) fn add_query(&mut self, query: &[u8]) {
        if !query.is_empty() {
            self.target = [&*self.target, b"?", query].concat().into();
        }
    }
}

fn split_request(request: &[u8]) -> (&[u8], &[u8]) {
    let Some(space) = request.iter().position(|byte| *byte == b' ') else { return (request, b"") };
    let rest = &request[space + 1..];
    let version = rest.iter().rposition(|byte| *byte == b' ').filter(|at| rest[*at..].starts_with(b" HTTP/"));
    (&request[..space], &rest[..version.unwrap_or(rest.len())])
}
