//! A page's elements as positions in its text, from one streaming pass. Attributes and text are read
//! only for the few elements that are asked about.

use std::borrow::Cow;
use std::ops::Range;

use url::Url;

use super::scan::{Name, closing_tag, next_opening, tag_end};
use super::{limits, markup};
use crate::model::listing::Unreadable;

/// The text of one element is read from this much markup at most, which keeps nested ones linear.
const TEXT_WITHIN: usize = 8 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[rustfmt::skip]
pub enum Tag {
    A, Article, Aside, Base, Body, Cell, Definition, Div, Footer, Header, Heading(u8), Image, Item, Link, List, Main,
    Meta, Nav, Noscript, Option, Paragraph, Row, Script, Section, Strong, Table, Template, Time, Title, Other,
}

impl Tag {
    fn named(name: Name) -> Self {
        match name.bytes() {
            b"a" => Self::A,
            b"article" => Self::Article,
            b"aside" => Self::Aside,
            b"base" => Self::Base,
            b"body" | b"html" => Self::Body,
            b"td" | b"th" => Self::Cell,
            b"dt" | b"dd" => Self::Definition,
            b"div" => Self::Div,
            b"footer" => Self::Footer,
            b"header" => Self::Header,
            [b'h', rank @ b'1'..=b'6'] => Self::Heading(rank - b'0'),
            b"img" => Self::Image,
            b"li" => Self::Item,
            b"link" => Self::Link,
            b"ul" | b"ol" | b"dl" => Self::List,
            b"main" => Self::Main,
            b"meta" => Self::Meta,
            b"nav" => Self::Nav,
            b"noscript" => Self::Noscript,
            b"option" => Self::Option,
            b"p" => Self::Paragraph,
            b"tr" => Self::Row,
            b"script" => Self::Script,
            b"section" => Self::Section,
            b"strong" | b"b" | b"caption" | b"legend" => Self::Strong,
            b"table" => Self::Table,
            b"template" => Self::Template,
            b"time" => Self::Time,
            b"title" => Self::Title,
            _ => Self::Other,
        }
    }

    /// Whether an open element of this kind ends where `next` starts, as HTML allows.
    fn is_ended_by(self, next: Self) -> bool {
        match self {
            Self::A | Self::Item | Self::Definition | Self::Option | Self::Row => next == self,
            Self::Cell => matches!(next, Self::Cell | Self::Row),
            Self::Paragraph => {
                matches!(next, Self::Paragraph | Self::Div | Self::List | Self::Table | Self::Heading(_))
            }
            _ => false,
        }
    }
}

pub struct Element {
    pub tag: Tag,
    /// The first element, which stands for the document, is its own parent.
    pub parent: usize,
    /// One past its last descendant.
    pub after: usize,
    name: Name,
    attributes: Range<usize>,
    content_end: usize,
}

/// Elements are in document order, so a parent comes before its children.
pub struct Outline<'a> {
    pub html: &'a str,
    pub elements: Vec<Element>,
    pub depth: usize,
}

struct Builder {
    elements: Vec<Element>,
    open: Vec<usize>,
    depth: usize,
}

/// Bounds the search for the element that an end tag closes, which keeps the pass linear.
const CLOSES_WITHIN: usize = 512;
const STILL_OPEN: usize = usize::MAX;

impl Builder {
    fn start(&mut self, tag: Tag, name: Name, start: usize, attributes: Range<usize>, has_content: bool) {
        // An unclosed item may have left a few inline elements open, but never a list or a table.
        let near = self.open.iter().rev().take(4).map(|at| (*at, self.elements[*at].tag));
        let near = near.take_while(|(_, open)| !matches!(open, Tag::List | Tag::Table | Tag::Body));
        if tag != Tag::Other
            && let Some((ended, _)) = near.filter(|(_, open)| open.is_ended_by(tag)).last()
        {
            self.end(ended, start);
        }
        let (at, parent) = (self.elements.len(), self.open.last().copied().unwrap_or(0));
        let after = if has_content { STILL_OPEN } else { at + 1 };
        self.elements.push(Element { tag, name, parent, after, content_end: attributes.end, attributes });
        if has_content {
            self.open.push(at);
            self.depth = self.depth.max(self.open.len());
        }
    }

    fn end(&mut self, element: usize, position: usize) {
        while self.elements[element].after == STILL_OPEN
            && let Some(at) = self.open.pop()
        {
            self.elements[at].after = self.elements.len();
            self.elements[at].content_end = position;
        }
    }

    /// An end tag with no open element near enough is ignored.
    fn close(&mut self, name: Name, position: usize) {
        let mut near = self.open.iter().rev().take(CLOSES_WITHIN);
        if let Some(at) = near.find(|at| self.elements[**at].name == name) {
            self.end(*at, position);
        }
    }

    fn check_limits(&self, tags: usize) -> Result<(), Unreadable> {
        if self.depth > limits::DEPTH {
            return Err(Unreadable::OverLimit(format!("elements nested more than {} deep", limits::DEPTH)));
        } else if self.elements.len() > limits::ELEMENTS || tags > 2 * limits::ELEMENTS {
            return Err(Unreadable::OverLimit(format!("more than {} elements", limits::ELEMENTS)));
        }
        Ok(())
    }
}

impl<'a> Outline<'a> {
    pub fn of(html: &'a str) -> Result<Self, Unreadable> {
        let mut builder =
            Builder { elements: Vec::with_capacity(html.len().min(1 << 20) / 64), open: Vec::new(), depth: 0 };
        builder.start(Tag::Body, Name::of(b""), 0, 0..0, true);
        let bytes = html.as_bytes();
        let (mut at, mut tags) = (0, 0);
        while let Some(start) = next_opening(bytes, at) {
            let closing = bytes.get(start + 1) == Some(&b'/');
            let name_start = start + 1 + usize::from(closing);
            if !bytes.get(name_start).is_some_and(u8::is_ascii_alphabetic) {
                let is_comment = bytes[start..].starts_with(b"<!--");
                at = if is_comment {
                    html[start + 2..].find("-->").map_or(html.len(), |end| start + end + 5)
                } else {
                    start + 1
                };
                continue;
            }
            let ends_name = |byte: &u8| byte.is_ascii_whitespace() || matches!(byte, b'/' | b'>');
            let Some(length) = bytes[name_start..].iter().position(ends_name) else { break };
            let (name, name_end) = (Name::of(&bytes[name_start..name_start + length]), name_start + length);
            let Some(end) = tag_end(bytes, name_end) else { break };
            (at, tags) = (end, tags + 1);
            if closing {
                builder.close(name, start);
            } else {
                // Only in SVG and MathML does `/>` close an element, but authors mean it everywhere.
                let is_self_closed =
                    bytes[end - 2] == b'/' && matches!(bytes[end - 3], b'"' | b'\'' | b' ') || name_end == end - 2;
                let tag = Tag::named(name);
                builder.start(
                    tag,
                    name,
                    start,
                    name_end..end,
                    !(name.is_void() || is_self_closed && tag == Tag::Other),
                );
                if name.holds_only_text() && !is_self_closed {
                    at = closing_tag(bytes, &bytes[name_start..name_end], end);
                }
            }
            builder.check_limits(tags)?;
        }
        builder.end(0, html.len());
        Ok(Self { html, elements: builder.elements, depth: builder.depth })
    }

    pub fn tag(&self, at: usize) -> Tag {
        self.elements[at].tag
    }

    pub fn all(&self, tag: Tag) -> impl Iterator<Item = usize> {
        (0..self.elements.len()).filter(move |at| self.tag(*at) == tag)
    }

    /// The element itself, then its parent, and so on, without the document.
    pub fn lineage(&self, at: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(at), |at| Some(self.elements[*at].parent)).take_while(|at| *at != 0)
    }

    pub fn descendants(&self, at: usize) -> Range<usize> {
        at + 1..self.elements[at].after
    }

    /// Names and still escaped values.
    pub fn attributes(&self, at: usize) -> impl Iterator<Item = (&'a str, &'a str)> + use<'a> {
        markup::attributes(self.html.get(self.elements[at].attributes.clone()).unwrap_or_default())
    }

    pub fn attribute(&self, at: usize, wanted: &str) -> Option<Cow<'a, str>> {
        self.attributes(at)
            .find(|(name, _)| name.eq_ignore_ascii_case(wanted))
            .map(|(_, value)| markup::unescape(value))
    }

    /// Whether an attribute that is a list of words, like `rel`, has one of these.
    pub fn has_word(&self, at: usize, attribute: &str, wanted: &[&str]) -> bool {
        let is_wanted = |word: &str| wanted.iter().any(|wanted| word.eq_ignore_ascii_case(wanted));
        self.attribute(at, attribute).is_some_and(|words| words.split([' ', ',', '\t', '\n']).any(is_wanted))
    }

    /// The markup inside an element.
    pub fn content(&self, at: usize) -> &'a str {
        let element = &self.elements[at];
        self.html.get(element.attributes.end..element.content_end).unwrap_or_default()
    }

    pub fn text(&self, at: usize) -> String {
        markup::visible_text(markup::head(self.content(at), TEXT_WITHIN))
    }

    pub fn title(&self) -> Option<String> {
        let at = self.all(Tag::Title).next()?;
        markup::title(&htmlize::unescape(markup::head(self.content(at), TEXT_WITHIN)))
    }

    /// What the page's links are relative to.
    pub fn base(&self, url: &Url) -> Url {
        let declared = self.all(Tag::Base).find_map(|at| self.attribute(at, "href"));
        let declared = declared.and_then(|href| url.join(href.trim()).ok()).filter(|base| base.has_host());
        declared.unwrap_or_else(|| url.clone())
    }
}
