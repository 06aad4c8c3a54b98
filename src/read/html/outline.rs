//! A page's elements, attributes and text in flat lists, taken from scraper's tree.

use std::ops::Range;

use ego_tree::NodeId;
use ego_tree::iter::Edge;
use html5ever::{LocalName, ns};
use scraper::Node;
use url::Url;

use super::parse::{self, CopyKind, Tree};
use super::tag::Tag;
use crate::read::line;
use crate::read::listing::Unreadable;

/// The text of one element is read from this many bytes at most, which keeps nested ones linear.
const TEXT_WITHIN: usize = 4 << 10;
/// A pop-up can be most of a page that has less text than this.
const BULK_BYTES: usize = 1000;

struct Attribute {
    name: LocalName,
    /// In `Outline::strings`.
    value: Range<usize>,
}

pub struct Element {
    pub tag: Tag,
    /// The first element, `<html>`, is its own parent.
    pub parent: usize,
    /// One past its last descendant.
    pub after: usize,
    /// The element stands in a `<template>`, and so is no part of the page.
    pub inert: bool,
    /// The same each time that the page is parsed.
    pub node: NodeId,
    name: LocalName,
    attributes: Range<usize>,
    /// In `Outline::visible`.
    visible: Range<usize>,
    /// In `Outline::strings`.
    raw: Range<usize>,
}

/// Elements are in document order, so a parent comes before its children. The parser's copies of formatting elements
/// are left out, so that one unclosed `<a>` or `<b>` adds no link and moves no later list.
pub struct Outline {
    pub elements: Vec<Element>,
    attributes: Vec<Attribute>,
    /// Attributes' values, scripts, titles and meta tags.
    strings: String,
    /// The text that a reader sees.
    visible: String,
}

/// An element whose end the walk over the tree has not reached.
#[derive(Clone, Copy, Default)]
struct OpenElement {
    at: usize,
    hides_text: bool,
    /// The element is a `<template>`, or stands in one.
    in_template: bool,
}

impl Outline {
    pub fn of(page: &str) -> Result<Self, Unreadable> {
        let tree = parse::parse(page)?;
        let nodes = tree.html.tree.nodes().len();
        let mut outline = Self {
            elements: Vec::with_capacity(nodes),
            attributes: Vec::with_capacity(nodes),
            strings: String::with_capacity(page.len()),
            visible: String::with_capacity(page.len() / 2),
        };
        let mut open: Vec<OpenElement> = Vec::new();
        let mut last_link = 0;
        for edge in tree.html.tree.root().traverse() {
            let outer = open.last().copied().unwrap_or_default();
            let (Edge::Open(node) | Edge::Close(node)) = edge;
            match (edge, node.value(), tree.copies.get(&node.id())) {
                (Edge::Open(_), Node::Text(text), _) => outline.add_text(outer, text),
                (Edge::Open(_), Node::Element(element), None) => {
                    if element.name() == "a" {
                        last_link = outline.elements.len();
                    }
                    open.push(outline.open(&tree, node.id(), element, outer));
                }
                (Edge::Close(_), Node::Element(_), None) => {
                    outline.close(outer.at);
                    open.pop();
                }
                // In `<a><div>Headline</a></div>`, the parser moves the link's text into a copy.
                (Edge::Close(_), Node::Element(element), Some(CopyKind::Split)) if element.name() == "a" => {
                    outline.elements[last_link].visible.end = outline.visible.len();
                }
                _ => {}
            }
        }
        Ok(outline)
    }

    fn open(&mut self, tree: &Tree, node: NodeId, element: &scraper::node::Element, outer: OpenElement) -> OpenElement {
        // Inside SVG and MathML, `<title>`, `<style>` and `<script>` are elements like any other.
        let is_html = element.name.ns == ns!(html);
        let tag = if is_html || element.name() == "a" { Tag::of(element.name()) } else { Tag::Other };
        let first_attribute = self.attributes.len();
        for (name, value) in element.attrs.iter().filter(|(name, _)| name.ns == ns!()) {
            let value = self.add_string(value);
            self.attributes.push(Attribute { name: name.local.clone(), value });
        }
        let raw = match tree.written.get(&node) {
            Some(written) if tag == Tag::Meta => self.add_string(written),
            None if tag == Tag::Meta => self.add_string(&tree.serialized(node)),
            _ => self.add_string(""),
        };
        self.separate_words(element.name());
        let at = self.elements.len();
        self.elements.push(Element {
            tag,
            parent: outer.at,
            after: at + 1,
            inert: outer.in_template,
            node,
            name: element.name.local.clone(),
            attributes: first_attribute..self.attributes.len(),
            visible: self.visible.len()..self.visible.len(),
            raw,
        });
        let is_unseen = matches!(
            element.name(),
            "head" | "template" | "style" | "textarea" | "iframe" | "xmp" | "noembed" | "noframes" | "plaintext"
        );
        OpenElement {
            at,
            hides_text: outer.hides_text || is_unseen || !is_html,
            in_template: outer.in_template || tag == Tag::Template,
        }
    }

    fn close(&mut self, at: usize) {
        self.separate_words(&self.elements[at].name.clone());
        self.elements[at].after = self.elements.len();
        self.elements[at].visible.end = self.visible.len();
    }

    fn add_text(&mut self, parent: OpenElement, text: &str) {
        if matches!(self.tag(parent.at), Tag::Script | Tag::Title) {
            self.elements[parent.at].raw = self.add_string(text);
        } else if !parent.hides_text {
            self.visible.push_str(text);
        }
    }

    fn add_string(&mut self, text: &str) -> Range<usize> {
        self.strings.push_str(text);
        self.strings.len() - text.len()..self.strings.len()
    }

    /// Every tag ends a word, except those that style a part of one.
    fn separate_words(&mut self, name: &str) {
        if !matches!(name, "b" | "em" | "font" | "i" | "mark" | "sub" | "sup" | "u" | "wbr") {
            self.visible.push(' ');
        }
    }

    pub fn tag(&self, at: usize) -> Tag {
        self.elements[at].tag
    }

    pub fn name(&self, at: usize) -> &str {
        &self.elements[at].name
    }

    /// 1 for `<h1>`, and so on.
    pub fn heading_rank(&self, at: usize) -> Option<u8> {
        (self.tag(at) == Tag::Heading).then(|| self.name(at).as_bytes()[1] - b'0')
    }

    pub fn headings(&self, rank: u8) -> impl Iterator<Item = usize> {
        self.live().filter(move |at| self.heading_rank(*at) == Some(rank))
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

    /// Names and values, in the order in which they were written.
    pub fn attributes(&self, at: usize) -> impl Iterator<Item = (&str, &str)> {
        let attributes = self.attributes[self.elements[at].attributes.clone()].iter();
        attributes.map(|attribute| (&*attribute.name, &self.strings[attribute.value.clone()]))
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
        &self.strings[self.elements[at].raw.clone()]
    }

    /// What a reader sees of an element, on one line.
    pub fn text(&self, at: usize) -> String {
        line::joined(line::head(&self.visible[self.elements[at].visible.clone()], TEXT_WITHIN).trim_ascii())
    }

    /// What a reader sees from the end of an element to the start of a later one, on one line.
    pub fn text_between(&self, first: usize, second: usize) -> String {
        let between = self.visible.get(self.elements[first].visible.end..self.elements[second].visible.start);
        line::joined(line::head(between.unwrap_or_default(), TEXT_WITHIN * 8))
    }

    /// The start of what a reader sees after an element, on one line.
    pub fn text_after(&self, at: usize) -> String {
        line::joined(line::head(&self.visible[self.elements[at].visible.end..], TEXT_WITHIN))
    }

    /// The whole page's text on one line, without that of the elements that are `left_out`.
    pub fn text_without(&self, mut left_out: impl FnMut(usize) -> bool) -> String {
        let mut text = String::new();
        let mut from = 0;
        let mut at = 0;
        while let Some(element) = self.elements.get(at) {
            if !left_out(at) {
                at += 1;
                continue;
            }
            text.push_str(self.visible.get(from..element.visible.start).unwrap_or_default());
            from = from.max(element.visible.end);
            at = element.after;
        }
        text.push_str(&self.visible[from..]);
        line::joined(&text)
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
        let length = self.elements[at].visible.len();
        length > BULK_BYTES && length * 3 > self.visible.len() * 2
    }
}
