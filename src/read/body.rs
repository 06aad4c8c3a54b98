//! An answer's bytes, unpacked and decoded, and what kind of document they are.

use std::borrow::Cow;
use std::io::Read;

use encoding_rs::{EUC_KR, Encoding, ISO_2022_JP, SHIFT_JIS, WINDOWS_1252};

use super::listing::Unreadable;
use super::xml::{self, sitemap};
use super::{Document, limits, line};
use crate::gzip::{self, is_gzip};
use crate::text::{self, Decoded};

/// Browsers look at 1,024 bytes, but start again when they meet a later declaration.
const DECLARED_WITHIN: usize = 16 << 10;

pub struct Body<'a> {
    pub text: Cow<'a, str>,
    pub encoding: &'static Encoding,
    pub content: BodyKind,
    /// The size when unpacked.
    pub bytes: usize,
    /// False when the gzip data was damaged.
    pub whole: bool,
}

impl<'a> Body<'a> {
    pub fn of(document: Document<'a>) -> Result<Self, Unreadable> {
        let (plain, whole) = unpacked(document.body)?;
        let (text, encoding) = match &plain {
            Cow::Borrowed(plain) => decode(plain, document),
            Cow::Owned(plain) => {
                let (text, encoding) = decode(plain, document);
                (text.into_owned().into(), encoding)
            }
        };
        Ok(Self { content: BodyKind::of(&text), text, encoding, bytes: plain.len(), whole })
    }
}

/// The body without its gzip wrapping, and whether all of it could be unpacked. Servers that
/// compress a `.gz` file again wrap it twice.
pub fn unpacked(body: &[u8]) -> Result<(Cow<'_, [u8]>, bool), Unreadable> {
    let (mut body, mut whole) = (Cow::Borrowed(body), true);
    for _ in 0..2 {
        if is_gzip(&body) {
            let mut plain = Vec::new();
            let most = limits::UNPACKED_BYTES as u64 + 1;
            whole &= gzip::Decoder::new(&*body).take(most).read_to_end(&mut plain).is_ok();
            body = plain.into();
        }
        if body.len() > limits::UNPACKED_BYTES {
            return Err(Unreadable::OverLimit(format!("more than {} MiB unpacked", limits::UNPACKED_BYTES >> 20)));
        }
    }
    Ok((body, whole))
}

fn decode<'a>(bytes: &'a [u8], document: Document) -> (Cow<'a, str>, &'static Encoding) {
    let sent = document.content_type.and_then(|value| label_after(value.as_bytes(), b"charset"));
    // Servers add ISO-8859-1 by default, whatever the file says.
    let inside = std::iter::once_with(|| declared_inside(bytes)).flatten();
    let declared = sent.filter(|sent| *sent != WINDOWS_1252).into_iter().chain(inside).chain(sent);
    let country = document.url.domain().and_then(|host| host.rsplit('.').next());
    let country = country.filter(|name| name.len() == 2 && name.bytes().all(|byte| byte.is_ascii_lowercase()));
    let country = country.or((document.zone == chrono_tz::Asia::Seoul).then_some("kr"));
    let Decoded { text, encoding, .. } = text::decode(bytes, declared, country);
    (text, encoding)
}

/// The XML declaration's encoding, or the first `<meta>` that names one.
fn declared_inside(body: &[u8]) -> Option<&'static Encoding> {
    let head = body[..body.len().min(DECLARED_WITHIN)].to_ascii_lowercase();
    head.split(|byte| *byte == b'<').find_map(|tag| {
        let tag = tag.split(|byte| *byte == b'>').next()?;
        match tag {
            [b'?', b'x', b'm', b'l', ..] => label_after(tag, b"encoding"),
            [b'm', b'e', b't', b'a', ..] => label_after(tag, b"charset"),
            _ => None,
        }
    })
}

fn label_after(text: &[u8], name: &[u8]) -> Option<&'static Encoding> {
    let text = text.to_ascii_lowercase();
    let rest = &text[memchr::memmem::find(&text, name)? + name.len()..];
    let label =
        rest.split(|byte| !byte.is_ascii_alphanumeric() && !b"-_".contains(byte)).find(|word| !word.is_empty())?;
    let encoding = match label {
        b"cp949" | b"ms949" | b"euckr" | b"euc_kr" | b"uhc" | b"x-windows-949" | b"cp-949" | b"ks_c_5601" => EUC_KR,
        b"cp932" => SHIFT_JIS,
        _ => Encoding::for_label_no_replacement(label)?,
    };
    // Real UTF-16 was recognised by its bytes.
    (encoding.is_ascii_compatible() || encoding == ISO_2022_JP).then_some(encoding)
}

/// What a text is, by its first tags: content types and file names are too often wrong.
#[derive(Clone, Copy)]
pub enum BodyKind {
    Page,
    XmlFeed,
    JsonFeed,
    XmlSitemap,
    TextSitemap,
    Empty,
    Other,
}

impl BodyKind {
    fn of(text: &str) -> Self {
        let text = text.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}' || c == '\0');
        if text.is_empty() {
            return Self::Empty;
        } else if text.starts_with('{') {
            return Self::JsonFeed;
        } else if sitemap::is_text(text) {
            return Self::TextSitemap;
        } else if line::head(text, 2048).chars().filter(|c| c.is_control() && !c.is_whitespace()).count() > 100 {
            return Self::Other;
        }
        // A script's warnings, in HTML, may stand before the root element.
        let mut tags = xml::Tags::new(text);
        let mut found = Self::Other;
        for tag in std::iter::from_fn(|| tags.next()).take(200) {
            match tag.local_name().to_ascii_lowercase().as_str() {
                "rss" | "feed" | "rdf" => return Self::XmlFeed,
                "urlset" | "sitemapindex" => return Self::XmlSitemap,
                "html" | "head" | "body" => return Self::Page,
                "a" | "div" | "p" | "h1" | "h2" | "title" | "meta" | "script" | "table" | "ul" | "span" | "br" => {
                    found = Self::Page;
                }
                _ => {}
            }
        }
        found
    }
}
