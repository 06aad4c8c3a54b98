//! A page's elements, attributes and text, from one pass of the tokenizer.

use std::ops::Range;

use url::Url;
use xxhash_rust::xxh3::Xxh3;

use super::tag::Tag;
use crate::read::line;

/// The text of one element is read from this many bytes at most, which keeps nested ones linear.
const TEXT_WITHIN: usize = 4 << 10;
/// A pop-up can be most of a page that has less text than this.
const BULK_BYTES: usize = 1000;

/// Positions in one of the outline's buffers. A document is too small to overflow them.
#[derive(Clone, Copy, Default)]
pub(super) struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn at(position: usize) -> Self {
        Self { start: position as u32, end: position as u32 }
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// Where its name starts, where its value starts, and where that ends.
#[derive(Clone, Copy)]
pub(super) struct Attribute {
    pub name: u32,
    pub value: u32,
    pub end: u32,
}

#[derive(Clone, Copy)]
pub struct Element {
    pub tag: Tag,
    /// The first element, `<html>`, is its own parent.
    pub parent: usize,
    /// One past its last descendant.
    pub after: usize,
    /// It stands in a `<template>`, and so is no part of the page.
    pub inert: bool,
    pub(super) name: Span,
    pub(super) attributes: Span,
    pub(super) seen: Span,
    pub(super) raw: Span,
}

/// Elements are in document order, so a parent comes before its children.
pub struct Outline {
    pub elements: Vec<Element>,
    attributes: Vec<Attribute>,
    /// The names of elements and attributes, and the attributes' values.
    strings: String,
    /// What a reader sees.
    seen: Vec<u8>,
    /// Scripts, titles and meta tags.
    raw: Vec<u8>,
}

impl Outline {
    pub(super) fn new(
        mut elements: Vec<Element>,
        attributes: Vec<Attribute>,
        strings: Vec<u8>,
        seen: Vec<u8>,
        raw: Vec<u8>,
        fostered: &[(usize, usize)],
    ) -> Self {
        if !fostered.is_empty() {
            elements = in_document_order(&elements, fostered);
        }
        for at in (1..elements.len()).rev() {
            let Element { parent, after, .. } = elements[at];
            elements[parent].after = elements[parent].after.max(after);
        }
        // The tokenizer was given text, and parts it only between characters.
        Self { elements, attributes, strings: String::from_utf8(strings).unwrap_or_default(), seen, raw }
    }

    pub fn tag(&self, at: usize) -> Tag {
        self.elements[at].tag
    }

    /// In lower case.
    pub fn name(&self, at: usize) -> &str {
        self.strings.get(self.elements[at].name.range()).unwrap_or_default()
    }

    /// The elements outside any `<template>`.
    pub fn live(&self) -> impl Iterator<Item = usize> + Clone {
        self.elements.iter().enumerate().filter(|(_, element)| !element.inert).map(|(at, _)| at)
    }

    pub fn all(&self, tag: Tag) -> impl Iterator<Item = usize> + Clone {
        self.live().filter(move |at| self.tag(*at) == tag)
    }

    /// The element itself, then its parent, and so on, without `<html>`.
    pub fn lineage(&self, at: usize) -> impl Iterator<Item = usize> + Clone {
        std::iter::successors(Some(at), |at| Some(self.elements[*at].parent)).take_while(|at| *at != 0)
    }

    pub fn descendants(&self, at: usize) -> Range<usize> {
        at + 1..self.elements[at].after
    }

    /// Names in lower case, and values.
    pub fn attributes(&self, at: usize) -> impl Iterator<Item = (&str, &str)> {
        let part = |start, end| self.strings.get(Span { start, end }.range()).unwrap_or_default();
        let attributes = self.attributes[self.elements[at].attributes.range()].iter();
        attributes.map(move |it| (part(it.name, it.value), part(it.value, it.end)))
    }

    pub fn attribute(&self, at: usize, wanted: &str) -> Option<&str> {
        self.attributes(at).find(|(name, _)| *name == wanted).map(|(_, value)| value)
    }

    /// Whether an attribute that is a list of words, like `rel`, has one of these.
    pub fn has_word(&self, at: usize, attribute: &str, wanted: &[&str]) -> bool {
        let is_wanted = |word: &str| wanted.iter().any(|wanted| word.eq_ignore_ascii_case(wanted));
        self.attribute(at, attribute).is_some_and(|words| words.split([' ', ',', '\t', '\n']).any(is_wanted))
    }

    /// The content of a script or a title, or a meta tag as it was written.
    pub fn raw(&self, at: usize) -> &str {
        str::from_utf8(&self.raw[self.elements[at].raw.range()]).unwrap_or_default()
    }

    /// What a reader sees of an element, on one line.
    pub fn text(&self, at: usize) -> String {
        line::joined(&String::from_utf8_lossy(self.seen_in(at).trim_ascii()))
    }

    fn seen_in(&self, at: usize) -> &[u8] {
        let seen = &self.seen[self.elements[at].seen.range()];
        &seen[..seen.len().min(TEXT_WITHIN)]
    }

    /// The whole page's text on one line, without that of the elements that are `left_out`.
    pub fn text_without(&self, mut left_out: impl FnMut(usize) -> bool) -> String {
        let (mut text, mut from, mut at) = (Vec::new(), 0, 0);
        while let Some(element) = self.elements.get(at) {
            if !left_out(at) {
                at += 1;
                continue;
            }
            let seen = element.seen.range();
            text.extend_from_slice(self.seen.get(from..seen.start).unwrap_or_default());
            (from, at) = (from.max(seen.end), element.after);
        }
        text.extend_from_slice(&self.seen[from..]);
        line::joined(&String::from_utf8_lossy(&text))
    }

    pub fn title(&self) -> Option<String> {
        line::title(self.raw(self.all(Tag::Title).next()?))
    }

    /// What the page's links are relative to.
    pub fn base(&self, url: &Url) -> Url {
        let declared = self.all(Tag::Base).find_map(|at| self.attribute(at, "href"));
        declared.and_then(|href| url.join(href.trim()).ok()).filter(Url::has_host).unwrap_or_else(|| url.clone())
    }

    /// Whether an element has the bulk of a page's text, as a wrapper has and no box.
    pub fn holds_bulk(&self, at: usize) -> bool {
        let length = self.elements[at].seen.range().len();
        length > BULK_BYTES && length * 3 > self.seen.len() * 2
    }

    /// A hash of all that links are weighed by: it leaves out scripts, styles, meta tags and form fields, and the
    /// digits of clocks and counters. Absent with no link.
    pub fn fingerprint(&self) -> Option<u64> {
        self.all(Tag::A).next()?;
        let mut hash = Xxh3::new();
        for at in self.live() {
            let Element { tag, parent, .. } = self.elements[at];
            hash.update(&parent.to_le_bytes());
            hash.update(self.name(at).as_bytes());
            if !matches!(tag, Tag::Script | Tag::Style | Tag::Link | Tag::Meta | Tag::Input | Tag::Media) {
                let attributes = &self.attributes[self.elements[at].attributes.range()];
                let span = attributes.first().zip(attributes.last()).map(|(a, z)| Span { start: a.name, end: z.end });
                hash.update(self.strings.get(span.unwrap_or_default().range()).unwrap_or_default().as_bytes());
            }
            match tag {
                Tag::A | Tag::Heading(_) => hash.update(self.seen_in(at)),
                Tag::Title => hash.update(self.raw(at).as_bytes()),
                _ => {}
            }
        }
        self.seen.split(u8::is_ascii_digit).for_each(|words| hash.update(words));
        Some(hash.digest())
    }
}

/// Moves each `fostered` element before its table.
fn in_document_order(elements: &[Element], fostered: &[(usize, usize)]) -> Vec<Element> {
    let mut order: Vec<_> = elements.iter().enumerate().map(|(at, element)| (element.parent, at, true, at)).collect();
    fostered.iter().for_each(|(at, table)| order[*at] = (elements[*at].parent, *table, false, *at));
    order[1..].sort_unstable();
    let (children, mut sorted, mut waiting) = (&order[1..], Vec::with_capacity(elements.len()), vec![(0, 0)]);
    while let Some((at, parent)) = waiting.pop() {
        let own = children.partition_point(|child| child.0 < at)..children.partition_point(|child| child.0 <= at);
        waiting.extend(children[own].iter().rev().map(|child| (child.3, sorted.len())));
        sorted.push(Element { parent, after: sorted.len() + 1, ..elements[at] });
    }
    sorted
}
