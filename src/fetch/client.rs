//! The two HTTP clients: one that may connect anywhere, and one whose resolver withholds private addresses.

use std::net::SocketAddr;
use std::sync::OnceLock;
use std::time::Duration;

use anyhow::{Context, Result};
use reqwest::Client;
use reqwest::dns::{Addrs, Name, Resolve, Resolving};
use reqwest::header::HeaderValue;
use url::Url;

use super::{failure, guard, limits, tls};
use crate::config::Http;
use crate::core::{FetchError, Step};
use crate::urls::private::{is_private, names_private};

/// Beyond the wait for the host's next turn. An idle connection keeps a buffer as large as its last page, and a
/// pass leaves hundreds behind each second.
const IDLE_CONNECTION: Duration = Duration::from_secs(1);
const PROXY_VARIABLES: [&str; 6] = ["HTTP_PROXY", "http_proxy", "HTTPS_PROXY", "https_proxy", "ALL_PROXY", "all_proxy"];

#[derive(Clone, Copy, PartialEq)]
pub enum Reach {
    Anywhere,
    Public,
}

pub struct Clients {
    user_agent: HeaderValue,
    idle_connection: Duration,
    /// The hosts of the proxies in use.
    proxies: Vec<String>,
    /// By `Reach`, each built when first needed. They share no connections.
    built: [OnceLock<Result<Client, FetchError>>; 2],
}

impl Clients {
    pub fn new(http: &Http) -> anyhow::Result<Self> {
        let host = |name: &&str| {
            let value = if http.use_proxies { std::env::var(name).ok()? } else { return None };
            let url = Url::parse(&if value.contains("://") { value } else { format!("http://{value}") }).ok()?;
            url.host_str().map(String::from)
        };
        Ok(Self {
            user_agent: HeaderValue::from_bytes(http.user_agent.as_bytes()).context("`user_agent` cannot be sent")?,
            idle_connection: IDLE_CONNECTION.saturating_add(limits::spacing(http.per_host_rate).unwrap_or_default()),
            proxies: PROXY_VARIABLES.iter().filter_map(host).collect(),
            built: Default::default(),
        })
    }

    pub fn user_agent(&self) -> String {
        String::from_utf8_lossy(self.user_agent.as_bytes()).into_owned()
    }

    pub fn reaching(&self, reach: Reach) -> Result<&Client, FetchError> {
        let failed = |error| FetchError::new(Step::Connect, format!("the HTTP client cannot start: {error}"));
        self.built[reach as usize].get_or_init(|| self.build(reach).map_err(failed)).as_ref().map_err(Clone::clone)
    }

    fn build(&self, reach: Reach) -> anyhow::Result<Client> {
        let builder = Client::builder()
            .user_agent(self.user_agent.clone())
            .redirect(reqwest::redirect::Policy::none())
            .dns_resolver(GuardedResolver { reach, proxies: self.proxies.clone() })
            .tls_backend_preconfigured(tls::config()?)
            .tls_info(true)
            // Over HTTP/2, hanging requests would use up the streams of a host's one connection.
            .http1_only()
            .http1_title_case_headers()
            .http1_ignore_invalid_headers_in_responses(true)
            .http1_allow_spaces_after_header_name_in_responses(true)
            .http1_allow_obsolete_multiline_headers_in_responses(true)
            .pool_max_idle_per_host(limits::LANE_WIDTH)
            .pool_idle_timeout(self.idle_connection);
        Ok(if self.proxies.is_empty() { builder.no_proxy() } else { builder }.build()?)
    }

    /// The checks that the public client's resolver cannot make: it is never asked about an address
    /// written as a number, nor about a name that a proxy resolves.
    pub async fn vet(&self, url: &Url) -> Result<(), FetchError> {
        let host = url.host_str().unwrap_or_default();
        let private = match self.proxies.is_empty() {
            true => names_private(url),
            false => self.proxies.iter().any(|proxy| proxy == host) || guard::leads_to_private(url).await,
        };
        if private { Err(failure::private_address(host)) } else { Ok(()) }
    }
}

struct GuardedResolver {
    reach: Reach,
    proxies: Vec<String>,
}

impl Resolve for GuardedResolver {
    fn resolve(&self, name: Name) -> Resolving {
        let host = name.as_str().to_owned();
        let reach = if self.proxies.contains(&host) { Reach::Anywhere } else { self.reach };
        Box::pin(async move { Ok(Box::new(addresses(&host, reach).await?.into_iter()) as Addrs) })
    }
}

/// What this gives is what is connected to, so a second DNS answer cannot differ from the checked one.
pub(super) async fn addresses(host: &str, reach: Reach) -> Result<Vec<SocketAddr>, FetchError> {
    let found = tokio::net::lookup_host((host, 0)).await.map_err(|error| failure::no_such_host(host, &error))?;
    let allowed: Vec<_> = found.filter(|found| reach == Reach::Anywhere || !is_private(found.ip())).collect();
    if allowed.is_empty() { Err(failure::private_address(host)) } else { Ok(allowed) }
}
