//! Takes html5gum's tokens into the outline's buffers, with no allocation for each.

use html5gum::{Emitter, Error, State, Tokenizer};

use super::outline::{Attribute, Outline, Span};
use super::tree::{Limit, Token, Tree};
use crate::read::listing::Unreadable;

impl Outline {
    pub fn of(html: &str) -> Result<Self, Unreadable> {
        let mut tree = Tree::new(html.len());
        let sink = Sink { tree: &mut tree, html: html.as_bytes(), position: 0, opening: 0, token: Token::default() };
        if let Some(Ok(limit)) = Tokenizer::new_with_emitter(html, sink).next() {
            return Err(Unreadable::OverLimit(limit.to_string()));
        }
        Ok(tree.finish())
    }
}

struct Sink<'a> {
    tree: &'a mut Tree,
    html: &'a [u8],
    position: usize,
    /// Where the last `<` stood.
    opening: usize,
    token: Token,
}

impl Sink<'_> {
    fn init_tag(&mut self, is_end: bool) {
        let (name, attributes) = (Span::at(self.tree.strings.len()), Span::at(self.tree.attributes.len()));
        self.token = Token { name, attributes, is_end, self_closing: false };
    }

    /// Returns where the strings now end.
    fn push(&mut self, part: &[u8]) -> u32 {
        self.tree.strings.extend_from_slice(part);
        self.tree.strings.len() as u32
    }
}

impl Emitter for Sink<'_> {
    type Token = Limit;

    fn pop_token(&mut self) -> Option<Limit> {
        self.tree.exceeded
    }

    fn move_position(&mut self, offset: isize) {
        self.position = self.position.wrapping_add_signed(offset);
    }

    fn start_open_tag(&mut self) {
        self.opening = self.position.saturating_sub(1);
    }

    fn emit_string(&mut self, text: &[u8]) {
        self.tree.text(text);
    }

    fn init_start_tag(&mut self) {
        self.init_tag(false);
    }

    fn init_end_tag(&mut self) {
        self.init_tag(true);
    }

    fn push_tag_name(&mut self, part: &[u8]) {
        self.token.name.end = self.push(part);
    }

    fn init_attribute(&mut self) {
        let at = self.tree.strings.len() as u32;
        self.tree.add_attribute(Attribute { name: at, value: at, end: at });
        self.token.attributes.end += 1;
    }

    fn push_attribute_name(&mut self, part: &[u8]) {
        let end = self.push(part);
        self.tree.attributes.last_mut().into_iter().for_each(|last| (last.value, last.end) = (end, end));
    }

    fn push_attribute_value(&mut self, part: &[u8]) {
        let end = self.push(part);
        self.tree.attributes.last_mut().into_iter().for_each(|last| last.end = end);
    }

    fn set_self_closing(&mut self) {
        self.token.self_closing = true;
    }

    fn emit_current_tag(&mut self) -> Option<State> {
        self.tree.tag(self.token, self.html.get(self.opening..self.position).unwrap_or_default())
    }

    fn current_is_appropriate_end_tag_token(&mut self) -> bool {
        self.token.is_end && self.tree.is_current(self.token.name)
    }

    fn adjusted_current_node_present_but_not_in_html_namespace(&mut self) -> bool {
        self.tree.is_foreign()
    }

    fn emit_current_doctype(&mut self) {
        self.tree.has_doctype = true;
    }

    fn should_emit_errors(&mut self) -> bool {
        false
    }

    fn set_last_start_tag(&mut self, _: Option<&[u8]>) {}
    fn emit_eof(&mut self) {}
    fn emit_error(&mut self, _: Error) {}
    fn init_comment(&mut self) {}
    fn push_comment(&mut self, _: &[u8]) {}
    fn emit_current_comment(&mut self) {}
    fn init_doctype(&mut self) {}
    fn push_doctype_name(&mut self, _: &[u8]) {}
    fn set_force_quirks(&mut self) {}
    fn set_doctype_public_identifier(&mut self, _: &[u8]) {}
    fn set_doctype_system_identifier(&mut self, _: &[u8]) {}
    fn push_doctype_public_identifier(&mut self, _: &[u8]) {}
    fn push_doctype_system_identifier(&mut self, _: &[u8]) {}
    fn init_processing_instruction(&mut self) {}
    fn push_processing_instruction_target(&mut self, _: &[u8]) {}
    fn push_processing_instruction_data(&mut self, _: &[u8]) {}
    fn emit_current_processing_instruction(&mut self) {}
}
