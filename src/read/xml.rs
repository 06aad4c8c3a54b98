//! Feeds and sitemaps, by one forgiving walk over XML. quick-xml reads one tag at a time, so a fault costs that tag
//! and no more. No DTD is read, so no entity from one is ever expanded.

pub mod feed;
pub mod sitemap;
mod syntax;

use std::borrow::Cow;

use chrono_tz::Tz;
use memchr::{memchr, memchr3, memmem};
use quick_xml::Reader;
use quick_xml::events::Event;
use quick_xml::events::attributes::Attributes;

use self::syntax::Syntax;
use super::date;
use super::line::{self, unescape};
use super::listing::{Listing, Stated, SyntaxError, SyntaxFault, Unreadable};

#[derive(Clone, Copy, PartialEq)]
pub enum TagKind {
    Start,
    Empty,
    End,
}

pub struct XmlTag<'a> {
    pub kind: TagKind,
    /// With its prefix.
    pub name: &'a str,
    attributes: &'a str,
}

impl<'a> XmlTag<'a> {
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
        let mut attributes = Attributes::html(self.attributes, 0);
        match attributes.with_checks(false).flatten().find(|it| it.key.0.eq_ignore_ascii_case(name))?.value {
            Cow::Borrowed(value) => Some(unescape(value)),
            Cow::Owned(value) => Some(unescape(&value).into_owned().into()),
        }
    }
}

pub struct Tags<'a> {
    text: &'a str,
    /// Where the last tag began, and where the walk goes on.
    opening: usize,
    at: usize,
    reader: Reader<&'a [u8]>,
    /// How many more bytes may be searched twice, which keeps the walk linear.
    rescan_budget: usize,
    syntax: Syntax<'a>,
}

fn lenient_reader<'a>() -> Reader<&'a [u8]> {
    let mut reader = Reader::from_str("");
    reader.config_mut().check_end_names = false;
    reader.config_mut().allow_unmatched_ends = true;
    reader
}

/// A feed has described itself within this.
const HEADER_BYTES: usize = 4 << 10;
const CDATA: &str = "<![CDATA[";

/// The length of the comment or CDATA section that `text` starts with. An unfinished one runs to the end.
fn comment_or_cdata_length(text: &str) -> Option<usize> {
    let end = if text.starts_with(CDATA) { "]]>" } else { text.starts_with("<!--").then_some("-->")? };
    let mut closers = memchr::memchr_iter(b'>', text.as_bytes());
    Some(closers.find(|at| text[..=*at].ends_with(end)).map_or(text.len(), |at| at + 1))
}

/// A tag that is a name and nothing more, as most are, and its length.
fn bare_tag(text: &str) -> Option<(XmlTag<'_>, usize)> {
    let (kind, inside) = text.strip_prefix("</").map_or((TagKind::Start, &text[1..]), |inside| (TagKind::End, inside));
    let length = inside.bytes().position(|byte| !byte.is_ascii_alphanumeric() && !matches!(byte, b':' | b'_'))?;
    let (name, rest) = inside.split_at(length);
    Some((XmlTag { kind, name, attributes: "" }, text.len() - rest.strip_prefix('>')?.len()))
}

impl<'a> Tags<'a> {
    pub fn new(text: &'a str) -> Self {
        Self {
            text,
            opening: 0,
            at: 0,
            reader: lenient_reader(),
            rescan_budget: text.len() * 4,
            syntax: Syntax::default(),
        }
    }

    pub fn next(&mut self) -> Option<XmlTag<'a>> {
        loop {
            let rest = &self.text[self.at..];
            let found = if rest.starts_with('<') { Some(0) } else { memchr3(b'<', b'&', b'>', rest.as_bytes()) };
            let (before, text) = rest.split_at(found.unwrap_or(rest.len()));
            self.syntax.text(self.at, before);
            self.opening = self.at + before.len();
            self.at = self.text.len().min(self.opening + 1);
            match text.bytes().next()? {
                b'&' => self.syntax.reference(self.opening, &text[1..]),
                b'>' if before.ends_with("]]") => self.syntax.fault(self.opening, SyntaxFault::BrokenTag),
                b'>' => {}
                _ => {
                    if let Some((tag, length)) = bare_tag(text).or_else(|| self.other_markup(text)) {
                        self.at = self.opening + length;
                        self.syntax.tag(self.opening, &tag);
                        return Some(tag);
                    }
                }
            }
        }
    }

    /// Reads a tag with attributes, or skips a comment, a declaration or a broken tag.
    fn other_markup(&mut self, text: &'a str) -> Option<(XmlTag<'a>, usize)> {
        // No tag holds a `<`, so a stray quote cannot swallow what follows.
        let next = || memchr(b'<', &text.as_bytes()[1..]).map_or(text.len(), |at| at + 1);
        let piece = &text[..comment_or_cdata_length(text).unwrap_or_else(next)];
        if piece[1..].starts_with(['!', '?']) {
            self.syntax.declaration(self.opening, piece);
            let instruction_end = if piece.starts_with("<?") { piece.find("?>") } else { None };
            self.at = self.opening + instruction_end.map_or(piece.len(), |at| at + 2);
            return None;
        }
        *self.reader.get_mut() = piece.as_bytes();
        let (kind, start, inside) = match self.reader.read_event() {
            Ok(Event::Start(tag)) => (TagKind::Start, 1, tag.len()),
            Ok(Event::Empty(tag)) => (TagKind::Empty, 1, tag.len()),
            Ok(Event::End(tag)) => (TagKind::End, 2, tag.len()),
            _ => {
                let fault = if piece.len() == text.len() { SyntaxFault::CutOff } else { SyntaxFault::BrokenTag };
                self.syntax.fault(self.opening, fault);
                self.reader = lenient_reader();
                return None;
            }
        };
        let inside = piece.get(start..start + inside).unwrap_or_default();
        let name = inside.bytes().position(|byte| byte.is_ascii_whitespace()).unwrap_or(inside.len());
        let (name, attributes) = inside.split_at(name);
        Some((XmlTag { kind, name, attributes }, piece.len() - self.reader.get_ref().len()))
    }

    /// All that stands between `tag`, which was just read, and its end tag. One that is left open
    /// inside `entry` holds the text up to the next tag. One that is cut off holds nothing.
    pub fn content(&mut self, tag: &XmlTag, entry: &str) -> &'a str {
        let (start, mut first_tag) = (self.at, None);
        while tag.kind == TagKind::Start
            && let Some(inner) = self.next()
        {
            if inner.kind == TagKind::End && inner.name.eq_ignore_ascii_case(tag.name) {
                return &self.text[start..self.opening];
            }
            let end = *first_tag.get_or_insert(self.opening);
            if inner.name.eq_ignore_ascii_case(entry) {
                self.rescan_budget = self.rescan_budget.saturating_sub(self.opening - end);
                self.at = if self.rescan_budget > 0 { end } else { self.opening };
                return &self.text[start..end];
            }
        }
        ""
    }

    /// Why a strict reader would refuse the document.
    pub fn finish(mut self) -> Option<SyntaxError> {
        while self.next().is_some() {}
        self.syntax.first_error(self.text)
    }
}

/// The document in two parts, without the time at which it was built and the comments that caches append.
pub fn without_stamps(mut bytes: &[u8]) -> [&[u8]; 2] {
    let is_plain = |byte: &u8| *byte >= b' ' && !b"<>&]".contains(byte) || byte.is_ascii_whitespace();
    while let Some(rest) = bytes.trim_ascii_end().strip_suffix(b"-->")
        && let Some(start) = rest.iter().rposition(|byte| !is_plain(byte))
        && rest[start..].starts_with(b"<!--")
    {
        bytes = &rest[..start];
    }
    const BUILT: &[u8] = b"<lastBuildDate>";
    let bytes = bytes.trim_ascii_end();
    let built = memmem::find(&bytes[..bytes.len().min(HEADER_BYTES)], BUILT).map_or(bytes.len(), |at| at + BUILT.len());
    let (before, rest) = bytes.split_at(built);
    [before, &rest[rest.iter().take_while(|byte| is_plain(byte)).count()..]]
}

/// An element's content as text. CDATA in feeds is mostly HTML, so references are resolved there too.
pub fn text(content: &str) -> Cow<'_, str> {
    let content = content.trim();
    if memchr(b'<', content.as_bytes()).is_none() {
        return unescape(content);
    }
    let (mut plain, mut rest) = (String::new(), content);
    while let Some(at) = memmem::find(rest.as_bytes(), b"<!") {
        let length = comment_or_cdata_length(&rest[at..]).unwrap_or(2);
        let piece = &rest[at..at + length];
        plain.push_str(&rest[..at]);
        match piece.strip_prefix(CDATA) {
            Some(inside) => plain.push_str(inside.strip_suffix("]]>").unwrap_or(inside)),
            None if length == 2 => plain.push_str(piece),
            None => {}
        }
        rest = &rest[at + length..];
    }
    unescape((plain + rest).trim()).into_owned().into()
}

/// What went wrong in a feed or sitemap that could be read all the same.
#[derive(Default)]
pub struct Faults {
    pub syntax: Option<SyntaxError>,
    pub cut_off: bool,
    pub without_link: usize,
    bad_dates: usize,
    bad_date: Option<String>,
}

impl Faults {
    /// Reads a date, and notes one that cannot be read.
    pub fn date(&mut self, text: &str, zone: Tz) -> Option<Stated> {
        let stated = date::parse(text, zone);
        if stated.is_none() && !text.is_empty() {
            self.bad_dates += 1;
            self.bad_date.get_or_insert_with(|| line::head(text, 60).into());
        }
        stated
    }

    /// Adds the warnings, or with nothing read, says why not. A whole document that lists nothing is sound.
    pub fn finish(self, mut listing: Listing) -> Result<Listing, Unreadable> {
        let Self { syntax, cut_off, without_link, bad_dates, bad_date } = self;
        let is_empty = listing.links.is_empty() && listing.sitemaps.is_empty();
        if is_empty && cut_off {
            return Err(Unreadable::Malformed("it is cut off before its first whole entry".into()));
        } else if is_empty && without_link > 0 {
            return Err(Unreadable::Malformed("none of its entries has a usable link".into()));
        }
        let sloppy = syntax.as_ref().filter(|error| !cut_off || error.fault != SyntaxFault::CutOff);
        let warnings = [
            sloppy.map(|SyntaxError { line, .. }| {
                format!("the XML is not well-formed (line {line}); it was repaired, but a crawler may refuse it")
            }),
            cut_off.then(|| "the document is cut off; the entries before the cut were read".into()),
            (without_link > 0).then(|| format!("entries left out for having no usable link: {without_link}")),
            bad_date.map(|first| format!("dates that could not be read: {bad_dates}, the first being {first:?}")),
        ];
        listing.warnings.extend(warnings.into_iter().flatten());
        Ok(Listing { syntax_error: syntax, ..listing })
    }
}
