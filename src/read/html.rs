//! Web pages. scraper's tree becomes one outline, and the questions about a page are queries on that outline.

pub mod access;
pub mod challenge;
pub mod content;
mod directives;
pub mod fingerprint;
pub mod interstitial;
mod layout;
pub mod links;
mod login;
pub mod navigation;
pub mod outline;
pub mod parse;
pub mod refresh;
mod scan;
pub mod story;
pub mod tag;

use chrono_tz::Tz;
use encoding_rs::Encoding;
use url::Url;

use self::outline::Outline;
use super::address;

/// An outline, with what is needed to make sense of its links and times.
#[derive(Clone, Copy)]
pub struct Page<'a> {
    pub outline: &'a Outline,
    pub source: &'a str,
    pub url: &'a Url,
    /// What its links are relative to.
    pub base: &'a Url,
    pub encoding: &'static Encoding,
    pub zone: Tz,
}

impl Page<'_> {
    fn resolve(&self, link: &str) -> Option<Url> {
        address::resolve(link, self.base, self.encoding)
    }

    /// Where an element's `href` leads.
    fn target(&self, at: usize) -> Option<Url> {
        self.resolve(self.outline.attribute(at, "href")?)
    }
}
