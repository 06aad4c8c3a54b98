//! Whether a document is well-formed XML, checked in the same pass that reads it leniently.

use quick_xml::events::attributes::Attributes;
use rustc_hash::FxHashSet;

use super::{TagKind, XmlTag};
use crate::read::limits::DEPTH;
use crate::read::listing::{SyntaxError, SyntaxFault};

/// How many bytes on each side of a fault are quoted.
const EXCERPT: usize = 50;

#[derive(Default)]
pub struct Syntax<'a> {
    open: Vec<&'a str>,
    prefixes: FxHashSet<&'a str>,
    has_root: bool,
    /// A DTD may define more entities. It is never read.
    has_dtd: bool,
    /// The lenient reader goes back after an element that was left open. What lies before this was checked.
    checked: usize,
    first: Option<(usize, SyntaxFault)>,
}

impl<'a> Syntax<'a> {
    /// Each part of the document is given once or more, in order, with its offset.
    fn check(&mut self, at: usize, test: impl FnOnce(&mut Self) -> Option<SyntaxFault>) {
        if self.first.is_none() && at >= self.checked {
            self.checked = at + 1;
            self.first = test(self).map(|fault| (at, fault));
        }
    }

    pub fn fault(&mut self, at: usize, fault: SyntaxFault) {
        self.check(at, |_| Some(fault));
    }

    fn outside(&self) -> SyntaxFault {
        if self.has_root { SyntaxFault::AfterEnd } else { SyntaxFault::BeforeStart }
    }

    /// Text with no `&` or `>` in it.
    pub fn text(&mut self, at: usize, text: &str) {
        if self.open.is_empty() && !text.trim_ascii().is_empty() && (self.has_root || !self.has_dtd) {
            self.fault(at + text.len() - text.trim_ascii_start().len(), self.outside());
        }
    }

    /// `rest` follows a `&`.
    pub fn reference(&mut self, at: usize, rest: &str) {
        self.check(at, |this| (!this.is_reference(rest)).then_some(SyntaxFault::Reference));
    }

    fn is_reference(&self, rest: &str) -> bool {
        let length = rest.bytes().take_while(|byte| byte.is_ascii_alphanumeric() || *byte == b'#').count();
        let number = match rest[..length].strip_prefix('#') {
            _ if !rest[length..].starts_with(';') => return false,
            None => return self.has_dtd || matches!(&rest[..length], "amp" | "lt" | "gt" | "quot" | "apos"),
            Some(digits) => digits.strip_prefix('x').map_or_else(|| digits.parse(), |hex| u32::from_str_radix(hex, 16)),
        };
        number.ok().and_then(char::from_u32).is_some_and(|c| c >= ' ' || matches!(c, '\t' | '\n' | '\r'))
    }

    /// Anything that starts with `<!` or `<?`.
    pub fn declaration(&mut self, at: usize, text: &str) {
        self.check(at, |this| {
            this.has_dtd |= !this.has_root && text.starts_with("<!DOCTYPE");
            match text.as_bytes() {
                [b'<', b'?', b'x', b'm', b'l', next, ..] if next.is_ascii_whitespace() && at > 0 => {
                    Some(this.outside())
                }
                [_, b'?', ..] | [_, _, b'-', b'-', ..] => None,
                _ if text.starts_with(super::CDATA) => this.open.is_empty().then(|| this.outside()),
                _ => (this.has_root || !this.has_dtd).then_some(SyntaxFault::BrokenTag),
            }
        });
    }

    pub fn tag(&mut self, at: usize, tag: &XmlTag<'a>) {
        self.check(at, |this| match tag.kind {
            TagKind::End if this.open.is_empty() => Some(this.outside()),
            TagKind::End => (this.open.pop() != Some(tag.name) || !tag.attributes.trim().is_empty())
                .then_some(SyntaxFault::Mismatch),
            TagKind::Start | TagKind::Empty => this.start(tag),
        });
    }

    fn start(&mut self, tag: &XmlTag<'a>) -> Option<SyntaxFault> {
        if self.open.is_empty() {
            if self.has_root || !["rss", "feed", "rdf", "urlset", "sitemapindex"].iter().any(|name| tag.is(name)) {
                return Some(self.outside());
            }
            self.has_root = true;
            self.prefixes.insert("xml");
        }
        if !tag.name.starts_with(|c: char| c.is_alphabetic() || c == '_') || self.open.len() > DEPTH {
            return Some(SyntaxFault::BrokenTag);
        }
        for attribute in (!tag.attributes.is_empty()).then(|| Attributes::new(tag.attributes, 0)).into_iter().flatten()
        {
            let Ok(attribute) = attribute else { return Some(SyntaxFault::BrokenTag) };
            if !attribute.value.split('&').skip(1).all(|rest| self.is_reference(rest)) {
                return Some(SyntaxFault::Reference);
            }
            self.prefixes.extend(attribute.key.0.strip_prefix("xmlns:"));
        }
        self.open.extend((tag.kind == TagKind::Start).then_some(tag.name));
        let prefix = tag.prefix();
        (!prefix.is_empty() && !self.prefixes.contains(prefix)).then_some(SyntaxFault::UndeclaredPrefix)
    }

    /// Once all of `text` has been given.
    pub fn first_error(&self, text: &str) -> Option<SyntaxError> {
        let is_control = |byte: &u8| (*byte < b' ') & (*byte != b'\t') & (*byte != b'\n') & (*byte != b'\r');
        // With no early exit, the search runs on many bytes at a time.
        let has_control = text.as_bytes().iter().fold(false, |found, byte| found | is_control(byte));
        let control = has_control.then(|| text.as_bytes().iter().position(is_control)).flatten();
        let cut = (!self.open.is_empty()).then(|| (text.trim_end().len(), SyntaxFault::CutOff));
        let faults = control.map(|at| (at, SyntaxFault::ControlCharacter)).into_iter().chain(self.first.or(cut));
        let (at, fault) = faults.min_by_key(|(at, _)| *at)?;
        let line_start = text[..at].rfind('\n').map_or(0, |end| end + 1);
        let from = text.floor_char_boundary(at.saturating_sub(EXCERPT)).max(line_start);
        let around = text[from..text.floor_char_boundary(at + EXCERPT)].lines().next().unwrap_or_default();
        let line = 1 + memchr::memchr_iter(b'\n', &text.as_bytes()[..at]).count() as u32;
        Some(SyntaxError { line, fault, excerpt: around.trim().into() })
    }
}
