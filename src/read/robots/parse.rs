//! The lines of a robots.txt, read as leniently as Google reads them.

use std::fmt::Write;

use super::{Group, Line, Robots, Rule};

/// Google reads this many bytes and no more.
pub const SIZE_LIMIT: usize = 512_000;
const LINE_LIMIT: usize = 16_663;

#[derive(Clone, Copy)]
enum RobotsField {
    Agent,
    Allow,
    Disallow,
    Sitemap,
}

/// Keys match by prefix, typos included.
const KEYS: [(RobotsField, &[&str]); 4] = [
    (RobotsField::Agent, &["user-agent", "useragent", "user agent"]),
    (RobotsField::Allow, &["allow"]),
    (RobotsField::Disallow, &["disallow", "dissallow", "dissalow", "disalow", "diasllow", "disallaw"]),
    (RobotsField::Sitemap, &["sitemap", "site-map"]),
];

impl Robots {
    pub fn parse(bytes: &[u8]) -> Self {
        let mut robots = Self::default();
        let mut listing_agents = false;
        for (number, text) in (1..).zip(lines(bytes)) {
            let Some((key, value)) = key_and_value(text) else { continue };
            let line = || Line { number, text: String::from_utf8_lossy(text).chars().take(300).collect() };
            match field(key) {
                Some(RobotsField::Agent) => {
                    if !std::mem::replace(&mut listing_agents, true) {
                        robots.groups.push(Group::default());
                    }
                    let agent = String::from_utf8_lossy(&value[..value.len().min(100)]).into_owned();
                    robots.groups.last_mut().expect("a group was just opened").agents.push(agent);
                }
                Some(RobotsField::Sitemap) => robots.sitemaps.push(String::from_utf8_lossy(value).into_owned()),
                Some(rule) => {
                    listing_agents = false;
                    let can_match = matches!(value.first(), Some(b'/' | b'*'));
                    match robots.groups.last_mut() {
                        Some(group) if can_match => {
                            let allow = matches!(rule, RobotsField::Allow);
                            group.rules.push(Rule { allow, pattern: encode(value), line: line() });
                        }
                        _ if value.is_empty() => {}
                        _ => robots.ignored.push(line()),
                    }
                    if can_match && std::str::from_utf8(value).is_err() {
                        robots.ignored.push(line());
                    }
                }
                None if key.eq_ignore_ascii_case(b"noindex") => robots.ignored.push(line()),
                None => {
                    if let Some(group) = robots.groups.last_mut().filter(|_| key.eq_ignore_ascii_case(b"crawl-delay")) {
                        group.delay = Some(line().text);
                    }
                }
            }
        }
        robots
    }
}

/// Every line, trimmed and without its comment.
fn lines(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    let bytes = &bytes[..bytes.len().min(SIZE_LIMIT)];
    // Even a part of a byte-order mark is skipped.
    let bom = bytes.iter().zip(b"\xEF\xBB\xBF").take_while(|(byte, bom)| byte == bom).count();
    bytes[bom..]
        .split(|byte| *byte == b'\n')
        .flat_map(|line| line.strip_suffix(b"\r").unwrap_or(line).split(|byte| *byte == b'\r'))
        .map(|line| {
            let line = &line[..line.len().min(LINE_LIMIT)];
            line[..memchr::memchr2(b'#', 0, line).unwrap_or(line.len())].trim_ascii()
        })
}

fn key_and_value(line: &[u8]) -> Option<(&[u8], &[u8])> {
    if let Some(colon) = memchr::memchr(b':', line) {
        return Some((line[..colon].trim_ascii(), line[colon + 1..].trim_ascii()));
    }
    // A missing colon is forgiven when there are exactly two words.
    let mut words = line.split(|byte| matches!(byte, b' ' | b'\t')).filter(|word| !word.is_empty());
    match (words.next(), words.next(), words.next()) {
        (Some(key), Some(value), None) => Some((key, value)),
        _ => None,
    }
}

fn field(key: &[u8]) -> Option<RobotsField> {
    let begins = |name: &&str| key.get(..name.len()).is_some_and(|start| start.eq_ignore_ascii_case(name.as_bytes()));
    KEYS.iter().find(|(_, names)| names.iter().any(begins)).map(|(field, _)| *field)
}

/// Percent-encodes what is not ASCII, and puts existing escapes in upper case.
pub(super) fn encode(mut value: &[u8]) -> String {
    let mut pattern = String::with_capacity(value.len());
    loop {
        value = match value {
            [] => return pattern,
            [b'%', high, low, rest @ ..] if high.is_ascii_hexdigit() && low.is_ascii_hexdigit() => {
                pattern.extend([b'%', *high, *low].map(|byte| char::from(byte.to_ascii_uppercase())));
                rest
            }
            [byte, rest @ ..] if byte.is_ascii() => {
                pattern.push(char::from(*byte));
                rest
            }
            [byte, rest @ ..] => {
                let _ = write!(pattern, "%{byte:02X}");
                rest
            }
        };
    }
}
