//! Bytes to facts. No I/O and no clock.

pub mod access;
pub mod address;
pub mod body;
pub mod date;
pub mod html;
mod likeness;
pub mod limits;
pub mod line;
pub mod listing;
mod parsed;
pub mod robots;
pub mod shape;
pub mod story_page;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;
pub mod xml;

use chrono_tz::Tz;
use regex::Regex;
use url::Url;

pub use self::body::unpacked;
pub use self::html::links::{Decision, check_selector};
pub use self::likeness::{learn_shapeless, learn_shapes, likeness};
use self::listing::{Listing, Shapes, Unreadable};
pub use self::parsed::Parsed;
use crate::core::{Channel, Response};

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

/// What is known about a site's story links beforehand.
#[derive(Clone, Copy, Default)]
pub struct Hints<'a> {
    /// The channel that the source is configured in. With it, an answer that cannot serve that
    /// channel (a category with no story links, a web page for a feed) is unreadable.
    pub channel: Option<Channel>,
    pub selector: Option<&'a str>,
    pub article_pattern: Option<&'a Regex>,
    pub shapes: Option<&'a Shapes>,
}

/// For a caller that has no other question about the answer.
pub fn listing(document: Document, hints: Hints) -> Result<Listing, Unreadable> {
    Parsed::of(document).listing(hints)
}

/// Equal for two answers that differ at most in a cache's stamp, so that the second need not even be decoded.
pub fn digest(response: &Response) -> u64 {
    let mut hash = xxhash_rust::xxh3::Xxh3::new();
    hash.update(format!("{} {} {}", response.status, response.redirects.len(), response.url).as_bytes());
    let headers = ["content-type", "x-robots-tag"].into_iter().flat_map(|name| response.headers_named(name));
    for part in headers.map(str::as_bytes).chain(xml::without_stamps(&response.body)) {
        hash.update(part);
    }
    hash.digest()
}
