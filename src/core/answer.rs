//! What is kept of a response, as evidence.

use std::net::IpAddr;

use serde::{Deserialize, Serialize};

use super::cache;
use super::firewall::Firewall;
use super::response::{Redirect, Response};
use super::time::Span;

/// What is kept of a response, as evidence.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Answer {
    pub status: u16,
    pub elapsed: Span,
    pub address: Option<IpAddr>,
    pub redirects: Vec<Redirect>,
    pub cache: Vec<(String, String)>,
    /// The answer says that WordPress made it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub wordpress: bool,
    /// Whose challenge it was.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub firewall: Option<Firewall>,
}

impl Answer {
    pub fn of(response: &Response) -> Self {
        Self {
            status: response.status,
            elapsed: response.elapsed,
            address: response.address,
            redirects: response.redirects.clone(),
            cache: cache::headers(response),
            wordpress: is_wordpress(response),
            firewall: None,
        }
    }
}

/// WordPress's pages and feeds link to its API in a header. Its sitemaps, and its plug-ins', begin with a style sheet of its own.
fn is_wordpress(response: &Response) -> bool {
    let start = &response.body[..response.body.len().min(512)];
    response.headers_named("link").any(|link| link.contains("api.w.org"))
        || response.url.path().starts_with("/wp-sitemap")
        || ["/wp-content/", "/wp-sitemap"].iter().any(|path| memchr::memmem::find(start, path.as_bytes()).is_some())
}
