//! How a poll went.

use std::net::IpAddr;

use serde::{Deserialize, Serialize};
use url::Url;

use super::cache;
use super::kind::Kind;
use super::listing::{SyntaxError, Unreadable};
use super::response::{FetchError, Redirect, Response, Step};
use super::time::Span;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Failure {
    Fetch(FetchError),
    /// An error status, and what its body turned out to be.
    Status(u16, Option<Unreadable>),
    Unreadable(Unreadable),
    /// The index answers, but this child of it does not.
    Child(Url, Box<Failure>),
    /// A section leads to this address of the home page.
    RedirectsHome(Url),
    RedirectsToSection {
        url: Url,
        name: String,
    },
    ForeignLinks(ForeignLinks),
    /// It can be read, but no longer by a strict reader, so what it lists is lost to those.
    IllFormed(SyntaxError),
}

/// `count` of a source's `total` links are on a host that is not the site's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ForeignLinks {
    pub example: Url,
    pub count: u32,
    pub total: u32,
}

impl Failure {
    /// This machine lacked files or memory, so nothing was learned of the source.
    pub fn is_local(&self) -> bool {
        match self {
            Self::Child(_, failure) => failure.is_local(),
            _ => matches!(self, Self::Fetch(error) if error.step == Step::Resources),
        }
    }

    pub fn kind(&self) -> Kind {
        match self {
            Self::Child(_, failure) => failure.kind(),
            Self::Status(429 | 500.., _) => Kind::ServerError,
            Self::Status(..) | Self::Unreadable(_) => Kind::BrokenSource,
            Self::RedirectsHome(_) | Self::RedirectsToSection { .. } | Self::ForeignLinks(_) => Kind::BrokenSource,
            Self::IllFormed(_) => Kind::Malformed,
            Self::Fetch(error) => match error.step {
                Step::Dns
                | Step::Connect
                | Step::Tls
                | Step::Certificate(_)
                | Step::Timeout
                | Step::Transfer
                | Step::Ciphers
                | Step::Resources => Kind::Unreachable,
                Step::Redirect | Step::TooLarge | Step::PrivateAddress | Step::Coding => Kind::BrokenSource,
            },
        }
    }
}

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
        }
    }
}

/// Its pages and feeds link to its API in a header. Its sitemaps, and its plug-ins', begin with a style sheet of its own.
fn is_wordpress(response: &Response) -> bool {
    let start = &response.body[..response.body.len().min(512)];
    response.headers_named("link").any(|link| link.contains("api.w.org"))
        || response.url.path().starts_with("/wp-sitemap")
        || ["/wp-content/", "/wp-sitemap"].iter().any(|path| memchr::memmem::find(start, path.as_bytes()).is_some())
}

/// The evidence of `malformed`.
pub type Malformed = Failing;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Failing {
    pub failure: Failure,
    pub answer: Option<Answer>,
    /// `failed` of the last `polls` polls failed.
    pub failed: u32,
    pub polls: u32,
    /// The other sites, when all of them are unreachable too.
    #[serde(rename = "also_dark")]
    pub also_unreachable: Vec<String>,
}
