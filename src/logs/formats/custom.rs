//! Lines in a site's own nginx `log_format`.

use memchr::memchr_iter;

use super::LogEntry;
use super::values::{self, LOCAL_STAMP, LocalStamps, plain, unescaped};
use crate::config::log_format::{LogFormat, Variable};

pub fn parse<'a>(format: &LogFormat, line: &'a [u8], stamps: &mut LocalStamps) -> Option<LogEntry<'a>> {
    let mut rest = line.strip_prefix(format.opening.as_bytes())?;
    let mut entry = LogEntry::default();
    let (mut path, mut query) = (None, None);
    for (index, (variable, after)) in format.parts.iter().enumerate() {
        let is_last = index + 1 == format.parts.len();
        let length = match (variable, after.as_bytes()) {
            (Variable::LocalTime, _) => LOCAL_STAMP,
            (_, []) if is_last => rest.len(),
            (Variable::Host, []) => memchr::memchr(b'/', rest)?,
            (_, []) => 0,
            (_, after) => value_length(*variable, rest, after)?,
        };
        let (value, tail) = rest.split_at_checked(length)?;
        // Lines are trimmed, so white space that ends the format is not there.
        rest = tail
            .strip_prefix(after.as_bytes())
            .or_else(|| (after.trim().is_empty() && tail.is_empty()).then_some(tail))?;
        match variable {
            Variable::Peer if entry.peer.is_empty() => entry.peer = plain(value),
            Variable::Forwarded if entry.forwarded.is_empty() => entry.forwarded = plain(value),
            Variable::Host if matches!(&*entry.host, b"" | b"_") => entry.host = plain(value),
            Variable::LocalTime => entry.at = stamps.parse(value)?,
            Variable::IsoTime => entry.at = values::iso_time(value)?,
            Variable::UnixTime => entry.at = values::unix_time(values::decimal(value)?)?,
            Variable::Request => entry.set_request(unescaped(value)),
            Variable::Method => entry.method = plain(value),
            Variable::Target => entry.set_target(unescaped(value)),
            Variable::Path => path = Some(value),
            Variable::Query => query = Some(value),
            Variable::Status => entry.status = values::status(value)?,
            Variable::Referrer => entry.referrer = unescaped(value),
            Variable::Agent => entry.agent = unescaped(value),
            Variable::Seconds => entry.millis = values::decimal(value).and_then(values::millis_of),
            Variable::Peer | Variable::Forwarded | Variable::Host | Variable::Other => {}
        }
    }
    // `$uri` is what rewriting made of the request, so it is the last resort.
    if let Some(path) = path
        && entry.target.is_empty()
    {
        entry.target = unescaped(path);
        entry.add_query(&unescaped(query.unwrap_or_default()));
    }
    // With no address but a forwarded one, its last entry is the one that the nearest proxy saw.
    if entry.peer.is_empty() {
        entry.peer =
            entry.forwarded.rsplit(|byte| *byte == b',').next().unwrap_or_default().trim_ascii().to_vec().into();
    }
    Some(entry)
}

/// How much of `text` is the variable's value, given the text that comes `after` it.
fn value_length(variable: Variable, text: &[u8], after: &[u8]) -> Option<usize> {
    if after.starts_with(b"\"") {
        return Some(values::closing_quote(text)?.0);
    }
    let mut ends = memchr_iter(after[0], text).filter(|at| text[*at..].starts_with(after));
    let end = match (variable, after) {
        (Variable::Request, b" ") => ends.nth(2),
        // Lists of proxies and upstreams hold spaces: `a, b` and `a : b`.
        (_, b" ") => ends.find(|at| {
            let (before, behind) = text.split_at(*at);
            !before.ends_with(b",") && !before.ends_with(b" :") && !behind.starts_with(b" : ")
        }),
        _ => ends.next(),
    };
    end.or_else(|| after.trim_ascii().is_empty().then_some(text.len()))
}
