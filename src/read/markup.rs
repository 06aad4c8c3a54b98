//! Attributes and text out of a slice of HTML or XML, without building anything that is not asked for.

use std::borrow::Cow;

use unicode_normalization::{UnicodeNormalization, is_nfc};

use super::limits::TITLE_CHARS;

/// At most the first `bytes` of a text.
pub fn head(text: &str, bytes: usize) -> &str {
    &text[..text.floor_char_boundary(bytes)]
}

pub fn starts_with_ignoring_case(text: &str, start: &str) -> bool {
    text.as_bytes().get(..start.len()).is_some_and(|head| head.eq_ignore_ascii_case(start.as_bytes()))
}

/// The names and still escaped values in what follows a tag's name.
pub fn attributes(mut rest: &str) -> impl Iterator<Item = (&str, &str)> {
    let until = |text: &str, ends: fn(u8) -> bool| text.bytes().position(ends).unwrap_or(text.len());
    std::iter::from_fn(move || {
        rest = &rest[until(rest, |byte| !byte.is_ascii_whitespace() && !matches!(byte, b'/' | b'='))..];
        let (name, tail) =
            rest.split_at(until(rest, |byte| byte.is_ascii_whitespace() || matches!(byte, b'=' | b'/' | b'>')));
        if name.is_empty() {
            return None;
        }
        let Some(tail) = tail.trim_ascii_start().strip_prefix('=').map(str::trim_ascii_start) else {
            rest = tail;
            return Some((name, ""));
        };
        let value;
        (value, rest) = match tail.bytes().next() {
            Some(quote @ (b'"' | b'\'')) => match memchr::memchr(quote, &tail.as_bytes()[1..]) {
                Some(length) => (&tail[1..=length], &tail[length + 2..]),
                None => (&tail[1..], ""),
            },
            _ => tail.split_at(until(tail, |byte| byte.is_ascii_whitespace() || byte == b'>')),
        };
        Some((name, value))
    })
}

pub fn attribute<'a>(rest: &'a str, wanted: &str) -> Option<&'a str> {
    attributes(rest).find(|(name, _)| name.eq_ignore_ascii_case(wanted)).map(|(_, value)| value)
}

/// Resolves the character references of XML and HTML that end in `;`. Anything else stays as it is
/// written: a bare `&`, `&copy=1` in a URL, and entities that a DTD defines.
pub fn unescape(text: &str) -> Cow<'_, str> {
    if memchr::memchr(b'&', text.as_bytes()).is_none() {
        return text.into();
    }
    let mut plain = String::with_capacity(text.len());
    let mut rest = text;
    while let Some(at) = rest.find('&') {
        plain.push_str(&rest[..at]);
        rest = &rest[at..];
        let name = rest[1..].bytes().take_while(|byte| byte.is_ascii_alphanumeric() || *byte == b'#').count();
        let length = if rest[1 + name..].starts_with(';') { name + 2 } else { 1 };
        plain.push_str(&htmlize::unescape_attribute(&rest[..length]));
        rest = &rest[length..];
    }
    (plain + rest).into()
}

/// What a reader sees of some HTML, on one line.
pub fn visible_text(html: &str) -> String {
    let mut text = String::new();
    let mut rest = html;
    while let Some(at) = memchr::memchr(b'<', rest.as_bytes()) {
        text.push_str(&rest[..at]);
        rest = &rest[at + 1..];
        if !rest.starts_with(|c: char| c.is_ascii_alphabetic() || matches!(c, '/' | '!' | '?')) {
            text.push('<');
            continue;
        }
        let name = rest.trim_start_matches('/');
        let name = &name[..name.bytes().take_while(u8::is_ascii_alphanumeric).count()];
        if !["b", "i", "em", "u", "mark", "sup", "sub", "font", "wbr"]
            .iter()
            .any(|word| name.eq_ignore_ascii_case(word))
        {
            text.push(' ');
        }
        rest = &rest[markup_length(rest, name)..];
    }
    let text = if text.is_empty() { Cow::Borrowed(rest) } else { Cow::Owned(text + rest) };
    one_line(&htmlize::unescape(text))
}

/// The length of the tag, comment or unseen element whose `<` came just before `rest`.
fn markup_length(rest: &str, name: &str) -> usize {
    if rest.starts_with("!--") {
        return rest.find("-->").map_or(rest.len(), |at| at + 3);
    }
    let is_unseen =
        ["script", "style", "svg", "noscript", "template"].iter().any(|word| name.eq_ignore_ascii_case(word));
    if is_unseen && !rest.starts_with('/') {
        let mut ends = rest.match_indices("</").map(|(at, _)| at);
        return ends.find(|at| starts_with_ignoring_case(&rest[at + 2..], name)).unwrap_or(rest.len());
    }
    let (mut quote, mut last) = (None, 0);
    for (at, byte) in rest.bytes().enumerate() {
        match (quote, byte) {
            (None, b'>') => return at + 1,
            (None, b'"' | b'\'') if last == b'=' => quote = Some(byte),
            (Some(open), _) if open == byte => quote = None,
            _ => {}
        }
        last = byte;
    }
    rest.len()
}

/// Runs of spaces and control characters become one space.
fn one_line(text: &str) -> String {
    // Outside ASCII, every space and control character starts with one of these bytes.
    let is_odd = |byte: u8| byte < b' ' || matches!(byte, 0x7f | 0xc2 | 0xe1..=0xe3);
    if !text.bytes().fold(false, |found, byte| found | is_odd(byte)) && !text.contains("  ") {
        return text.trim_ascii().into();
    }
    let mut line = String::with_capacity(text.len());
    for word in text.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty()) {
        if !line.is_empty() {
            line.push(' ');
        }
        line.push_str(word);
    }
    line
}

/// Plain text as a headline or label is kept: one composed line of bounded length.
pub fn title(text: &str) -> Option<String> {
    let text = text.trim_start();
    let mut line = one_line(head(text, TITLE_CHARS * 8));
    if line.len() > TITLE_CHARS
        && let Some((end, _)) = line.char_indices().nth(TITLE_CHARS)
    {
        line.truncate(end);
    }
    // ASCII and whole syllables are composed already, and looking that up is slow.
    if !line.chars().all(|c| c.is_ascii() || ('가'..='힣').contains(&c)) && !is_nfc(&line) {
        line = line.nfc().collect();
    }
    (!line.is_empty()).then_some(line)
}
