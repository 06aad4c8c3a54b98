//! How a poll went.

use std::net::IpAddr;

use serde::{Deserialize, Serialize};

use super::Span;
use super::incident::Kind;
use super::listing::Unreadable;
use super::response::{FetchError, Redirect, Response, Step};

/// The headers that show whether a cache answered, as they are usually spelt.
const CACHE_HEADERS: [&str; 8] =
    ["Age", "Cache-Status", "CF-Cache-Status", "X-Cache", "X-Cache-Status", "Cache-Control", "Last-Modified", "Via"];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Failure {
    Fetch(FetchError),
    /// An error status, and what its body turned out to be.
    Status(u16, Option<Unreadable>),
    Unreadable(Unreadable),
    /// The index answers, but this child of it does not.
    Child(url::Url, Box<Failure>),
}

impl Failure {
    pub fn kind(&self) -> Kind {
        match self {
            Self::Child(_, failure) => failure.kind(),
            Self::Status(429 | 500.., _) => Kind::ServerError,
            Self::Status(..) | Self::Unreadable(_) => Kind::BrokenSource,
            Self::Fetch(error) => match error.step {
                Step::Dns | Step::Connect | Step::Tls | Step::Certificate(_) | Step::Timeout | Step::Transfer => {
                    Kind::Unreachable
                }
                Step::Redirect | Step::TooLarge | Step::PrivateAddress => Kind::BrokenSource,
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
}

impl Answer {
    pub fn of(response: &Response) -> Self {
        let cache = CACHE_HEADERS.iter().filter_map(|name| {
            let (_, value) = response.headers.iter().find(|(key, _)| key.eq_ignore_ascii_case(name))?;
            Some((name.to_string(), value.chars().take(200).collect()))
        });
        Self {
            status: response.status,
            elapsed: response.elapsed,
            address: response.address,
            redirects: response.redirects.clone(),
            cache: cache.collect(),
        }
    }

    /// Whether the headers say that a cache answered rather than the origin.
    pub fn is_from_cache(&self) -> bool {
        let says_hit = |(name, value): &(String, String)| {
            let value = value.to_ascii_lowercase();
            name != "Cache-Control"
                && name.contains("Cache")
                && !value.contains("fwd=")
                && ["hit", "stale", "updating"].iter().any(|word| value.contains(word))
        };
        self.age().is_some_and(|age| age > Span::ZERO) || self.cache.iter().any(says_hit)
    }

    /// How old the cached copy says that it is.
    pub fn age(&self) -> Option<Span> {
        let (_, value) = self.cache.iter().find(|(name, _)| name == "Age")?;
        value.split(',').next()?.trim().parse().ok().map(Span::seconds)
    }
}
