//! A forgiving walk over XML. quick-xml reads one tag at a time, so a fault costs that tag and no
//! more. No DTD is read, so no entity from one is ever expanded.

use std::borrow::Cow;

use memchr::{memchr, memmem};
use quick_xml::Reader;
use quick_xml::events::Event;

use super::markup::{self, starts_with_ignoring_case};
use super::scan::next_opening;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Start,
    Empty,
    End,
}

pub struct Tag<'a> {
    pub kind: Kind,
    /// With its prefix.
    pub name: &'a str,
    attributes: &'a str,
}

impl<'a> Tag<'a> {
    pub fn prefix(&self) -> &'a str {
        &self.name[..self.name.bytes().position(|byte| byte == b':').unwrap_or(0)]
    }

    pub fn local_name(&self) -> &'a str {
        &self.name[self.name.bytes().position(|byte| byte == b':').map_or(0, |at| at + 1)..]
    }

    pub fn is(&self, local_name: &str) -> bool {
        self.local_name().eq_ignore_ascii_case(local_name)
    }

    pub fn attribute(&self, name: &str) -> Option<Cow<'a, str>> {
        markup::attribute(self.attributes, name).map(markup::unescape)
    }
}

pub struct Tags<'a> {
    rest: &'a str,
    reader: Reader<&'a [u8]>,
    /// How many more bytes may be searched twice, which keeps the walk linear.
    patience: usize,
    /// A tag was broken or left open.
    pub damaged: bool,
}

fn lenient_reader<'a>() -> Reader<&'a [u8]> {
    let mut reader = Reader::from_str("");
    reader.config_mut().check_end_names = false;
    reader.config_mut().allow_unmatched_ends = true;
    reader
}

const CDATA: &str = "<![CDATA[";

/// The length of the comment or CDATA section that `text` starts with. An unfinished one runs to the end.
fn opaque_length(text: &str) -> Option<usize> {
    let end = if text.starts_with(CDATA) { "]]>" } else { text.starts_with("<!--").then_some("-->")? };
    let mut closers = memchr::memchr_iter(b'>', text.as_bytes());
    Some(closers.find(|at| text[..=*at].ends_with(end)).map_or(text.len(), |at| at + 1))
}

/// Whether `text` starts with this whole tag name.
fn starts_with_name(text: &str, name: &str) -> bool {
    starts_with_ignoring_case(text, name)
        && text.as_bytes().get(name.len()).is_some_and(|byte| *byte == b'>' || byte.is_ascii_whitespace())
}

/// A tag that is a name and nothing more, as most are, and what follows it.
fn bare_tag(text: &str) -> Option<(Tag<'_>, &str)> {
    let (kind, inside) = text.strip_prefix("</").map_or((Kind::Start, &text[1..]), |inside| (Kind::End, inside));
    let length = inside.bytes().position(|byte| !byte.is_ascii_alphanumeric() && !matches!(byte, b':' | b'_'))?;
    let (name, rest) = inside.split_at(length);
    Some((Tag { kind, name, attributes: "" }, rest.strip_prefix('>')?))
}

impl<'a> Tags<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text, reader: lenient_reader(), patience: text.len() * 4, damaged: false }
    }

    pub fn next(&mut self) -> Option<Tag<'a>> {
        loop {
            let text = &self.rest[next_opening(self.rest.as_bytes(), 0)?..];
            if let Some((tag, rest)) = bare_tag(text) {
                self.rest = rest;
                return Some(tag);
            }
            // No tag holds a `<`, so a stray quote cannot swallow what follows.
            let length = opaque_length(text)
                .unwrap_or_else(|| memchr(b'<', &text.as_bytes()[1..]).map_or(text.len(), |at| at + 1));
            let piece;
            (piece, self.rest) = text.split_at(length);
            if piece[1..].starts_with(['!', '?']) {
                continue;
            }
            *self.reader.get_mut() = piece.as_bytes();
            let (kind, start, inside) = match self.reader.read_event() {
                Ok(Event::Start(tag)) => (Kind::Start, 1, tag.len()),
                Ok(Event::Empty(tag)) => (Kind::Empty, 1, tag.len()),
                Ok(Event::End(tag)) => (Kind::End, 2, tag.len()),
                _ => {
                    (self.reader, self.damaged) = (lenient_reader(), true);
                    continue;
                }
            };
            self.rest = &text[length - self.reader.get_ref().len()..];
            let inside = piece.get(start..start + inside).unwrap_or_default();
            let name = inside.bytes().position(|byte| byte.is_ascii_whitespace()).unwrap_or(inside.len());
            let (name, attributes) = inside.split_at(name);
            return Some(Tag { kind, name, attributes });
        }
    }

    /// All that stands between `tag`, which was just read, and its end tag. One that is left open
    /// inside `entry` holds the text up to the next tag. One that is cut off holds nothing.
    pub fn content(&mut self, tag: &Tag, entry: &str) -> &'a str {
        if tag.kind != Kind::Start {
            return "";
        }
        let text = self.rest;
        let (mut at, mut first_tag) = (0, None);
        while let Some(next) = next_opening(text.as_bytes(), at) {
            at = next;
            if let Some(length) = opaque_length(&text[at..]) {
                at += length;
                continue;
            }
            let closed = text[at + 1..].strip_prefix('/');
            if closed.is_some_and(|name| starts_with_name(name, tag.name)) {
                self.rest = &text[at..];
                return &text[..at];
            }
            let end = *first_tag.get_or_insert(at);
            if starts_with_name(closed.unwrap_or(&text[at + 1..]), entry) {
                self.damaged = true;
                self.patience = self.patience.saturating_sub(at - end);
                self.rest = &text[if self.patience > 0 { end } else { at }..];
                return &text[..end];
            }
            at += 1;
        }
        self.rest = "";
        ""
    }
}

/// An element's content as text. CDATA in feeds is mostly HTML, so references are resolved there too.
pub fn text(content: &str) -> Cow<'_, str> {
    let content = content.trim();
    if memchr(b'<', content.as_bytes()).is_none() {
        return markup::unescape(content);
    }
    let (mut plain, mut rest) = (String::new(), content);
    while let Some(at) = memmem::find(rest.as_bytes(), b"<!") {
        let length = opaque_length(&rest[at..]).unwrap_or(2);
        let piece = &rest[at..at + length];
        plain.push_str(&rest[..at]);
        match piece.strip_prefix(CDATA) {
            Some(inside) => plain.push_str(inside.strip_suffix("]]>").unwrap_or(inside)),
            None if length == 2 => plain.push_str(piece),
            None => {}
        }
        rest = &rest[at + length..];
    }
    markup::unescape((plain + rest).trim()).into_owned().into()
}

/// Whether a text, outside CDATA, has what XML forbids: a bare `&` or `<`, an unknown entity or a control character.
pub fn is_sloppy(content: &str) -> bool {
    let is_reference =
        |rest: &str| ["amp;", "lt;", "gt;", "quot;", "apos;", "#"].iter().any(|name| rest.starts_with(name));
    let has_control =
        content.bytes().fold(false, |found, byte| found | (byte < b' ' && !matches!(byte, b'\t' | b'\n' | b'\r')));
    let mut ampersands = memchr::memchr_iter(b'&', content.as_bytes());
    has_control || (ampersands.any(|at| !is_reference(&content[at + 1..])) && !content.contains(CDATA))
}

/// What went wrong in a feed or sitemap that could be read all the same.
#[derive(Default)]
pub struct Faults {
    pub sloppy: bool,
    pub cut_off: bool,
    pub without_link: usize,
    bad_dates: usize,
    bad_date: String,
}

impl Faults {
    pub fn bad_date(&mut self, text: &str) {
        self.bad_dates += 1;
        if self.bad_dates == 1 {
            self.bad_date = markup::head(text, 60).into();
        }
    }

    /// The warnings, or with nothing read, why not. A whole document that lists nothing is sound.
    pub fn warnings(self, read: usize) -> Result<Vec<String>, String> {
        let Self { sloppy, cut_off, without_link, bad_dates, bad_date } = self;
        if read == 0 && cut_off {
            return Err("it is cut off before its first whole entry".into());
        } else if read == 0 && without_link > 0 {
            return Err("none of its entries has a usable link".into());
        }
        let warnings = [
            sloppy.then(|| "the XML is not well-formed; it was repaired, but a crawler may refuse it".into()),
            cut_off.then(|| "the document is cut off; the entries before the cut were read".into()),
            (without_link > 0).then(|| format!("entries left out for having no usable link: {without_link}")),
            (bad_dates > 0).then(|| format!("dates that could not be read: {bad_dates}, the first being {bad_date:?}")),
        ];
        Ok(warnings.into_iter().flatten().collect())
    }
}
