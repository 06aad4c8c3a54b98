//! What syslog and the journal put before a line.

use std::sync::LazyLock;

use regex::bytes::Regex;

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
