//! Nests tags as the HTML standard's tree construction does, with scripting off as for a crawler. It departs in one
//! thing: formatting elements that were left open are not copied into later blocks, which is what lets a small page
//! make a huge tree.

use html5gum::State;

use super::outline::{Attribute, Element, Outline, Span};
use super::tag::{
    self, CLOSES_P, FOREIGN, FORMATTING, IN_HEAD, IN_WORD, LEAVES_SVG, LIST_SCOPE, SCOPE, SPECIAL, Tag, Traits, VOID,
};
use crate::read::limits::{ATTRIBUTES, DEPTH, ELEMENTS};

/// Bounds the search for the element that a tag closes, which keeps the pass linear. Browsers nest no deeper.
const CLOSES_WITHIN: usize = 512;

#[derive(Clone, Copy, Default)]
pub struct Token {
    pub name: Span,
    pub attributes: Span,
    pub is_end: bool,
    pub self_closing: bool,
}

#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum Limit {
    #[error("elements nested more than {DEPTH} deep")]
    Depth,
    #[error("more than {ELEMENTS} elements")]
    Elements,
    #[error("more than {ATTRIBUTES} attributes")]
    Attributes,
}

/// What becomes of the text in an element.
#[derive(Clone, Copy, PartialEq)]
enum Text {
    Seen,
    Unseen,
    /// A script's or a title's.
    Raw,
}

#[derive(Clone, Copy)]
struct Open {
    at: usize,
    name: Span,
    tag: Tag,
    traits: Traits,
    text: Text,
}

#[derive(Default)]
pub struct Tree {
    pub strings: Vec<u8>,
    pub attributes: Vec<Attribute>,
    pub has_doctype: bool,
    pub exceeded: Option<Limit>,
    elements: Vec<Element>,
    seen: Vec<u8>,
    raw: Vec<u8>,
    /// Never empty: `<html>` stays at the bottom.
    open: Vec<Open>,
    body: Option<usize>,
    form: Option<usize>,
    /// Elements that stood where a table may hold none, each with the table before which it belongs.
    fostered: Vec<(usize, usize)>,
}

impl Tree {
    pub fn new(bytes: usize) -> Self {
        let room = bytes.min(1 << 20);
        let [strings, seen, raw] = [room / 2; 3].map(Vec::with_capacity);
        let (elements, attributes) = (Vec::with_capacity(room / 64), Vec::with_capacity(room / 64));
        let mut tree = Self { strings, seen, raw, elements, attributes, ..Self::default() };
        tree.imply("html");
        tree.imply("head");
        tree
    }

    pub fn finish(mut self) -> Outline {
        self.close_from(0);
        Outline::new(self.elements, self.attributes, self.strings, self.seen, self.raw, &self.fostered)
    }

    fn top(&self) -> Open {
        self.open[self.open.len() - 1]
    }

    fn name(&self, name: Span) -> &[u8] {
        &self.strings[name.range()]
    }

    pub fn is_current(&self, name: Span) -> bool {
        self.name(self.top().name) == self.name(name)
    }

    pub fn is_foreign(&self) -> bool {
        self.top().traits & FOREIGN != 0
    }

    pub fn add_attribute(&mut self, attribute: Attribute) {
        self.attributes.push(attribute);
        self.exceeded = self.exceeded.or((self.attributes.len() > ATTRIBUTES).then_some(Limit::Attributes));
    }

    pub fn text(&mut self, text: &[u8]) {
        match self.top().text {
            Text::Unseen => {}
            Text::Raw => self.raw.extend_from_slice(text),
            Text::Seen if self.body.is_none() && text.trim_ascii().is_empty() => {}
            Text::Seen => {
                self.enter_body();
                self.seen.extend_from_slice(text);
            }
        }
    }

    /// `source` is the tag as it was written. Returns how the tokenizer is to go on.
    pub fn tag(&mut self, token: Token, source: &[u8]) -> Option<State> {
        let (tag, traits) = tag::html(self.name(token.name));
        if traits & IN_WORD == 0 {
            self.seen.push(b' ');
        }
        if token.is_end {
            self.end(token.name, tag, traits);
            self.strings.truncate(token.name.start as usize);
            self.attributes.truncate(token.attributes.start as usize);
            return None;
        }
        if self.top().traits & (FOREIGN | SCOPE) == FOREIGN && traits & LEAVES_SVG == 0 {
            let (tag, traits) = tag::foreign(self.name(token.name));
            self.insert(token, tag, traits);
            return None;
        }
        // Browsers do not look into <noscript>, so its author never saw `<iframe />` swallow the page.
        let is_spared =
            tag == Tag::Media && token.self_closing && self.nearest(|open| open.tag == Tag::Noscript, 0).is_some();
        self.leave_svg();
        if !self.make_room(token, tag, traits) {
            return None;
        }
        let in_table = tag == Tag::Form && self.is_in_table();
        let at = self.insert(token, tag, if in_table || is_spared { traits | VOID } else { traits });
        let state = match self.name(token.name) {
            _ if is_spared => return None,
            b"script" => State::ScriptData,
            b"title" | b"textarea" => State::RcData,
            b"style" | b"iframe" | b"xmp" | b"noembed" | b"noframes" => State::RawText,
            b"plaintext" => State::PlainText,
            b"meta" => {
                self.raw.extend_from_slice(source);
                self.elements[at].raw.end = self.raw.len() as u32;
                return None;
            }
            _ => {
                self.form = if tag == Tag::Form && !self.elements[at].inert { Some(at) } else { self.form };
                return None;
            }
        };
        let last = self.open.len() - 1;
        self.open[last].text = if matches!(tag, Tag::Script | Tag::Title) { Text::Raw } else { Text::Unseen };
        Some(state)
    }

    /// Closes and opens what a start tag implies. False if the tag makes no element.
    fn make_room(&mut self, token: Token, tag: Tag, traits: Traits) -> bool {
        if traits & IN_HEAD == 0 && !matches!(tag, Tag::Html | Tag::Head) {
            self.enter_body();
        }
        match tag {
            Tag::Html | Tag::Head | Tag::Body => {
                let at = if tag == Tag::Body { self.body } else { (tag == Tag::Html).then_some(0) };
                if let Some(at) = at.filter(|at| self.elements[*at].attributes.range().is_empty()) {
                    self.elements[at].attributes = token.attributes;
                }
                return false;
            }
            _ if tag.is_table_part() => return self.make_room_in_table(tag),
            Tag::Table if self.is_in_table() => self.close(|open| open.tag == Tag::Table, 0),
            Tag::Form if self.form.is_some() || self.is_in_table() => return self.form.is_none(),
            Tag::Item | Tag::Definition => {
                let is_passed = |open: &Open| matches!(self.name(open.name), b"div" | b"p" | b"address");
                let nearest = self.nearest(|open| open.traits & SPECIAL != 0 && !is_passed(open), 0);
                nearest.filter(|at| self.open[*at].tag == tag).into_iter().for_each(|at| self.close_from(at));
            }
            Tag::A => {
                self.close_formatting(token.name);
                // A link ends at the next even where a table stands between, but not a cell.
                let is_link = |open: &Open| open.tag == tag && open.traits & FOREIGN == 0;
                let is_bound = |open: &Open| open.traits & (SCOPE | FOREIGN) == SCOPE && open.tag != Tag::Table;
                let nearest = self.nearest(|open| is_link(open) || is_bound(open), 0);
                nearest.filter(|at| is_link(&self.open[*at])).into_iter().for_each(|at| self.remove(at));
            }
            Tag::Button => self.close(|open| open.tag == tag, SCOPE),
            Tag::Select | Tag::Input => {
                if let Some(at) = self.nearest(|open| open.tag == Tag::Select, SCOPE) {
                    self.close_from(at);
                    return tag == Tag::Input;
                }
            }
            Tag::Option if self.top().tag == tag => self.close_from(self.open.len() - 1),
            _ => {}
        }
        // In quirks mode, a paragraph may hold a table.
        if traits & CLOSES_P != 0 && (tag != Tag::Table || self.has_doctype) {
            self.close_paragraph();
        }
        if matches!((tag, self.top().tag), (Tag::Heading(_), Tag::Heading(_))) {
            self.close_from(self.open.len() - 1);
        }
        true
    }

    fn make_room_in_table(&mut self, part: Tag) -> bool {
        let may_hold = |open: &Open| match open.tag {
            Tag::Table | Tag::Template => true,
            Tag::Rows => matches!(part, Tag::Row | Tag::Cell),
            other => other == Tag::Row && part == Tag::Cell,
        };
        let Some(holder) = self.nearest(may_hold, 0) else { return false };
        self.close_from(holder + 1);
        if self.top().tag == Tag::Table && matches!(part, Tag::Row | Tag::Cell) {
            self.imply("tbody");
        }
        if self.top().tag == Tag::Rows && part == Tag::Cell {
            self.imply("tr");
        }
        true
    }

    fn end(&mut self, name: Span, tag: Tag, traits: Traits) {
        let is_named = |open: &Open| self.name(open.name) == self.name(name);
        if is_named(&self.top()) && !matches!(self.top().tag, Tag::Html | Tag::Head | Tag::Body | Tag::Form) {
            return self.close_from(self.open.len() - 1);
        }
        let in_svg = self.nearest(|open| open.traits & FOREIGN == 0 || is_named(open), 0);
        let closed = match tag {
            _ if in_svg.is_some_and(|at| self.open[at].traits & FOREIGN != 0) => in_svg,
            Tag::Html | Tag::Head | Tag::Body => None,
            Tag::Form => return self.close_form(),
            Tag::Paragraph => {
                self.leave_svg();
                if !self.close_paragraph() && self.body.is_some() {
                    self.imply("p");
                    self.close_paragraph();
                }
                None
            }
            _ if traits & FORMATTING != 0 => return self.close_formatting(name),
            _ if tag == Tag::Table || tag.is_table_part() => {
                let nearest = self.nearest(|open| is_named(open) || matches!(open.tag, Tag::Table | Tag::Template), 0);
                nearest.filter(|at| is_named(&self.open[*at]))
            }
            Tag::Template | Tag::Noscript => self.nearest(|open| open.tag == tag, 0),
            Tag::Heading(_) => self.nearest(|open| matches!(open.tag, Tag::Heading(_)), SCOPE),
            Tag::Item => self.nearest(is_named, SCOPE | LIST_SCOPE),
            _ if traits & (SPECIAL | CLOSES_P) != 0 => self.nearest(is_named, SCOPE),
            _ => self.nearest(|open| is_named(open) && open.traits & FOREIGN == 0, SPECIAL),
        };
        closed.into_iter().for_each(|at| self.close_from(at));
    }

    /// The innermost open element that is `wanted`, unless one with a trait in `bounds` stands in the way.
    fn nearest(&self, wanted: impl Fn(&Open) -> bool, bounds: Traits) -> Option<usize> {
        let mut near = self.open.iter().enumerate().rev().take(CLOSES_WITHIN);
        near.find(|(_, open)| wanted(open) || open.traits & bounds != 0).filter(|(_, open)| wanted(open)).map(|it| it.0)
    }

    fn close(&mut self, wanted: impl Fn(&Open) -> bool, bounds: Traits) {
        self.nearest(wanted, bounds).into_iter().for_each(|at| self.close_from(at));
    }

    fn close_from(&mut self, depth: usize) {
        while self.open.len() > depth {
            self.remove(self.open.len() - 1);
        }
    }

    fn remove(&mut self, depth: usize) {
        let element = &mut self.elements[self.open.remove(depth).at];
        (element.seen.end, element.raw.end) = (self.seen.len() as u32, self.raw.len() as u32);
    }

    fn close_paragraph(&mut self) -> bool {
        let nearest = self.nearest(|open| matches!(open.tag, Tag::Paragraph | Tag::Button), SCOPE);
        nearest.filter(|at| self.open[*at].tag == Tag::Paragraph).map(|at| self.close_from(at)).is_some()
    }

    /// A form ends alone: what was opened inside it goes on.
    fn close_form(&mut self) {
        let form = self.form.take_if(|_| !self.elements[self.open[self.open.len() - 1].at].inert);
        if let Some(depth) = self.nearest(|open| Some(open.at) == form, SCOPE) {
            while matches!(self.top().tag, Tag::Paragraph | Tag::Item | Tag::Definition | Tag::Option) {
                self.close_from(self.open.len() - 1);
            }
            self.remove(depth);
        }
    }

    /// The standard's "adoption agency": blocks that are still open move out of the formatting element, and go on.
    fn close_formatting(&mut self, name: Span) {
        let is_named = |open: &Open| open.traits & FORMATTING != 0 && self.name(open.name) == self.name(name);
        let Some(mut depth) = self.nearest(is_named, SCOPE) else { return };
        while let Some(open) = self.open.get(depth).copied() {
            if open.traits & SPECIAL == 0 {
                self.remove(depth);
            } else {
                self.elements[open.at].parent = self.parent_for(open.at, depth);
                depth += 1;
            }
        }
    }

    fn leave_svg(&mut self) {
        while self.top().traits & (FOREIGN | SCOPE) == FOREIGN {
            self.close_from(self.open.len() - 1);
        }
    }

    fn enter_body(&mut self) {
        if self.body.is_none() && self.nearest(|open| open.tag == Tag::Template, 0).is_none() {
            self.close_from(1);
            self.body = Some(self.imply("body"));
        }
    }

    /// In a table, but not in one of its cells.
    fn is_in_table(&self) -> bool {
        let nearest = self.nearest(|open| open.tag.is_table_frame() || open.tag.is_table_part(), 0);
        nearest.is_some_and(|at| self.open[at].tag.is_table_frame())
    }

    fn imply(&mut self, name: &str) -> usize {
        let start = self.strings.len() as u32;
        self.strings.extend_from_slice(name.as_bytes());
        let (tag, traits) = tag::html(name.as_bytes());
        self.insert(Token { name: Span { start, end: self.strings.len() as u32 }, ..Token::default() }, tag, traits)
    }

    /// The parent of an element that is to stand at `depth`.
    fn parent_for(&mut self, at: usize, depth: usize) -> usize {
        let (outer, tag) = (&self.open[..depth], self.elements[at].tag);
        let Some(holder) = outer.last() else { return 0 };
        let fits = || tag.is_table_part() || matches!(tag, Tag::Script | Tag::Style | Tag::Template | Tag::Form);
        let table = || outer.iter().rev().take(3).find(|open| open.tag == Tag::Table);
        let Some(table) = (holder.tag.is_table_frame() && !fits()).then(table).flatten() else { return holder.at };
        self.fostered.push((at, table.at));
        self.elements[table.at].parent
    }

    fn insert(&mut self, token: Token, tag: Tag, traits: Traits) -> usize {
        let (at, outer) = (self.elements.len(), self.open.last().copied());
        let inert = outer.is_some_and(|outer| outer.tag == Tag::Template || self.elements[outer.at].inert);
        let (Token { name, attributes, .. }, seen, raw) = (token, Span::at(self.seen.len()), Span::at(self.raw.len()));
        self.elements.push(Element { tag, parent: 0, after: at + 1, inert, name, attributes, seen, raw });
        self.elements[at].parent = self.parent_for(at, self.open.len());
        if traits & VOID == 0 && !(token.self_closing && traits & FOREIGN != 0) {
            let is_unseen = traits & FOREIGN != 0 || tag == Tag::Template;
            let text = if is_unseen { Text::Unseen } else { outer.map_or(Text::Seen, |outer| outer.text) };
            self.open.push(Open { at, name, tag, traits, text });
        }
        if self.open.len() > DEPTH || at >= ELEMENTS {
            self.exceeded = Some(if at < ELEMENTS { Limit::Depth } else { Limit::Elements });
        }
        at
    }
}
