//! Web pages. One tokenizer feeds one outline, and everything else here is a query on that outline.

pub(super) mod access;
pub(super) mod article;
pub(super) mod content;
mod directives;
pub(super) mod interstitial;
mod layout;
pub(super) mod links;
mod login;
pub mod navigation;
pub(super) mod outline;
mod select;
mod tag;
mod tokens;
mod tree;

use chrono_tz::Tz;
use encoding_rs::Encoding;
use url::Url;

use super::address;
use outline::Outline;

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
