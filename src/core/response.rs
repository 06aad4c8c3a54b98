//! What came back from one request.

use std::net::IpAddr;

use serde::{Deserialize, Serialize};
use url::Url;

use super::time::{Span, Time};

#[derive(Clone, Debug)]
pub struct Response {
    /// The final URL, after redirects.
    pub url: Url,
    pub status: u16,
    /// Names are in lower case.
    pub headers: Vec<(String, String)>,
    /// With any content encoding removed.
    pub body: Vec<u8>,
    /// The server's time: waiting for our own limits is left out.
    pub elapsed: Span,
    pub redirects: Vec<Redirect>,
    pub address: Option<IpAddr>,
    pub certificate: Option<Validity>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Validity {
    pub starts: Time,
    pub ends: Time,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Redirect {
    pub status: u16,
    pub to: Url,
}

/// What a conditional request sends back.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Validators {
    pub etag: Option<String>,
    pub last_modified: Option<String>,
}

/// A request that got no usable answer. `detail` holds no secret.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
#[error("{detail}")]
pub struct FetchError {
    pub step: Step,
    pub detail: String,
}

impl FetchError {
    pub fn new(step: Step, detail: impl Into<String>) -> Self {
        Self { step, detail: detail.into() }
    }
}

/// Each is mended in another way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum CertificateFault {
    Expired,
    NotYetValid,
    OtherName,
    Revoked,
    Untrusted,
}

/// Where a request failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Step {
    Dns,
    Connect,
    Tls,
    Certificate(CertificateFault),
    Timeout,
    /// The connection broke, or the answer was not HTTP.
    Transfer,
    /// A loop, too many hops, or a bad `Location`.
    Redirect,
    TooLarge,
    /// A public site pointed at a private address.
    PrivateAddress,
    /// The server took none of newsmon's TLS versions and ciphers. Crawlers offer more.
    Ciphers,
    /// The body is in a content coding that newsmon neither asked for nor reads.
    Coding,
    /// This machine ran out of files, memory or ports, so nothing was learned of the site.
    Resources,
}

impl Step {
    /// Whether the limit is newsmon's own, so that crawlers may well get through.
    pub fn is_own_limit(self) -> bool {
        matches!(self, Self::TooLarge | Self::PrivateAddress | Self::Ciphers | Self::Coding | Self::Resources)
    }
}

impl Response {
    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers_named(name).next()
    }

    pub fn headers_named(&self, name: &str) -> impl Iterator<Item = &str> {
        self.headers.iter().filter(move |(key, _)| key == name).map(|(_, value)| value.as_str())
    }

    /// The address that the `Link` header gives this relation, as it is written.
    pub fn linked(&self, relation: &str) -> Option<&str> {
        self.headers_named("link").flat_map(|value| value.split('<')).find_map(|link| {
            let (target, parameters) = link.split_once('>')?;
            let mut relations = parameters.split(';').filter_map(|it| it.split_once('='));
            let (_, words) = relations.find(|(name, _)| name.trim().eq_ignore_ascii_case("rel"))?;
            words.split([' ', '"', ',']).any(|word| word.eq_ignore_ascii_case(relation)).then_some(target)
        })
    }

    pub fn is_success(&self) -> bool {
        (200..300).contains(&self.status)
    }

    pub fn validators(&self) -> Validators {
        Validators {
            etag: self.header("etag").map(String::from),
            last_modified: self.header("last-modified").map(String::from),
        }
    }

    /// The rest that comes with a refusal.
    pub fn asked_rest(&self, now: Time) -> Option<Span> {
        self.retry_after(now).filter(|rest| self.status >= 400 && *rest > Span::ZERO)
    }

    /// How long the server asks to be left alone, uncapped.
    pub fn retry_after(&self, now: Time) -> Option<Span> {
        let value = self.header("retry-after")?.trim();
        if let Ok(seconds) = value.parse::<u64>() {
            return Some(std::time::Duration::from_secs(seconds).into());
        }
        let until = chrono::DateTime::<chrono::Utc>::from(httpdate::parse_http_date(value).ok()?);
        Some(Time::from(until) - now)
    }
}
