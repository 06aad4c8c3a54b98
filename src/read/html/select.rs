//! A `selector` on the outline.

use std::cell::Cell;

use selectors::attr::{AttrSelectorOperation, CaseSensitivity, NamespaceConstraint};
use selectors::matching::{self, ElementSelectorFlags, MatchingContext, SelectorCaches};
use selectors::{OpaqueElement, SelectorList};

use super::outline::Outline;
use super::tag::Tag;
use crate::config::selector::{Css, NoPseudo, Word};
use crate::read::limits::SELECTOR_STEPS;
use crate::read::listing::Unreadable;

/// For each element, whether the selector matches it, one inside it or one around it.
pub fn around(outline: &Outline, selector: &SelectorList<Css>) -> Result<Vec<bool>, Unreadable> {
    let elements = &outline.elements;
    let mut walk = Walk { outline, previous: vec![None; elements.len()], steps: Cell::new(0) };
    for (at, element) in elements.iter().enumerate().skip(1) {
        if let Some(next) = walk.child_at(element.after, element.parent) {
            walk.previous[next] = Some(at);
        }
    }
    let mut caches = SelectorCaches::default();
    let mut context = MatchingContext::new(
        matching::MatchingMode::Normal,
        None,
        &mut caches,
        matching::QuirksMode::NoQuirks,
        matching::NeedsSelectorFlags::No,
        matching::MatchingForInvalidation::No,
    );
    let mut near = vec![false; elements.len()];
    for at in 0..elements.len() {
        near[at] =
            near[elements[at].parent] || matching::matches_selector_list(selector, &Node(&walk, at), &mut context);
    }
    for at in (1..elements.len()).rev() {
        near[elements[at].parent] |= near[at];
    }
    match walk.steps.get() > SELECTOR_STEPS {
        true => Err(Unreadable::OverLimit("the selector takes too long on this page; write a simpler one".into())),
        false => Ok(near),
    }
}

struct Walk<'a> {
    outline: &'a Outline,
    previous: Vec<Option<usize>>,
    /// Moves from one element to another. Some selectors make as many as the square of the page's size.
    steps: Cell<usize>,
}

impl Walk<'_> {
    fn child_at(&self, at: usize, parent: usize) -> Option<usize> {
        self.outline.elements.get(at).filter(|element| element.parent == parent).map(|_| at)
    }
}

#[derive(Clone, Copy)]
struct Node<'a>(&'a Walk<'a>, usize);

impl Node<'_> {
    fn step(&self, to: Option<usize>) -> Option<Self> {
        self.0.steps.update(|steps| steps + 1);
        to.filter(|_| self.0.steps.get() <= SELECTOR_STEPS).map(|at| Self(self.0, at))
    }

    fn attribute(&self, name: &str) -> Option<&str> {
        self.0.outline.attribute(self.1, name)
    }

    fn parent(&self) -> Option<usize> {
        (self.1 > 0).then(|| self.0.outline.elements[self.1].parent)
    }
}

impl std::fmt::Debug for Node<'_> {
    fn fmt(&self, to: &mut std::fmt::Formatter) -> std::fmt::Result {
        to.write_str(self.0.outline.name(self.1))
    }
}

#[rustfmt::skip]
impl selectors::Element for Node<'_> {
    type Impl = Css;

    fn opaque(&self) -> OpaqueElement { OpaqueElement::new(&self.0.outline.elements[self.1]) }
    fn parent_element(&self) -> Option<Self> { self.step(self.parent()) }
    fn prev_sibling_element(&self) -> Option<Self> { self.step(self.0.previous[self.1]) }
    fn next_sibling_element(&self) -> Option<Self> {
        self.step(self.0.child_at(self.0.outline.elements[self.1].after, self.parent()?))
    }
    fn first_element_child(&self) -> Option<Self> { self.step(self.0.child_at(self.1 + 1, self.1)) }
    fn is_root(&self) -> bool { self.1 == 0 }
    fn is_empty(&self) -> bool { self.0.outline.descendants(self.1).is_empty() && self.0.outline.text(self.1).is_empty() }
    fn is_link(&self) -> bool { self.0.outline.tag(self.1) == Tag::A }
    fn is_same_type(&self, other: &Self) -> bool { self.0.outline.name(self.1) == self.0.outline.name(other.1) }
    fn has_local_name(&self, name: &Word) -> bool { self.0.outline.name(self.1) == name.0 }
    fn has_id(&self, id: &Word, _: CaseSensitivity) -> bool { self.attribute("id") == Some(&id.0) }
    fn has_class(&self, name: &Word, _: CaseSensitivity) -> bool {
        self.attribute("class").is_some_and(|classes| classes.split_ascii_whitespace().any(|class| class == name.0))
    }
    fn attr_matches(&self, _: &NamespaceConstraint<&Word>, name: &Word, test: &AttrSelectorOperation<&Word>) -> bool {
        self.attribute(&name.0).is_some_and(|value| test.eval_str(value))
    }

    fn is_html_element_in_html_document(&self) -> bool { true }
    fn has_namespace(&self, _: &Word) -> bool { false }
    fn parent_node_is_shadow_root(&self) -> bool { false }
    fn containing_shadow_host(&self) -> Option<Self> { None }
    fn is_pseudo_element(&self) -> bool { false }
    fn match_non_ts_pseudo_class(&self, never: &NoPseudo, _: &mut MatchingContext<Css>) -> bool { match *never {} }
    fn match_pseudo_element(&self, never: &NoPseudo, _: &mut MatchingContext<Css>) -> bool { match *never {} }
    fn apply_selector_flags(&self, _: ElementSelectorFlags) {}
    fn is_html_slot_element(&self) -> bool { false }
    fn has_custom_state(&self, _: &Word) -> bool { false }
    fn imported_part(&self, _: &Word) -> Option<Word> { None }
    fn is_part(&self, _: &Word) -> bool { false }
    fn add_element_unique_hashes(&self, _: &mut selectors::bloom::BloomFilter) -> bool { false }
}
