//! Finds the tags and comments in a page's source, without building a tree.

use memchr::{memchr, memchr_iter};

use crate::read::line::starts_with_ignoring_case;

/// The elements whose content is text up to their end tag, whatever it looks like.
const RAW_TEXT: [&str; 8] = ["script", "style", "title", "textarea", "iframe", "xmp", "noembed", "noframes"];
/// The elements after which only a tree builder can tell what is markup.
const NEED_A_TREE: [&str; 4] = ["math", "foreignobject", "frameset", "plaintext"];

pub enum Token<'a> {
    /// A doctype counts as text.
    Text(&'a str),
    Comment,
    Start(RawTag<'a>),
    End(RawTag<'a>),
}

pub struct RawTag<'a> {
    /// From `<` to `>`.
    pub source: &'a str,
    /// Where `source` ends in the page.
    pub end: usize,
    pub name: &'a str,
    pub attribute_count: usize,
    /// The content of a script, a style or another raw text element.
    pub content: &'a str,
    pub self_closing: bool,
    /// The tag's name can put the tokenizer into another state.
    pub may_start_raw_text: bool,
    attributes: &'a str,
}

impl<'a> RawTag<'a> {
    pub fn is(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }

    pub fn is_any(&self, names: &[&str]) -> bool {
        names.iter().any(|name| self.is(name))
    }

    pub fn attributes(&self) -> impl Iterator<Item = RawAttribute<'a>> {
        let mut rest = self.attributes;
        std::iter::from_fn(move || next_attribute(&mut rest))
    }
}

pub struct RawAttribute<'a> {
    pub name: &'a str,
    /// Still escaped.
    pub value: &'a str,
}

pub struct Scanner<'a> {
    page: &'a str,
    at: usize,
    open_svgs: usize,
    /// Markup was met that the parser may divide differently.
    pub is_unsure: bool,
}

impl<'a> Iterator for Scanner<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        let rest = &self.page[self.at..];
        let text_length = match rest.as_bytes() {
            [] => return None,
            [b'<', b'a'..=b'z' | b'A'..=b'Z', ..] => return Some(Token::Start(self.start_tag())),
            [b'<', b'/', b'a'..=b'z' | b'A'..=b'Z', ..] => return Some(Token::End(self.end_tag())),
            [b'<', b'!', b'-', b'-', ..] => {
                self.at += comment_length(rest);
                return Some(Token::Comment);
            }
            [b'<', b'!' | b'?' | b'/', after @ ..] => {
                // Only in SVG does a CDATA section run past the first `>`.
                self.is_unsure |= self.open_svgs > 0;
                memchr(b'>', after).map_or(rest.len(), |at| at + 3)
            }
            [_, after @ ..] => memchr(b'<', after).map_or(rest.len(), |at| at + 1),
        };
        self.at += text_length;
        Some(Token::Text(&rest[..text_length]))
    }
}

impl<'a> Scanner<'a> {
    pub fn new(page: &'a str) -> Self {
        Self { page, at: 0, open_svgs: 0, is_unsure: false }
    }

    fn start_tag(&mut self) -> RawTag<'a> {
        let mut tag = self.tag("<");
        if tag.is("svg") && !tag.self_closing {
            self.open_svgs += 1;
        }
        // Whether `<iframe />` is empty depends on a `<noscript>` around it.
        self.is_unsure |= tag.is_any(&NEED_A_TREE) || (tag.is("iframe") && tag.self_closing);
        let in_svg = self.open_svgs > 0;
        let is_raw_text = tag.is_any(&RAW_TEXT);
        tag.may_start_raw_text = is_raw_text || tag.is("plaintext");
        if is_raw_text && !(tag.self_closing && (in_svg || tag.is("iframe"))) {
            tag.content = raw_text(&self.page[self.at..], tag.name);
            self.at += tag.content.len();
            // In SVG these elements hold markup. In a script, `<!-- <script>` hides the next end tag.
            let opens_script = |rest: &str| rest.split('<').any(|part| starts_with_ignoring_case(part, "script"));
            let comment = memchr::memmem::find(tag.content.as_bytes(), b"<!--");
            self.is_unsure |= in_svg && tag.content.contains('<');
            self.is_unsure |= comment.is_some_and(|at| opens_script(&tag.content[at..]));
        }
        tag
    }

    fn end_tag(&mut self) -> RawTag<'a> {
        let tag = self.tag("</");
        if tag.is("svg") {
            self.open_svgs = self.open_svgs.saturating_sub(1);
        }
        tag
    }

    fn tag(&mut self, opener: &str) -> RawTag<'a> {
        let start = self.at;
        let mut rest = &self.page[start + opener.len()..];
        let name = take_until(&mut rest, ends_name);
        let attributes = rest;
        let attribute_count = std::iter::from_fn(|| next_attribute(&mut rest)).count();
        let closer = take_until(&mut rest, |byte| byte == b'>');
        self.at = self.page.len() - rest.len().saturating_sub(1);
        let source = &self.page[start..self.at];
        RawTag {
            source,
            end: self.at,
            name,
            attribute_count,
            attributes,
            content: "",
            may_start_raw_text: false,
            self_closing: closer.ends_with('/'),
        }
    }
}

fn ends_name(byte: u8) -> bool {
    byte.is_ascii_whitespace() || matches!(byte, b'/' | b'>')
}

fn take_until<'a>(text: &mut &'a str, is_end: impl Fn(u8) -> bool) -> &'a str {
    let (taken, rest) = text.split_at(text.bytes().position(is_end).unwrap_or(text.len()));
    *text = rest;
    taken
}

/// Leaves `tag` as it is when only the tag's closer remains.
fn next_attribute<'a>(tag: &mut &'a str) -> Option<RawAttribute<'a>> {
    let mut rest = *tag;
    take_until(&mut rest, |byte| !byte.is_ascii_whitespace() && byte != b'/');
    if rest.is_empty() || rest.starts_with('>') {
        return None;
    }
    // An `=` that comes first is part of the name.
    let name_length = rest.bytes().skip(1).position(|byte| ends_name(byte) || byte == b'=');
    let (name, mut rest) = rest.split_at(name_length.map_or(rest.len(), |length| length + 1));
    let mut value = "";
    if let Some(after) = rest.trim_ascii_start().strip_prefix('=') {
        rest = after.trim_ascii_start();
        if let [quote @ (b'"' | b'\''), inside @ ..] = rest.as_bytes() {
            value = &rest[1..1 + memchr(*quote, inside).unwrap_or(inside.len())];
            rest = rest.get(value.len() + 2..).unwrap_or_default();
        } else {
            value = take_until(&mut rest, |byte| byte.is_ascii_whitespace() || byte == b'>');
        }
    }
    *tag = rest;
    Some(RawAttribute { name, value })
}

/// `text` starts with `<!--`.
fn comment_length(text: &str) -> usize {
    let closes = |at: &usize| text[..*at].ends_with("--") || text[4..*at].ends_with("--!");
    memchr_iter(b'>', text.as_bytes()).find(closes).map_or(text.len(), |at| at + 1)
}

/// What stands before the end tag with this name.
fn raw_text<'a>(text: &'a str, name: &str) -> &'a str {
    let is_end_tag = |at: &usize| {
        text[at + 1..].strip_prefix('/').is_some_and(|rest| {
            starts_with_ignoring_case(rest, name) && rest.as_bytes().get(name.len()).copied().is_some_and(ends_name)
        })
    };
    &text[..memchr_iter(b'<', text.as_bytes()).find(is_end_tag).unwrap_or(text.len())]
}
