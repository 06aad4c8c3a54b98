//! One question of one answer.

use chrono_tz::Tz;
use url::Url;

pub use super::lint;
use super::{Document, Parsed};
use crate::model::access::PageAccess;
use crate::model::listing::Unreadable;
use crate::model::response::Response;

pub fn page_access(response: &Response, zone: Tz) -> PageAccess {
    Parsed::of(Document::of(response, zone)).access(response)
}

pub fn declares_paywall(body: &[u8]) -> bool {
    super::html::content::declares_paywall(&String::from_utf8_lossy(body))
}

pub fn in_place_of_article(html: &str, url: &Url) -> Option<Unreadable> {
    super::article_page(Document { url, content_type: None, body: html.as_bytes(), zone: chrono_tz::UTC }).interstitial
}

pub mod content {
    use crate::read::html::{content, outline::Outline};

    pub fn prose_length(html: &str) -> usize {
        Outline::of(html).map_or(0, |outline| content::prose_length(&outline))
    }

    pub fn uncrawlable_links(html: &str) -> Vec<String> {
        Outline::of(html).map(|outline| content::uncrawlable_links(&outline)).unwrap_or_default()
    }
}
