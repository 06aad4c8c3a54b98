//! One request and its answer.

use percent_encoding::{CONTROLS, percent_encode};
use reqwest::Method;
use reqwest::header::{self, HeaderMap, HeaderName, HeaderValue};
use tokio::time::{Instant, timeout_at};
use url::Url;

use super::client::Reach;
use super::{BodyLimit, Fetcher, Hop, Request, coding, failure, tls};
use crate::core::{FetchError, Response, Span, Step};
use crate::urls::home::is_same_host;
use crate::urls::without_login;

/// An error page is read only to see what kind it is.
const MAX_ERROR_BODY: usize = 1 << 20;
/// `Content-Length` is only a claim.
const MAX_RESERVED: usize = 8 << 20;
const MAX_LOCATION: usize = 8 << 10;
/// What servers look for to tell a phone.
const PHONE: &str = "(Linux; Android 10; K) Mobile";
const BYPASS_PARAMETER: &str = "newsmon-bypass";

/// The answer, and where it redirects to.
pub type Outcome = Result<(Response, Option<Url>), FetchError>;

#[derive(Clone, Copy, PartialEq)]
pub enum CacheUse {
    Usual,
    /// By headers and a unique parameter, since most CDNs ignore the headers.
    Bypass,
    BypassByHeaders,
}

impl Fetcher {
    pub(super) async fn exchange(
        &self,
        reach: Reach,
        request: Request<'_>,
        hop: &Hop<'_>,
        deadline: Instant,
    ) -> Outcome {
        let client = self.clients.reaching(reach)?;
        let method = hop.relayed.as_ref().and_then(|relayed| relayed.method.parse().ok()).unwrap_or(Method::GET);
        let send = || {
            let asking = client.request(method.clone(), address(hop)).headers(self.headers(request, hop));
            match &hop.relayed {
                Some(relayed) if !method.is_safe() => asking.body(relayed.body.clone()).send(),
                _ => asking.send(),
            }
        };
        let patiently = async {
            match send().await {
                // A kept connection can close just as it is reused, which is no fault of the site's.
                Err(error) if method.is_safe() && failure::is_hang_up(&error) => send().await,
                outcome => outcome,
            }
        };
        let sent = timeout_at(deadline, patiently).await.map_err(|_| failure::no_answer(self.timeout))?;
        let mut answer = sent.map_err(|error| failure::classify(&error, &hop.url))?;
        let mut response = head(&answer, &hop.url);
        let next = location(&answer, &hop.url)?;
        if next.is_some() || matches!(response.status, 204 | 304) {
            return Ok((response, next));
        }
        let limit = if response.is_success() { request.body_limit } else { BodyLimit::Truncate(MAX_ERROR_BODY) };
        let read = timeout_at(deadline, read_body(&mut answer, &mut response.body, limit, &hop.url)).await;
        let read = read.unwrap_or_else(|_| Err(failure::unfinished(self.timeout, response.body.len())));
        let decoded = coding::decode(&mut response, limit, read == Ok(true));
        // An error status stands, whatever becomes of its body.
        if response.is_success() {
            read.and(decoded)?;
        }
        Ok((response, None))
    }

    fn headers(&self, request: Request, hop: &Hop) -> HeaderMap {
        let mut headers = HeaderMap::new();
        let mut set = |name: HeaderName, value: &str| {
            if let Ok(value) = HeaderValue::from_bytes(value.as_bytes()) {
                headers.insert(name, value);
            }
        };
        set(header::ACCEPT_ENCODING, coding::OFFERED);
        // These must suit the connection, and the codings that we can undo.
        let ours = [
            header::HOST,
            header::CONNECTION,
            header::CONTENT_LENGTH,
            header::TRANSFER_ENCODING,
            header::ACCEPT_ENCODING,
        ];
        for (name, value) in hop.relayed.iter().flat_map(|relayed| relayed.headers) {
            if let Some(name) = name.parse().ok().filter(|name| !ours.contains(name)) {
                set(name, value);
            }
        }
        if request.as_phone {
            set(header::USER_AGENT, &format!("{} {PHONE}", self.clients.user_agent()));
            set(HeaderName::from_static("sec-ch-ua-mobile"), "?1");
        }
        let is_typed_site = |home: &Url| {
            let is_as_secure = hop.url.scheme() == "https" || (home.scheme() == "http" && !hop.was_secure);
            is_same_host(home, &hop.url) && is_as_secure
        };
        let typed = self.typed_headers.iter().filter(|_| self.home.as_deref().is_some_and(is_typed_site)).cloned();
        for secret in request.site.iter().flat_map(|site| site.trust.secrets_for(&hop.url, hop.was_secure)).chain(typed)
        {
            if let Ok(name) = secret.name.parse() {
                set(name, &secret.value);
            }
        }
        if hop.cache != CacheUse::Usual {
            set(header::CACHE_CONTROL, "no-cache");
            set(header::PRAGMA, "no-cache");
        } else if let Some(validators) = request.validators {
            if let Some(etag) = &validators.etag {
                set(header::IF_NONE_MATCH, etag);
            }
            if let Some(date) = &validators.last_modified {
                set(header::IF_MODIFIED_SINCE, date);
            }
        }
        headers
    }
}

fn address(hop: &Hop) -> Url {
    let mut url = hop.url.clone();
    if hop.cache == CacheUse::Bypass {
        url.query_pairs_mut().append_pair(BYPASS_PARAMETER, &format!("{:x}", fastrand::u64(..)));
    }
    url
}

fn head(answer: &reqwest::Response, url: &Url) -> Response {
    let text = |value: &HeaderValue| String::from_utf8_lossy(value.as_bytes()).into_owned();
    Response {
        url: without_login(url),
        status: answer.status().as_u16(),
        headers: answer.headers().iter().map(|(name, value)| (name.as_str().into(), text(value))).collect(),
        body: Vec::new(),
        elapsed: Span::ZERO,
        redirects: Vec::new(),
        address: answer.remote_addr().map(|address| address.ip()),
        certificate: tls::validity(answer),
    }
}

fn location(answer: &reqwest::Response, from: &Url) -> Result<Option<Url>, FetchError> {
    let redirects = matches!(answer.status().as_u16(), 301 | 302 | 303 | 307 | 308);
    let (true, Some(value)) = (redirects, answer.headers().get(header::LOCATION)) else { return Ok(None) };
    if value.len() > MAX_LOCATION {
        return Err(FetchError::new(Step::Redirect, "it redirects to an address of over 8 KiB"));
    }
    // Raw Hangul, in whichever encoding, goes back to the server as the same bytes.
    let next = from.join(&percent_encode(value.as_bytes(), CONTROLS).to_string()).ok();
    let mut next = next
        .filter(|next| matches!(next.scheme(), "http" | "https"))
        .ok_or_else(|| FetchError::new(Step::Redirect, "it redirects to something that is not a web address"))?;
    next.set_fragment(None);
    if let Some(query) = next.query().filter(|query| query.contains(BYPASS_PARAMETER)) {
        let kept = query.split('&').filter(|pair| !pair.starts_with(BYPASS_PARAMETER)).collect::<Vec<_>>().join("&");
        next.set_query(Some(kept.as_str()).filter(|kept| !kept.is_empty()));
    }
    Ok(Some(next))
}

/// Returns whether the body was cut at the limit.
async fn read_body(
    answer: &mut reqwest::Response,
    body: &mut Vec<u8>,
    limit: BodyLimit,
    url: &Url,
) -> Result<bool, FetchError> {
    let declared = usize::try_from(answer.content_length().unwrap_or(0)).unwrap_or(usize::MAX);
    if declared > limit.bytes() && matches!(limit, BodyLimit::Refuse(_)) {
        return Err(failure::too_large(limit.bytes()));
    }
    let declared = declared.min(limit.bytes() + 1);
    body.reserve_exact(declared.min(MAX_RESERVED));
    // With no length and no chunks, closing is how a body ends, and many servers skip TLS's farewell.
    let ends_by_closing =
        answer.content_length().is_none() && !answer.headers().contains_key(header::TRANSFER_ENCODING);
    loop {
        let chunk = match answer.chunk().await {
            Ok(Some(chunk)) => chunk,
            Ok(None) => return Ok(false),
            Err(error) if ends_by_closing && failure::is_abrupt_end(&error) => return Ok(false),
            Err(error) => return Err(failure::classify(&error, url)),
        };
        let chunk = &chunk[..chunk.len().min(limit.bytes() + 1 - body.len())];
        // By now the declared length can be believed, which saves copying the body as it grows.
        if body.len() + chunk.len() > body.capacity() {
            body.reserve_exact(declared.saturating_sub(body.len()));
        }
        body.extend_from_slice(chunk);
        if limit.apply(body)? {
            return Ok(true);
        }
    }
}
