//! Bytes to facts. No I/O and no clock.

pub mod access;
pub mod log;

use chrono_tz::Tz;
use regex::Regex;
use url::Url;

use crate::model::Channel;
use crate::model::listing::{ArticlePage, Link, Listing, Shapes, Unreadable};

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
pub fn listing(_document: Document, _hints: Hints) -> Result<Listing, Unreadable> {
    todo!()
}

pub fn article_page(_document: Document) -> ArticlePage {
    todo!()
}

/// Adds the shapes of a feed's or sitemap's links to what is known of the site.
pub fn learn_shapes(_shapes: &mut Shapes, _links: &[Link]) {
    todo!()
}

/// The document as text, decoded once.
pub fn text<'a>(_document: Document<'a>) -> std::borrow::Cow<'a, str> {
    todo!()
}

/// Recognises a bot challenge or a maintenance notice in the body of an error answer.
pub fn error_page(_document: Document) -> Option<Unreadable> {
    todo!()
}
