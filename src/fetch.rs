//! HTTP, the browser and DNS.

pub mod browser;
mod client;
mod coding;
mod exchange;
pub mod failure;
mod guard;
mod limits;
mod test_server;
#[cfg(test)]
mod tests;
mod tls;

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use tokio::time::Instant;
use url::Url;

use self::client::{Clients, Reach};
use self::exchange::CacheUse;
use self::limits::HostLimits;
pub use self::test_server::TestServer;
use crate::config::{Header, Http, Site};
use crate::core::{FetchError, Redirect, Response, Step, Validators};
use crate::read::{Document, Parsed};
use crate::urls::{same_site, without_login};

/// Googlebot keeps this much of a page. Whether its 2 MB are decimal is unconfirmed, so this is the larger.
pub const GOOGLE_BYTES: usize = 2 << 20;
/// As many as Googlebot follows.
const MAX_REDIRECTS: usize = 10;
/// A sitemap may be 50 MiB.
const MAX_BODY: usize = 64 << 20;

/// Cheap to clone; clones share connections and per-host limits.
#[derive(Clone)]
pub struct Fetcher {
    clients: Arc<Clients>,
    limits: Arc<HostLimits>,
    timeout: Duration,
    home: Option<Arc<Url>>,
    /// The secret headers that the user typed, which go to `home` alone.
    typed_headers: Arc<[Header]>,
    test_server: Option<Arc<TestServer>>,
}

#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub url: &'a Url,
    /// The site that it is made for: its `headers` go to the hosts that its config names, and all
    /// others are kept from private addresses. Absent for an address that the user typed.
    pub site: Option<&'a Site>,
    pub validators: Option<&'a Validators>,
    /// Asks every cache on the way for the origin's answer.
    pub bypass_cache: bool,
    /// Redirects that leave the site are not followed: the redirect itself is the response.
    pub stay_on_site: bool,
    pub body_limit: BodyLimit,
    /// Asks as a phone would, still under newsmon's own name.
    pub as_phone: bool,
}

/// How many bytes of a body are read, after decompression, and what becomes of a longer one.
#[derive(Clone, Copy)]
pub enum BodyLimit {
    Refuse(usize),
    Truncate(usize),
}

impl BodyLimit {
    fn bytes(self) -> usize {
        let (Self::Refuse(bytes) | Self::Truncate(bytes)) = self;
        bytes
    }

    /// Returns whether the body was cut.
    fn apply(self, body: &mut Vec<u8>) -> Result<bool, FetchError> {
        match self {
            _ if body.len() <= self.bytes() => Ok(false),
            Self::Refuse(bytes) => Err(failure::too_large(bytes)),
            Self::Truncate(bytes) => {
                body.truncate(bytes);
                Ok(true)
            }
        }
    }
}

impl<'a> Request<'a> {
    pub fn new(url: &'a Url, site: Option<&'a Site>) -> Self {
        let body_limit = BodyLimit::Refuse(MAX_BODY);
        Self { url, site, validators: None, bypass_cache: false, stay_on_site: false, body_limit, as_phone: false }
    }

    /// For a story's page: on the site, and no more of it than Googlebot keeps.
    pub fn story(url: &'a Url, site: &'a Site) -> Self {
        Self { stay_on_site: true, body_limit: BodyLimit::Truncate(GOOGLE_BYTES), ..Self::new(url, Some(site)) }
    }

    fn may_follow(&self, next: &Url) -> bool {
        !self.stay_on_site || self.site.map_or_else(|| same_site(self.url, next), |site| site.may_visit(next))
    }
}

/// What a browser's request has beyond its URL.
#[derive(Clone)]
pub struct Relayed<'a> {
    pub method: &'a str,
    pub headers: &'a [(String, String)],
    pub body: Vec<u8>,
}

/// One request in a chain of redirects.
struct Hop<'a> {
    url: Url,
    relayed: Option<Relayed<'a>>,
    cache: CacheUse,
    /// An earlier hop was https, so this one carries no secret unless it is too.
    was_secure: bool,
}

/// Makes a page with an instant meta refresh the permanent redirect that search engines take it for.
fn refresh_as_redirect(response: &mut Response) -> Option<Url> {
    let next = Parsed::of(Document::of(response, chrono_tz::UTC)).refresh(response)?;
    response.status = 301;
    response.headers = vec![("location".into(), next.to_string())];
    response.body.clear();
    Some(next)
}

impl Fetcher {
    pub fn new(http: &Http) -> anyhow::Result<Self> {
        Ok(Self {
            clients: Arc::new(Clients::new(http)?),
            limits: Arc::new(HostLimits::new(http.per_host_rate)),
            timeout: http.timeout.std(),
            home: None,
            typed_headers: Arc::default(),
            test_server: None,
        })
    }

    /// A clone for following links from an address that the user typed, before there is a site.
    /// Unless `home` is private, they cannot lead to a private address.
    pub fn exploring(&self, home: &Url) -> Self {
        Self { home: Some(Arc::new(home.clone())), ..self.clone() }
    }

    pub fn with_typed_headers(self, headers: &[Header]) -> Self {
        Self { typed_headers: headers.into(), ..self }
    }

    /// A clone that asks the test server in the site's place, and sends none of any site's secrets anywhere.
    pub fn through(&self, server: TestServer) -> Self {
        let fetcher = self.exploring(&server.test);
        Self { test_server: Some(Arc::new(server)), ..fetcher }
    }

    /// Any status is a response.
    pub async fn get(&self, request: Request<'_>) -> Result<Response, FetchError> {
        let cache = if request.bypass_cache { CacheUse::Bypass } else { CacheUse::Usual };
        let mut hop = Hop { url: request.url.clone(), relayed: None, cache, was_secure: false };
        let mut spent = Duration::ZERO;
        let mut redirects = Vec::new();
        let mut first_certificate = None;
        loop {
            let (mut response, next) = self.step(request, &hop, &mut spent).await?;
            let next = next.or_else(|| refresh_as_redirect(&mut response));
            if hop.url.host() == request.url.host() {
                first_certificate = first_certificate.or(response.certificate);
            }
            let Some(next) = next.filter(|next| request.may_follow(next)) else {
                // The configured host's certificate is the one that its owner can renew.
                response.certificate = first_certificate.or(response.certificate);
                return Ok(Response { elapsed: spent.into(), redirects, ..response });
            };
            if hop.cache == CacheUse::Bypass && next == hop.url {
                // The server redirects unknown parameters away.
                hop.cache = CacheUse::BypassByHeaders;
                continue;
            }
            let to = without_login(&next);
            if redirects.len() == MAX_REDIRECTS {
                return Err(failure::endless_redirects(&redirects, &to));
            }
            redirects.push(Redirect { status: response.status, to });
            hop = Hop { was_secure: hop.was_secure || hop.url.scheme() == "https", url: next, ..hop };
        }
    }

    /// Makes a browser's request for it, under the same guard and limits. A redirect is the response.
    pub async fn relay(&self, request: Request<'_>, relayed: Relayed<'_>) -> Result<Response, FetchError> {
        let hop = Hop { url: request.url.clone(), relayed: Some(relayed), cache: CacheUse::Usual, was_secure: false };
        let mut spent = Duration::ZERO;
        let (response, _) = self.step(request, &hop, &mut spent).await?;
        Ok(Response { elapsed: spent.into(), ..response })
    }

    /// Posts to an address from the config. Redirects are not followed.
    pub async fn post(&self, url: &Url, headers: &[(&str, &str)], body: String) -> Result<Response, FetchError> {
        let headers: Vec<_> = headers.iter().map(|(name, value)| (name.to_string(), value.to_string())).collect();
        let relayed = Relayed { method: "POST", headers: &headers, body: body.into() };
        self.exploring(url).relay(Request::new(url, None), relayed).await
    }

    /// Makes one hop, and adds the server's time to `spent`.
    async fn step(&self, request: Request<'_>, hop: &Hop<'_>, spent: &mut Duration) -> exchange::Outcome {
        let Some(server) = &self.test_server else { return self.within_limits(request, hop, spent).await };
        let url = server.address_of(&hop.url).unwrap_or_else(|| hop.url.clone());
        let was_secure = hop.was_secure && server.test.scheme() == "https";
        let hop = Hop { url, relayed: hop.relayed.clone(), cache: hop.cache, was_secure };
        // Boxed, so that an ordinary request stays small.
        let (response, next) = Box::pin(self.within_limits(Request { site: None, ..request }, &hop, spent)).await?;
        Ok((server.answer_as_live(response), next.map(|next| server.as_live(next))))
    }

    async fn within_limits(&self, request: Request<'_>, hop: &Hop<'_>, spent: &mut Duration) -> exchange::Outcome {
        let turn = self.limits.turn(&hop.url).await;
        let began = Instant::now();
        let deadline = began + self.timeout.saturating_sub(*spent);
        // Boxed, so that the thousands of requests still waiting for a turn stay small.
        let outcome = turn.run(Box::pin(self.guarded(request, hop, deadline))).await;
        *spent += began.elapsed();
        outcome
    }

    async fn guarded(&self, request: Request<'_>, hop: &Hop<'_>, deadline: Instant) -> exchange::Outcome {
        let home = request.site.map(|site| &site.url).or(self.home.as_deref()).unwrap_or(request.url);
        let in_time = |_| failure::no_answer(self.timeout);
        if !guard::is_trusted(request.site, home, &hop.url) {
            let outcome = match tokio::time::timeout_at(deadline, self.clients.vet(&hop.url)).await.map_err(in_time)? {
                Ok(()) => self.exchange(Reach::Public, request, hop, deadline).await,
                Err(refusal) => Err(refusal),
            };
            let refused = outcome.as_ref().is_err_and(|error| error.step == Step::PrivateAddress);
            if !refused || !tokio::time::timeout_at(deadline, guard::is_private_home(home)).await.map_err(in_time)? {
                return outcome;
            }
        }
        self.exchange(Reach::Anywhere, request, hop, deadline).await
    }
}
