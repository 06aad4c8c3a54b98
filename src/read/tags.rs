//! A quick scan of a page's tags. It works on the bytes, since the names that matter are ASCII.

use memchr::memmem;

use crate::read::scan::{closing_tag, tag_end};

/// Elements whose content is not markup, or not part of the page.
const OPAQUE: [&str; 5] = ["script", "style", "textarea", "template", "title"];

pub struct Tags<'a> {
    html: &'a [u8],
    at: usize,
    skimming: bool,
}

pub struct Tag<'a> {
    pub name: &'a [u8],
    pub closing: bool,
    /// From `<` to `>`.
    pub whole: &'a [u8],
    /// The text between the previous tag and this one. It means nothing in a skim.
    pub text_before: &'a [u8],
}

impl<'a> Tags<'a> {
    pub fn all(html: &'a [u8]) -> Self {
        Self { html, at: 0, skimming: false }
    }

    /// Yields at least the `a`, `base`, `meta`, `input` and `script` tags, and does not look for the ends of others.
    pub fn skim(html: &'a [u8]) -> Self {
        Self { html, at: 0, skimming: true }
    }
}

/// Whether a tag that starts so may be a comment, an opaque element, or one that a skim yields.
fn is_notable(start: &[u8]) -> bool {
    let [first, second, ..] = start else { return false };
    matches!(&[first | 0x20, second | 0x20], b"!-" | b"ba" | b"me" | b"in" | b"sc" | b"st" | b"te")
        || (first | 0x20 == b'a' && second.is_ascii_whitespace())
}

impl<'a> Iterator for Tags<'a> {
    type Item = Tag<'a>;

    fn next(&mut self) -> Option<Tag<'a>> {
        let html = self.html;
        let mut text_from = self.at;
        loop {
            let mut openings = memchr::memchr_iter(b'<', &html[self.at..]).map(|found| self.at + found);
            let offset = openings.find(|at| !self.skimming || is_notable(&html[at + 1..]))?;
            self.at = offset + 1;
            if html[self.at..].starts_with(b"!--") {
                self.at += memmem::find(&html[self.at..], b"-->")? + 3;
                text_from = self.at;
                continue;
            }
            let closing = html.get(self.at) == Some(&b'/');
            let rest = &html[self.at + usize::from(closing)..];
            if !rest.first().is_some_and(u8::is_ascii_alphabetic) {
                continue;
            }
            let length = rest.iter().take_while(|byte| !byte.is_ascii_whitespace() && !b"/>".contains(byte)).count();
            let end = tag_end(html, html.len() - rest.len() + length).unwrap_or(html.len());
            let (whole, text_before) = (&html[offset..end], &html[text_from..offset]);
            let tag = Tag { name: &rest[..length], closing, whole, text_before };
            let opaque = !closing && OPAQUE.iter().any(|name| tag.is(name));
            self.at = if opaque { closing_tag(html, tag.name, end) } else { end };
            return Some(tag);
        }
    }
}

impl<'a> Tag<'a> {
    pub fn is(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name.as_bytes())
    }

    pub fn is_password_field(&self) -> bool {
        self.is("input") && self.attribute("type").is_some_and(|kind| kind.eq_ignore_ascii_case(b"password"))
    }

    pub fn attribute(&self, name: &str) -> Option<&'a [u8]> {
        self.attributes().find(|(key, _)| key.eq_ignore_ascii_case(name.as_bytes())).map(|(_, value)| value)
    }

    /// Names and values. Character references are left as they are.
    pub fn attributes(&self) -> impl Iterator<Item = (&'a [u8], &'a [u8])> + use<'a> {
        let inside = &self.whole[1 + usize::from(self.closing) + self.name.len()..];
        let mut rest = inside.strip_suffix(b">").unwrap_or(inside);
        let take = |bytes: &'a [u8], wanted: &dyn Fn(u8) -> bool| {
            bytes.split_at(bytes.iter().take_while(|byte| wanted(**byte)).count())
        };
        std::iter::from_fn(move || {
            let (_, start) = take(rest, &|byte| byte.is_ascii_whitespace() || byte == b'/');
            if start.is_empty() {
                return None;
            }
            let (name, after) = take(start, &|byte| !byte.is_ascii_whitespace() && byte != b'=' && byte != b'/');
            let value;
            (value, rest) = match after.trim_ascii_start().strip_prefix(b"=").map(<[u8]>::trim_ascii_start) {
                Some([quote @ (b'"' | b'\''), quoted @ ..]) => {
                    let (value, after) = take(quoted, &|byte| byte != *quote);
                    (value, after.get(1..).unwrap_or_default())
                }
                Some(bare) => take(bare, &|byte| !byte.is_ascii_whitespace()),
                None => (&after[..0], after),
            };
            Some((name, value))
        })
    }
}
