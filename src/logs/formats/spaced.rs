//! Formats of words and quoted strings: nginx's and Apache's, and that of AWS load balancers.

use memchr::memchr;

use super::values::{self, LOCAL_STAMP, LocalStamps, plain};
use super::{Field, LogEntry, UnreadableLine, address};

/// What is left of a line.
struct Words<'a>(&'a [u8]);

impl<'a> Words<'a> {
    fn take(&mut self, length: usize) -> &'a [u8] {
        let (taken, rest) = self.0.split_at(length);
        self.0 = rest.trim_ascii_start();
        taken
    }

    fn word(&mut self) -> Option<&'a [u8]> {
        let length = self.0.iter().position(u8::is_ascii_whitespace).unwrap_or(self.0.len());
        (length > 0).then(|| self.take(length))
    }

    fn quoted(&mut self) -> Option<Field<'a>> {
        let (length, escaped) = values::closing_quote(self.0.strip_prefix(b"\"")?)?;
        let text = &self.take(length + 2)[1..=length];
        Some(if escaped { values::unescaped(text) } else { plain(text) })
    }
}

/// `[host] address ident user [time] "request" status bytes "referrer" "agent" …`
pub fn combined<'a>(line: &'a [u8], stamps: &mut LocalStamps) -> Option<Result<LogEntry<'a>, UnreadableLine>> {
    let (open, at) = memchr::memchr_iter(b'[', line).find_map(|open| {
        let stamp = line.get(open + 1..open + LOCAL_STAMP + 2)?.strip_suffix(b"]")?;
        Some((open, stamps.parse(stamp)?))
    })?;
    let mut entry = LogEntry { at, ..LogEntry::default() };
    read_opening(&line[..open], &mut entry)?;
    let mut words = Words(line[open + LOCAL_STAMP + 2..].trim_ascii_start());
    entry.set_request(words.quoted()?);
    entry.status = values::status(words.word()?)?;
    words.word().filter(|size| *size == b"-" || size.iter().all(u8::is_ascii_digit))?;
    if words.0.is_empty() {
        return Some(Err(UnreadableLine::NoAgent));
    }
    entry.referrer = words.quoted()?;
    entry.agent = words.quoted()?;
    read_extras(words, &mut entry)?;
    Some(Ok(entry))
}

/// What stands before the time.
fn read_opening<'a>(opening: &'a [u8], entry: &mut LogEntry<'a>) -> Option<()> {
    let mut words = Words(opening);
    // Docker Compose puts `name |` first.
    if let Some(label) = memchr(b'|', opening) {
        words.take(label + 1);
    }
    let mut start = words.0;
    let mut peer = words.word()?;
    // The vhost format has one word more than an address, an ident and a user.
    if !words.0.starts_with(b"- ") && address::parse(Words(words.0).word()?).is_some() && !peer.ends_with(b",") {
        entry.host = plain(peer);
        start = words.0;
        peer = words.word()?;
    }
    // X-Forwarded-For logged in the address's place: only its last entry is not hearsay.
    while peer.ends_with(b",") {
        entry.forwarded = start[..start.len() - words.0.len()].trim_ascii_end().into();
        peer = words.word()?;
    }
    entry.peer = plain(peer);
    // `proxy (client, …)`
    if words.0.starts_with(b"(") {
        let forwarded = words.take(memchr(b')', words.0)? + 1);
        entry.forwarded = plain(&forwarded[1..forwarded.len() - 1]);
    }
    // A quote is the remains of a line that this one was written over.
    (!words.0.is_empty() && !words.0.contains(&b'"')).then_some(())
}

/// Picks what is unmistakable from the fields that people append: a quoted list of addresses,
/// seconds with three decimals, and a few `name=value` pairs.
fn read_extras<'a>(mut words: Words<'a>, entry: &mut LogEntry<'a>) -> Option<()> {
    // Several lines run together would otherwise pass for the first of them.
    if !words.0.is_empty() && memchr::memchr_iter(b']', words.0).any(|at| words.0[at..].starts_with(b"] \"")) {
        return None;
    }
    while !words.0.is_empty() {
        let name_end = words.0.iter().position(|byte| !byte.is_ascii_alphabetic() && *byte != b'_');
        let name = match name_end.filter(|end| words.0[*end] == b'=') {
            Some(end) => words.take(end + 1),
            None => b"",
        };
        let (quoted, value) = match words.quoted() {
            Some(value) => (true, value),
            None => (false, plain(words.word().unwrap_or_default())),
        };
        let is_seconds = || memchr(b'.', &value).is_some_and(|dot| dot + 4 == value.len());
        match name {
            b"host=" => entry.host = value,
            b"xff=" | b"x_forwarded_for=" => entry.forwarded = value,
            b"rt=" | b"request_time=" => entry.millis = values::decimal(&value).and_then(values::millis_of),
            b"" if quoted && entry.forwarded.is_empty() && address::is_forwarded_list(&value) => {
                entry.forwarded = value
            }
            b"" if entry.millis.is_none() && is_seconds() => {
                entry.millis = values::decimal(&value).and_then(values::millis_of);
            }
            _ => {}
        }
    }
    Some(())
}

/// `type time balancer client target 3×seconds status status bytes bytes "request" "agent" …`
pub fn load_balancer(line: &[u8]) -> Option<LogEntry<'_>> {
    let mut words = Words(line);
    words.word().filter(|kind| matches!(*kind, b"http" | b"https" | b"h2" | b"grpcs" | b"ws" | b"wss"))?;
    let mut entry = LogEntry { at: values::iso_time(words.word()?)?, ..LogEntry::default() };
    let [_, client, _, receiving, waiting, sending, status, _, _, _] = std::array::from_fn(|_| words.word());
    // The port follows even an IPv6 address without brackets.
    entry.peer = client?[..memchr::memrchr(b':', client?)?].into();
    entry.status = if status? == b"-" { 0 } else { values::status(status?)? };
    let seconds = [receiving, waiting, sending].map(|time| values::decimal(time?).filter(|seconds| *seconds >= 0.0));
    entry.millis = seconds.into_iter().sum::<Option<f64>>().and_then(values::millis_of);
    entry.set_request(words.quoted()?);
    entry.agent = words.quoted()?;
    Some(entry)
}
