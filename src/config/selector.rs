//! A CSS selector, as the `selectors` crate parses it. Nothing on a fetched page is hovered over or focused, so there
//! are only the pseudo-classes of structure.

use cssparser::ToCss;
use selectors::parser::{self, ParseRelative, SelectorList, SelectorParseErrorKind};

pub fn parse(text: &str) -> Option<SelectorList<Css>> {
    SelectorList::parse(&Css, &mut cssparser::Parser::new(text), ParseRelative::No).ok()
}

#[derive(Clone, Debug)]
pub struct Css;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Word(pub String);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum NoPseudo {}

impl parser::Parser<'_> for Css {
    type Impl = Self;
    type Error = SelectorParseErrorKind;

    fn parse_is_and_where(&self) -> bool {
        true
    }

    fn parse_has(&self) -> bool {
        true
    }
}

impl parser::SelectorImpl for Css {
    type ExtraMatchingData<'a> = ();
    type AttrValue = Word;
    type Identifier = Word;
    type LocalName = Word;
    type NamespaceUrl = Word;
    type NamespacePrefix = Word;
    type BorrowedNamespaceUrl = Word;
    type BorrowedLocalName = Word;
    type NonTSPseudoClass = NoPseudo;
    type PseudoElement = NoPseudo;
}

impl From<&str> for Word {
    fn from(text: &str) -> Self {
        Self(text.into())
    }
}

impl AsRef<str> for Word {
    fn as_ref(&self) -> &str {
        &self.0
    }
}

impl ToCss for Word {
    fn to_css<W: std::fmt::Write>(&self, to: &mut W) -> std::fmt::Result {
        to.write_str(&self.0)
    }
}

impl precomputed_hash::PrecomputedHash for Word {
    fn precomputed_hash(&self) -> u32 {
        xxhash_rust::xxh3::xxh3_64(self.0.as_bytes()) as u32
    }
}

impl ToCss for NoPseudo {
    fn to_css<W: std::fmt::Write>(&self, _: &mut W) -> std::fmt::Result {
        match *self {}
    }
}

impl parser::PseudoElement for NoPseudo {}

impl parser::NonTSPseudoClass for NoPseudo {
    fn is_active_or_hover(&self) -> bool {
        match *self {}
    }

    fn is_user_action_state(&self) -> bool {
        match *self {}
    }
}
