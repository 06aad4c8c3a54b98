//! Parses a page into scraper's tree, with scripting off as for a crawler. html5ever's time is quadratic in the depth
//! of a page and in the attributes of a tag, so the page is fed in pieces and refused at a limit.

use std::cell::{Cell, RefCell};

use ego_tree::NodeId;
use html5ever::tokenizer::{
    BufferQueue, Tag as TagToken, TagKind, Token, TokenSink, TokenSinkResult, Tokenizer, TokenizerOpts,
};
use html5ever::tree_builder::{TreeBuilder, TreeBuilderOpts};
use html5ever::{Attribute, LocalName, QualName, TokenizerResult, local_name, ns};
use memchr::{memchr3, memmem};
use rustc_hash::FxHashMap;
use scraper::{ElementRef, Html, HtmlTreeSink, Node};

use super::scan::{self, RawTag, Scanner};
use crate::read::limits::{DEPTH, NESTING_STEPS, NODES, TAG_ATTRIBUTES};
use crate::read::listing::Unreadable;

/// The depth is measured once in this many tags.
const TAGS_PER_MEASURE: usize = 32;
/// Few pages are denser, so the tree seldom has to grow.
const BYTES_PER_NODE: usize = 40;
const FORMATTING: [&str; 14] =
    ["a", "b", "big", "code", "em", "font", "i", "nobr", "s", "small", "strike", "strong", "tt", "u"];

pub struct Tree<'a> {
    pub html: Html,
    /// Each `<meta>` as it was written.
    pub written: FxHashMap<NodeId, &'a str>,
    pub copies: FxHashMap<NodeId, CopyKind>,
}

impl Tree<'_> {
    /// An element as scraper writes it.
    pub fn serialized(&self, node: NodeId) -> String {
        self.html.tree.get(node).and_then(ElementRef::wrap).map(|element| element.html()).unwrap_or_default()
    }
}

/// Why the parser made a copy of a formatting element, such as `<a>`, `<b>` or `<font>`.
#[derive(Clone, Copy, PartialEq)]
pub enum CopyKind {
    /// The element was left open, and goes on in a later block.
    Reopened,
    /// The element ended inside a block that it held, so the block moved out and the copy has its content.
    Split,
}

#[derive(Clone, Copy, Debug, thiserror::Error)]
enum ParseLimit {
    #[error("elements nested more than {DEPTH} deep")]
    Depth,
    #[error("more than {NODES} elements and texts")]
    Nodes,
    #[error("too many tags for a page that is nested so deep")]
    NestingSteps,
    #[error("a tag with more than {TAG_ATTRIBUTES} attributes")]
    Attributes,
}

impl From<ParseLimit> for Unreadable {
    fn from(limit: ParseLimit) -> Self {
        Self::OverLimit(limit.to_string())
    }
}

/// Most tags and texts need no decoding, and go from the scanner straight to the tree builder. html5ever's tokenizer,
/// which is the slower half of the parser, reads all the rest.
pub fn parse(page: &str) -> Result<Tree<'_>, Unreadable> {
    let options = TokenizerOpts { discard_bom: false, ..Default::default() };
    let tokenizer = Tokenizer::new(LimitedBuilder::new(page.len()), options);
    let builder = &tokenizer.sink;
    let input = BufferQueue::default();
    let tokenize = |piece: &str| {
        builder.state.set(TokenizerState::Unknown);
        input.push_back(piece.into());
        while !matches!(tokenizer.feed(&input), TokenizerResult::Done) {}
    };
    let mut written = FxHashMap::default();
    // How much of the page the builder has had.
    let mut done = 0;
    // The tokenizer holds nothing back, and the scanner's next token starts at `done`.
    let mut in_step = false;
    for token in Scanner::new(page) {
        let (tag, kind) = match token {
            scan::Token::Start(tag) => (tag, TagKind::StartTag),
            scan::Token::End(tag) => (tag, TagKind::EndTag),
            scan::Token::Text(text) if in_step && !text.starts_with('<') && needs_no_decoding(text) => {
                let _ = builder.process_token(Token::CharacterTokens(text.into()), 0);
                done += text.len();
                continue;
            }
            scan::Token::Text(_) | scan::Token::Comment => {
                in_step = false;
                continue;
            }
        };
        if tag.attribute_count > TAG_ATTRIBUTES {
            return Err(ParseLimit::Attributes.into());
        }
        // The last tag may be cut off.
        if in_step
            && tag.end < page.len()
            && let Some(token) = plain_tag(&tag, kind)
        {
            let _ = builder.process_token(Token::TagToken(token), 0);
        } else {
            // The `>` goes alone, to see whether it ends a tag for the tokenizer too.
            let closer = page.floor_char_boundary(tag.end - 1);
            tokenize(&page[done..closer]);
            tokenize(&page[closer..tag.end]);
            in_step = builder.state.get() == TokenizerState::AfterTag && tag.content.is_empty();
        }
        builder.check_limits()?;
        done = tag.end;
        if tag.is("meta") {
            written.entry(builder.newest_node()).or_insert(tag.source);
        } else if builder.state.get() == TokenizerState::InRawText
            && tag.is_any(&["script", "style"])
            && memmem::find(tag.content.as_bytes(), b"<!--").is_none()
            && !tag.content.is_empty()
        {
            let _ = builder.process_token(Token::CharacterTokens(tag.content.into()), 0);
            done += tag.content.len();
        }
    }
    tokenize(&page[done..]);
    tokenizer.end();
    builder.check_limits()?;
    let LimitedBuilder { builder, copies, .. } = tokenizer.sink;
    Ok(Tree { html: builder.sink.0.into_inner(), written, copies: copies.into_inner() })
}

fn needs_no_decoding(source: &str) -> bool {
    memchr3(b'&', b'\r', 0, source.as_bytes()).is_none()
}

/// The token for a tag that the tokenizer would pass on as it is written.
fn plain_tag(tag: &RawTag, kind: TagKind) -> Option<TagToken> {
    if tag.may_start_raw_text || !needs_no_decoding(tag.source) {
        return None;
    }
    let lower_case = |name: &str| (!name.bytes().any(|byte| byte.is_ascii_uppercase())).then(|| LocalName::from(name));
    let mut attrs: Vec<Attribute> = Vec::with_capacity(tag.attribute_count);
    for attribute in tag.attributes() {
        let name = QualName::new(None, ns!(), lower_case(attribute.name)?);
        if attrs.iter().any(|earlier| earlier.name == name) {
            return None;
        }
        attrs.push(Attribute { name, value: attribute.value.into() });
    }
    let name = lower_case(tag.name)?;
    Some(TagToken { kind, name, self_closing: tag.self_closing, attrs, had_duplicate_attributes: false })
}

/// What the last token shows of the tokenizer.
#[derive(Clone, Copy, PartialEq)]
enum TokenizerState {
    Unknown,
    AfterTag,
    InRawText,
}

/// Passes tokens to html5ever's tree builder until a limit is exceeded. One piece of a page can make millions of
/// copies, so the limits are checked at each token.
struct LimitedBuilder {
    builder: TreeBuilder<NodeId, HtmlTreeSink>,
    copies: RefCell<FxHashMap<NodeId, CopyKind>>,
    tags: Cell<usize>,
    deepest: Cell<usize>,
    exceeded: Cell<Option<ParseLimit>>,
    in_noscript: Cell<bool>,
    state: Cell<TokenizerState>,
}

impl LimitedBuilder {
    fn new(page_bytes: usize) -> Self {
        let mut html = Html::new_document();
        html.tree = ego_tree::Tree::with_capacity(Node::Document, NODES.min(page_bytes / BYTES_PER_NODE));
        let options = TreeBuilderOpts { scripting_enabled: false, ..Default::default() };
        Self {
            builder: TreeBuilder::new(HtmlTreeSink::new(html), options),
            copies: RefCell::default(),
            tags: Cell::new(0),
            deepest: Cell::new(0),
            exceeded: Cell::new(None),
            in_noscript: Cell::new(false),
            state: Cell::new(TokenizerState::Unknown),
        }
    }

    fn check_limits(&self) -> Result<(), ParseLimit> {
        self.exceeded.get().map_or(Ok(()), Err)
    }

    fn node_count(&self) -> usize {
        self.builder.sink.0.borrow().tree.nodes().len()
    }

    fn newest_node(&self) -> NodeId {
        let tree = &self.builder.sink.0.borrow().tree;
        tree.nodes().next_back().unwrap_or(tree.root()).id()
    }

    fn process_tag(&self, tag: TagToken, line: u64) -> TokenSinkResult<NodeId> {
        self.tags.update(|tags| tags + 1);
        if self.tags.get().is_multiple_of(TAGS_PER_MEASURE) {
            self.check_depth();
        }
        let is_start = tag.kind == TagKind::StartTag;
        if tag.name == local_name!("noscript") {
            self.in_noscript.set(is_start);
            if !is_start {
                self.close_inside_noscript(line);
            }
        }
        // Browsers do not look into <noscript>, so its author never saw `<iframe />` swallow the page.
        if is_start && tag.self_closing && tag.name == local_name!("iframe") && self.in_noscript.get() {
            let _ = self.builder.process_token(Token::TagToken(tag), line);
            return self.builder.process_token(end_tag(local_name!("iframe")), line);
        }
        self.builder.process_token(Token::TagToken(tag), line)
    }

    /// For a browser that runs scripts, nothing that was opened in a `<noscript>` stays open after it.
    fn close_inside_noscript(&self, line: u64) {
        // The tree builder does not show its open elements, but a comment lands in the innermost.
        let _ = self.builder.process_token(Token::CommentToken("".into()), line);
        let open: Vec<LocalName> = {
            let tree = &self.builder.sink.0.borrow().tree;
            let ancestors = tree.nodes().next_back().into_iter().flat_map(|comment| comment.ancestors());
            ancestors.filter_map(|node| Some(node.value().as_element()?.name.local.clone())).collect()
        };
        let inside = open.iter().position(|name| *name == local_name!("noscript")).unwrap_or(0);
        for name in open.into_iter().take(inside) {
            let _ = self.builder.process_token(end_tag(name), line);
        }
    }

    fn check_depth(&self) {
        let tree = &self.builder.sink.0.borrow().tree;
        let depth = tree.nodes().next_back().map_or(0, |newest| newest.ancestors().count());
        self.deepest.update(|deepest| deepest.max(depth));
        if depth > DEPTH {
            self.exceeded.set(Some(ParseLimit::Depth));
        } else if self.tags.get() * self.deepest.get() > NESTING_STEPS {
            self.exceeded.set(Some(ParseLimit::NestingSteps));
        }
    }

    /// A start tag's own element is the newest node. Any other new formatting element is a copy.
    fn note_copies(&self, new_nodes: usize, is_start_tag: bool, kind: CopyKind) {
        let tree = &self.builder.sink.0.borrow().tree;
        for node in tree.nodes().rev().take(new_nodes).skip(is_start_tag.into()) {
            if node.value().as_element().is_some_and(|element| FORMATTING.contains(&element.name())) {
                self.copies.borrow_mut().insert(node.id(), kind);
            }
        }
    }
}

fn end_tag(name: LocalName) -> Token {
    let kind = TagKind::EndTag;
    Token::TagToken(TagToken { kind, name, self_closing: false, attrs: Vec::new(), had_duplicate_attributes: false })
}

impl TokenSink for LimitedBuilder {
    type Handle = NodeId;

    fn process_token(&self, token: Token, line: u64) -> TokenSinkResult<NodeId> {
        if self.exceeded.get().is_some() {
            return TokenSinkResult::Continue;
        }
        let nodes_before = self.node_count();
        let is_tag = matches!(token, Token::TagToken(_));
        let mut is_start_tag = false;
        let mut kind = CopyKind::Reopened;
        let result = if let Token::TagToken(tag) = token {
            is_start_tag = tag.kind == TagKind::StartTag;
            if !is_start_tag || tag.name == local_name!("a") {
                kind = CopyKind::Split;
            }
            self.process_tag(tag, line)
        } else {
            self.builder.process_token(token, line)
        };
        self.state.set(match result {
            TokenSinkResult::RawData(_) => TokenizerState::InRawText,
            TokenSinkResult::Plaintext => TokenizerState::Unknown,
            _ if is_tag => TokenizerState::AfterTag,
            _ => TokenizerState::Unknown,
        });
        let nodes = self.node_count();
        self.note_copies(nodes - nodes_before, is_start_tag, kind);
        if nodes > NODES {
            self.exceeded.set(Some(ParseLimit::Nodes));
        }
        result
    }

    fn end(&self) {
        self.builder.end();
    }

    fn adjusted_current_node_present_but_not_in_html_namespace(&self) -> bool {
        self.builder.adjusted_current_node_present_but_not_in_html_namespace()
    }
}
