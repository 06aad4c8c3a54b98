//! Where a robots.txt is, and what each answer to a request for it means.

use serde::{Deserialize, Serialize};
use url::Url;

use super::Robots;
use crate::core::{Crawler, FetchError, Firewall, OnOutage, Response, Step};
use crate::read::Document;
use crate::read::parsed::Parsed;
use crate::urls::without_login;

/// Crawlers give up on a robots.txt after this many redirects.
const REDIRECT_LIMIT: usize = 5;

#[derive(Clone, Debug, PartialEq)]
pub enum RobotsAnswer {
    Rules(Robots),
    /// A 4xx, or redirects that lead nowhere (then without a status): everything is allowed.
    Missing(Option<u16>),
    Unavailable(Outage),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Outage {
    /// 5xx or 429.
    Status(u16),
    Network(FetchError),
    /// A challenge, which crawlers may well be spared.
    Firewall(Firewall),
}

/// The file that governs `url`: one per scheme, host and port.
pub fn robots_url(url: &Url) -> Url {
    let mut file = without_login(url);
    file.set_path("/robots.txt");
    file.set_query(None);
    file.set_fragment(None);
    file
}

impl RobotsAnswer {
    pub fn of(fetched: &Result<Response, FetchError>) -> Self {
        let challenge = |response| Parsed::of(Document::of(response, chrono_tz::UTC)).challenge(response);
        if let Some(firewall) = fetched.as_ref().ok().and_then(challenge) {
            return Self::Unavailable(Outage::Firewall(firewall));
        }
        match fetched {
            Ok(response) if response.redirects.len() > REDIRECT_LIMIT => Self::Missing(None),
            Ok(response) if response.is_success() => Self::Rules(Robots::parse(&response.body)),
            Ok(Response { status: status @ (429 | 500..), .. }) => Self::Unavailable(Outage::Status(*status)),
            Ok(response) => Self::Missing(Some(response.status)),
            Err(error) if error.step == Step::Redirect => Self::Missing(None),
            Err(error) => Self::Unavailable(Outage::Network(error.clone())),
        }
    }
}

impl Outage {
    pub fn is_server_error(&self) -> bool {
        matches!(self, Self::Status(500..))
    }

    /// Whether the crawler is known to stop crawling the host meanwhile.
    pub fn stops(&self, crawler: &Crawler) -> bool {
        match self {
            Self::Network(error) if error.step.is_own_limit() => false,
            Self::Firewall(_) => false,
            _ => self.is_server_error() || crawler.on_outage == OnOutage::StopsOnAnyFailure,
        }
    }
}
