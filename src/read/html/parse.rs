//! Parses a page into scraper's tree, with scripting off as for a crawler. html5ever's time is quadratic in the depth
//! of a page and in the attributes of a tag, so the page is fed in pieces and refused at a limit.

use std::cell::{Cell, RefCell};

use ego_tree::NodeId;
use html5ever::tokenizer::{BufferQueue, Tag as TagToken, TagKind, Token, TokenSink, TokenSinkResult, Tokenizer};
use html5ever::tree_builder::{TreeBuilder, TreeBuilderOpts};
use html5ever::{LocalName, TokenizerResult, local_name};
use rustc_hash::FxHashMap;
use scraper::{ElementRef, Html, HtmlTreeSink};

use super::scan::{self, Scanner};
use crate::read::limits::{DEPTH, NESTING_STEPS, NODES, TAG_ATTRIBUTES};
use crate::read::listing::Unreadable;

const PIECE_BYTES: usize = 16 << 10;
/// The depth is measured once in this many tags.
const TAGS_PER_MEASURE: usize = 32;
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
enum Limit {
    #[error("elements nested more than {DEPTH} deep")]
    Depth,
    #[error("more than {NODES} elements and texts")]
    Nodes,
    #[error("too many tags for a page that is nested so deep")]
    NestingSteps,
    #[error("a tag with more than {TAG_ATTRIBUTES} attributes")]
    Attributes,
}

impl From<Limit> for Unreadable {
    fn from(limit: Limit) -> Self {
        Self::OverLimit(limit.to_string())
    }
}

pub fn parse(page: &str) -> Result<Tree<'_>, Unreadable> {
    let tokenizer = Tokenizer::new(LimitedBuilder::new(), Default::default());
    let builder = &tokenizer.sink;
    let input = BufferQueue::default();
    let feed = |piece: &str| {
        builder.in_raw_text.set(false);
        input.push_back(piece.into());
        while !matches!(tokenizer.feed(&input), TokenizerResult::Done) {}
        builder.exceeded.get().map_or(Ok(()), Err)
    };
    let mut written = FxHashMap::default();
    let mut fed = 0;
    for token in Scanner::new(page) {
        let (scan::Token::Start(tag) | scan::Token::End(tag)) = token else { continue };
        if tag.attribute_count > TAG_ATTRIBUTES {
            return Err(Limit::Attributes.into());
        }
        let is_code = !tag.content.is_empty() && tag.is_any(&["script", "style"]);
        if !is_code && !tag.is("meta") && tag.end - fed < PIECE_BYTES {
            continue;
        }
        feed(&page[fed..tag.end])?;
        fed = tag.end;
        if tag.is("meta") {
            written.entry(builder.newest_node()).or_insert(tag.source);
        } else if is_code && builder.in_raw_text.get() && !tag.content.contains("<!--") {
            // Code is half of a page, and the tokenizer would only look for its end again.
            let _ = builder.process_token(Token::CharacterTokens(tag.content.into()), 0);
            fed += tag.content.len();
        }
    }
    feed(&page[fed..])?;
    tokenizer.end();
    let LimitedBuilder { builder, copies, .. } = tokenizer.sink;
    Ok(Tree { html: builder.sink.0.into_inner(), written, copies: copies.into_inner() })
}

/// Passes tokens to html5ever's tree builder until a limit is exceeded. One piece of a page can make millions of
/// copies, so the limits are checked at each token.
struct LimitedBuilder {
    builder: TreeBuilder<NodeId, HtmlTreeSink>,
    copies: RefCell<FxHashMap<NodeId, CopyKind>>,
    tags: Cell<usize>,
    deepest: Cell<usize>,
    exceeded: Cell<Option<Limit>>,
    in_noscript: Cell<bool>,
    /// The last token opened a raw text element.
    in_raw_text: Cell<bool>,
}

impl LimitedBuilder {
    fn new() -> Self {
        let options = TreeBuilderOpts { scripting_enabled: false, ..Default::default() };
        Self {
            builder: TreeBuilder::new(HtmlTreeSink::new(Html::new_document()), options),
            copies: RefCell::default(),
            tags: Cell::new(0),
            deepest: Cell::new(0),
            exceeded: Cell::new(None),
            in_noscript: Cell::new(false),
            in_raw_text: Cell::new(false),
        }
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
            self.exceeded.set(Some(Limit::Depth));
        } else if self.tags.get() * self.deepest.get() > NESTING_STEPS {
            self.exceeded.set(Some(Limit::NestingSteps));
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
        self.in_raw_text.set(matches!(result, TokenSinkResult::RawData(_)));
        let nodes = self.node_count();
        self.note_copies(nodes - nodes_before, is_start_tag, kind);
        if nodes > NODES {
            self.exceeded.set(Some(Limit::Nodes));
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
