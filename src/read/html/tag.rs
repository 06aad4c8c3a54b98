//! The elements that pages are asked about, and how the HTML standard treats each name.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[rustfmt::skip]
pub enum Tag {
    A, Article, Aside, Base, Body, Button, Caption, Cell, Columns, Definition, Dialog, Div, Footer, Form, Frame, Head,
    Header, Heading(u8), Html, Image, Input, Item, Link, List, Main, Media, Meta, Nav, Noscript, Option, Paragraph, Row,
    Rows, Script, Section, Select, Strong, Style, Table, Template, Textarea, Time, Title, Other,
}

/// A set of the constants below.
pub type Traits = u16;

/// The standard's "special" category: a stray end tag does not reach past it.
pub const SPECIAL: Traits = 1;
pub const VOID: Traits = 1 << 1;
pub const CLOSES_P: Traits = 1 << 2;
/// No end tag reaches past it, but for those of tables.
pub const SCOPE: Traits = 1 << 3;
/// `</li>` does not reach past it.
pub const LIST_SCOPE: Traits = 1 << 4;
pub const FORMATTING: Traits = 1 << 5;
/// It ends any SVG or MathML that was left open.
pub const LEAVES_SVG: Traits = 1 << 6;
/// It does not end the `<head>`.
pub const IN_HEAD: Traits = 1 << 7;
/// It stands within a word, where other tags part words.
pub const IN_WORD: Traits = 1 << 8;
/// It is SVG or MathML. With `SCOPE`, it holds HTML again.
pub const FOREIGN: Traits = 1 << 9;

const BLOCK: Traits = SPECIAL | CLOSES_P;
const INLINE: Traits = FORMATTING | LEAVES_SVG;

pub fn html(name: &[u8]) -> (Tag, Traits) {
    match name {
        b"a" => (Tag::A, FORMATTING),
        b"address" | b"details" | b"dir" | b"fieldset" | b"figcaption" | b"figure" | b"hgroup" | b"plaintext"
        | b"search" | b"summary" | b"xmp" => (Tag::Other, BLOCK),
        b"applet" | b"marquee" => (Tag::Other, SPECIAL | SCOPE),
        b"area" | b"keygen" | b"param" | b"source" | b"track" => (Tag::Other, VOID),
        b"article" => (Tag::Article, BLOCK),
        b"aside" => (Tag::Aside, BLOCK),
        b"audio" | b"canvas" | b"video" => (Tag::Media, 0),
        b"b" => (Tag::Strong, INLINE | IN_WORD),
        b"base" => (Tag::Base, VOID | IN_HEAD),
        b"basefont" | b"bgsound" => (Tag::Other, VOID | IN_HEAD),
        b"big" | b"code" | b"nobr" | b"s" | b"small" | b"strike" | b"tt" => (Tag::Other, INLINE),
        b"blockquote" | b"center" | b"listing" | b"menu" | b"pre" => (Tag::Other, BLOCK | LEAVES_SVG),
        b"body" => (Tag::Body, SPECIAL | LEAVES_SVG),
        b"br" => (Tag::Other, VOID | LEAVES_SVG),
        b"button" => (Tag::Button, SPECIAL),
        b"caption" => (Tag::Caption, SPECIAL | SCOPE),
        b"col" | b"colgroup" => (Tag::Columns, VOID),
        b"dd" | b"dt" => (Tag::Definition, BLOCK | LEAVES_SVG),
        b"dialog" => (Tag::Dialog, CLOSES_P),
        b"div" => (Tag::Div, BLOCK | LEAVES_SVG),
        b"dl" => (Tag::List, BLOCK | LEAVES_SVG),
        b"em" | b"i" | b"u" => (Tag::Other, INLINE | IN_WORD),
        b"embed" => (Tag::Media, VOID | LEAVES_SVG),
        b"font" => (Tag::Other, FORMATTING | IN_WORD),
        b"footer" => (Tag::Footer, BLOCK),
        b"form" => (Tag::Form, BLOCK),
        b"frame" => (Tag::Frame, VOID),
        [b'h', rank @ b'1'..=b'6'] => (Tag::Heading(rank - b'0'), BLOCK | LEAVES_SVG),
        b"head" => (Tag::Head, SPECIAL | LEAVES_SVG),
        b"header" => (Tag::Header, BLOCK),
        b"hr" => (Tag::Other, VOID | CLOSES_P | LEAVES_SVG),
        b"html" => (Tag::Html, SPECIAL | SCOPE),
        b"iframe" => (Tag::Media, SPECIAL),
        b"image" => (Tag::Image, VOID),
        b"img" => (Tag::Image, VOID | LEAVES_SVG),
        b"input" => (Tag::Input, VOID),
        b"legend" => (Tag::Strong, 0),
        b"li" => (Tag::Item, BLOCK | LEAVES_SVG),
        b"link" => (Tag::Link, VOID | IN_HEAD),
        b"main" => (Tag::Main, BLOCK),
        b"mark" => (Tag::Other, IN_WORD),
        b"meta" => (Tag::Meta, VOID | IN_HEAD | LEAVES_SVG),
        b"nav" => (Tag::Nav, BLOCK),
        b"noscript" => (Tag::Noscript, SPECIAL | IN_HEAD),
        b"object" => (Tag::Media, SPECIAL | SCOPE),
        b"ol" | b"ul" => (Tag::List, BLOCK | LIST_SCOPE | LEAVES_SVG),
        b"option" => (Tag::Option, 0),
        b"p" => (Tag::Paragraph, BLOCK | LEAVES_SVG),
        b"ruby" | b"span" | b"var" => (Tag::Other, LEAVES_SVG),
        b"script" => (Tag::Script, SPECIAL | IN_HEAD),
        b"section" => (Tag::Section, BLOCK),
        b"select" => (Tag::Select, SPECIAL | SCOPE),
        b"strong" => (Tag::Strong, INLINE),
        b"style" => (Tag::Style, SPECIAL | IN_HEAD),
        b"sub" | b"sup" => (Tag::Other, LEAVES_SVG | IN_WORD),
        b"svg" | b"math" => (Tag::Other, FOREIGN),
        b"table" => (Tag::Table, BLOCK | SCOPE | LEAVES_SVG),
        b"tbody" | b"tfoot" | b"thead" => (Tag::Rows, SPECIAL),
        b"td" | b"th" => (Tag::Cell, SPECIAL | SCOPE),
        b"template" => (Tag::Template, SPECIAL | SCOPE | IN_HEAD),
        b"textarea" => (Tag::Textarea, SPECIAL),
        b"time" => (Tag::Time, 0),
        b"title" => (Tag::Title, SPECIAL | IN_HEAD),
        b"tr" => (Tag::Row, SPECIAL),
        b"wbr" => (Tag::Other, VOID | IN_WORD),
        _ => (Tag::Other, 0),
    }
}

/// Inside SVG and MathML, `<title>`, `<style>` and `<script>` are elements like any other.
pub fn foreign(name: &[u8]) -> (Tag, Traits) {
    match name {
        b"a" => (Tag::A, FOREIGN),
        b"foreignobject" | b"desc" | b"title" | b"mi" | b"mo" | b"mn" | b"ms" | b"mtext" => {
            (Tag::Other, FOREIGN | SPECIAL | SCOPE)
        }
        _ => (Tag::Other, FOREIGN),
    }
}

impl Tag {
    /// Whether it may hold only the parts of a table.
    pub(super) fn is_table_frame(self) -> bool {
        matches!(self, Self::Table | Self::Rows | Self::Row)
    }

    pub(super) fn is_table_part(self) -> bool {
        matches!(self, Self::Caption | Self::Columns | Self::Rows | Self::Row | Self::Cell)
    }
}
