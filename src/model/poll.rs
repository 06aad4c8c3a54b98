//! How a poll went.

use std::net::IpAddr;

use serde::{Deserialize, Serialize};

use super::Span;
use super::incident::Kind;
use super::listing::Unreadable;
use super::response::{FetchError, Redirect, Response, Step};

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
}

impl Answer {
    pub fn of(response: &Response) -> Self {
        Self {
            status: response.status,
            elapsed: response.elapsed,
            address: response.address,
            redirects: response.redirects.clone(),
            cache: super::cache::headers(response),
        }
    }
}

/// The evidence of `malformed`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Malformed {}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Failing {
    pub failure: Failure,
    pub answer: Option<Answer>,
    /// `failed` of the last `polls` polls failed.
    pub failed: u32,
    pub polls: u32,
    /// The other sites, when all of them are unreachable too.
    pub also_dark: Vec<String>,
}
