//! Bytes to facts. No I/O and no clock.

pub mod access;
mod address;
mod article;
mod charset;
pub mod date;
mod feed;
mod gist;
pub mod limits;
pub mod log;
mod markup;
pub mod navigation;
mod notice;
mod outline;
mod page;
mod parsed;
mod scan;
mod sitemap;
mod tags;
#[cfg(test)]
mod tests;
mod xml;

use std::borrow::Cow;
use std::io::Read;

use chrono_tz::Tz;
use regex::Regex;
use rustc_hash::FxHashSet;
use url::Url;

use crate::model::Channel;
use crate::model::listing::{Format, Listing, Shapes, Unreadable};
use crate::model::response::Response;
use outline::Outline;

pub use article::article_page;
pub use gist::gist;
pub use page::form::likeness;
pub use page::{Decision, check_selector, learn_shapes};
pub use parsed::Parsed;

/// An answer to be read.
#[derive(Clone, Copy)]
pub struct Document<'a> {
    /// The final URL, after redirects.
    pub url: &'a Url,
    pub content_type: Option<&'a str>,
    pub body: &'a [u8],
    /// For times that are written without a zone.
    pub zone: Tz,
}

impl<'a> Document<'a> {
    pub fn of(response: &'a Response, zone: Tz) -> Self {
        Self { url: &response.url, content_type: response.header("content-type"), body: &response.body, zone }
    }
}

/// What is known about a site's article links beforehand.
#[derive(Clone, Copy, Default)]
pub struct Hints<'a> {
    /// The channel that the source is configured in. With it, an answer that cannot serve that
    /// channel (a category with no article links, a web page for a feed) is unreadable.
    pub channel: Option<Channel>,
    pub selector: Option<&'a str>,
    pub article_pattern: Option<&'a Regex>,
    pub shapes: Option<&'a Shapes>,
}

/// Reads a page, feed or sitemap, whichever the content is.
pub fn listing(document: Document, hints: Hints) -> Result<Listing, Unreadable> {
    let mut listing = read(document, hints, None)?;
    if listing.format != Format::Page {
        let mut seen = FxHashSet::with_capacity_and_hasher(listing.links.len(), Default::default());
        listing.links.retain(|link| seen.insert(link.key));
    }
    Ok(listing)
}

/// As `listing`, but with every entry of a feed or sitemap, and for a page what was decided about each link.
pub fn inspect(document: Document, hints: Hints) -> Result<(Listing, Vec<Decision>), Unreadable> {
    let mut decisions = Vec::new();
    Ok((read(document, hints, Some(&mut decisions))?, decisions))
}

fn read(document: Document, hints: Hints, decisions: Option<&mut Vec<Decision>>) -> Result<Listing, Unreadable> {
    let (body, whole) = unpacked(document.body)?;
    let (text, encoding) = charset::decode(Document { body: &body, ..document });
    let mut listing = match Content::of(&text)? {
        Content::XmlFeed => feed::read_xml(&text, document)?,
        Content::JsonFeed => feed::read_json(&text, document)?,
        Content::XmlSitemap => sitemap::read_xml(&text, document)?,
        Content::TextSitemap => sitemap::read_text(&text, document)?,
        Content::Page if matches!(hints.channel, Some(Channel::Feed | Channel::Sitemap)) => {
            return Err(notice::in_place_of_list(&Outline::of(&text)?, document.url).unwrap_or(Unreadable::WebPage));
        }
        Content::Page => page::read(&text, document.url, encoding, hints, decisions)?,
        Content::Other => {
            let unknown = || Unreadable::Malformed("it is not a web page, a feed or a sitemap".into());
            return Err(notice::in_plain_text(&text).unwrap_or_else(unknown));
        }
    };
    if !whole {
        listing.warnings.push("the gzip data is damaged or cut off; what came before the damage was read".into());
    }
    Ok(listing)
}

/// The body without its gzip wrapping, and whether all of it could be unpacked. Servers that
/// compress a `.gz` file again wrap it twice.
fn unpacked(body: &[u8]) -> Result<(Cow<'_, [u8]>, bool), Unreadable> {
    let (mut body, mut whole) = (Cow::Borrowed(body), true);
    for _ in 0..2 {
        if body.starts_with(&[0x1f, 0x8b]) {
            let mut plain = Vec::new();
            let most = limits::UNPACKED_BYTES as u64 + 1;
            whole &= flate2::bufread::MultiGzDecoder::new(&*body).take(most).read_to_end(&mut plain).is_ok();
            body = plain.into();
        }
        if body.len() > limits::UNPACKED_BYTES {
            return Err(Unreadable::OverLimit(format!("more than {} MiB unpacked", limits::UNPACKED_BYTES >> 20)));
        }
    }
    Ok((body, whole))
}

/// What a text is, by its first tags: content types and file names are too often wrong.
enum Content {
    Page,
    XmlFeed,
    JsonFeed,
    XmlSitemap,
    TextSitemap,
    Other,
}

impl Content {
    fn of(text: &str) -> Result<Self, Unreadable> {
        let text = text.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}' || c == '\0');
        if text.is_empty() {
            return Err(Unreadable::Malformed("it is empty".into()));
        } else if text.starts_with('{') {
            return Ok(Self::JsonFeed);
        } else if sitemap::is_text(text) {
            return Ok(Self::TextSitemap);
        } else if markup::head(text, 2048).chars().filter(|c| c.is_control() && !c.is_whitespace()).count() > 100 {
            return Ok(Self::Other);
        }
        // A script's warnings, in HTML, may stand before the root element.
        let mut tags = xml::Tags::new(text);
        let mut found = Self::Other;
        for tag in std::iter::from_fn(|| tags.next()).take(200) {
            match tag.local_name().to_ascii_lowercase().as_str() {
                "rss" | "feed" | "rdf" => return Ok(Self::XmlFeed),
                "urlset" | "sitemapindex" => return Ok(Self::XmlSitemap),
                "html" | "head" | "body" => return Ok(Self::Page),
                "a" | "div" | "p" | "h1" | "h2" | "title" | "meta" | "script" | "table" | "ul" | "span" | "br" => {
                    found = Self::Page;
                }
                _ => {}
            }
        }
        Ok(found)
    }
}

/// The document as text: unpacked if it is gzip, and decoded once. Empty if it is over the size limit.
pub fn text<'a>(document: Document<'a>) -> Cow<'a, str> {
    match unpacked(document.body) {
        Ok((Cow::Borrowed(_), _)) => charset::decode(document).0,
        Ok((Cow::Owned(body), _)) => charset::decode(Document { body: &body, ..document }).0.into_owned().into(),
        Err(_) => "".into(),
    }
}

/// Recognises a bot challenge or a maintenance notice in the body of an error answer.
pub fn error_page(document: Document) -> Option<Unreadable> {
    let text = text(document);
    notice::in_error(&Outline::of(&text).ok()?, document.url)
}
