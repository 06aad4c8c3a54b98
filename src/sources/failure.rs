//! How a poll went.

use serde::{Deserialize, Serialize};
use url::Url;

use crate::core::plain::variant_name;
use crate::core::{FetchError, Kind, Step};
use crate::read::listing::{SyntaxError, Unreadable};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Failure {
    Fetch(FetchError),
    /// An error status or a challenge's, and what its body turned out to be.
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
    /// The document can be read, but no longer by a strict reader, so what it lists is lost to those.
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

    /// A firewall has turned newsmon away, which says nothing of the source.
    pub fn is_challenge(&self) -> bool {
        match self {
            Self::Child(_, failure) => failure.is_challenge(),
            _ => matches!(self, Self::Status(_, Some(Unreadable::Challenge)) | Self::Unreadable(Unreadable::Challenge)),
        }
    }

    /// A short, lasting name for the cause, which an acceptance is stored under.
    pub fn name(&self) -> String {
        match self {
            Self::Fetch(error) => variant_name(&error.step),
            Self::Status(status, _) => status.to_string(),
            Self::Unreadable(what) => variant_name(what),
            Self::Child(child, failure) => format!("{} {child}", failure.name()),
            Self::ForeignLinks(links) => links.example.host_str().unwrap_or_default().into(),
            Self::RedirectsToSection { url, .. } => url.to_string(),
            Self::RedirectsHome(_) | Self::IllFormed(_) => variant_name(self),
        }
    }

    pub fn kind(&self) -> Kind {
        match self {
            Self::Child(_, failure) => failure.kind(),
            Self::Status(_, Some(Unreadable::Challenge)) => Kind::BrokenSource,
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
