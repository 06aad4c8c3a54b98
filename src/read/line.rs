//! Text as one clean line.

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

/// Runs of spaces and control characters become one space.
pub fn joined(text: &str) -> String {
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
    let mut line = joined(head(text, TITLE_CHARS * 8));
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
