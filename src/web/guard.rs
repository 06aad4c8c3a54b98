//! Who may ask, and what a browser may do with the answer.

#[cfg(test)]
mod tests;

use std::net::IpAddr;
use std::sync::Arc;

use anyhow::{Result, ensure};
use axum::extract::{Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderName, HeaderValue, Method, StatusCode, header};
use axum::middleware::Next;
use axum::response::{Html, IntoResponse, Response};
use base64::prelude::{BASE64_STANDARD, Engine};
use subtle::ConstantTimeEq;

use super::reader::DatabaseReader;
use crate::config::Web;
use crate::core::Language;
use crate::document::words::t;
use crate::report::dashboard;

/// Needs no token: the health check tells nothing about any site, and load balancers cannot log in.
pub const HEALTH: &str = "/healthz";

/// Checks the tokens of the sites' CMSs itself, since a signature covers the body.
pub const HOOK: &str = "/api/published";

/// Served to anyone: the refusal page needs these files, and they are the same in every newsmon.
const REFUSALS_ASSETS: [&str; 2] = ["/style.css", "/icon.svg"];
/// The header that `refresh.js` sends.
const REFRESHING: &str = "x-newsmon-refresh";

const POLICY: &str = "default-src 'none'; style-src 'self'; script-src 'self'; connect-src 'self'; img-src 'self'; \
                      form-action 'self'; base-uri 'none'; frame-ancestors 'none'";
const HEADERS: [(HeaderName, &str); 4] = [
    (header::CONTENT_SECURITY_POLICY, POLICY),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    // Under "no-referrer", a browser would not say that a form was sent from here.
    (header::REFERRER_POLICY, "same-origin"),
    (header::CACHE_CONTROL, "no-store"),
];

pub struct AccessPolicy {
    /// Either token lets one read. Without this one, only this machine can connect.
    read_token: Option<String>,
    edit_token: Option<String>,
    is_loopback: bool,
    /// Where a proxy serves the dashboard.
    public_origin: Option<String>,
}

/// Why a request is not let in.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Denial {
    NoToken,
    /// A web page that this machine visits could point its own name here.
    OtherHost,
    ReadOnly,
    NoEditToken,
    /// A browser sends a remembered password with any site's form.
    CrossSite,
}

impl AccessPolicy {
    pub fn new(web: &Web) -> Result<Self> {
        let token = |key: &str, variable: &String| {
            let token = std::env::var(variable).unwrap_or_default().trim().to_owned();
            ensure!(
                !token.is_empty(),
                "the environment variable {variable}, named by `web.{key}`, is empty or not set; set it to a long random token"
            );
            Ok(token)
        };
        let policy = Self {
            read_token: web.token_env.as_ref().map(|variable| token("token_env", variable)).transpose()?,
            edit_token: web.edit_token_env.as_ref().map(|variable| token("edit_token_env", variable)).transpose()?,
            is_loopback: is_loopback(web.listen.ip()),
            public_origin: web.public_url.as_ref().map(|url| url.origin().ascii_serialization()),
        };
        let has_token = policy.read_token.is_some() || policy.edit_token.is_some();
        ensure!(policy.is_loopback || has_token, "{} is open to other machines, so set `web.token_env`", web.listen);
        Ok(policy)
    }

    fn admit(&self, method: &Method, path: &str, headers: &HeaderMap) -> Result<(), Denial> {
        let offered = offered(headers);
        let has = |token: &Option<String>| {
            token.as_ref().zip(offered.as_ref()).is_some_and(|(token, offered)| offered.ct_eq(token.as_bytes()).into())
        };
        let needs_token = self.read_token.is_some() || !self.is_loopback;
        let denial = match *method {
            Method::GET | Method::HEAD => match needs_token {
                _ if REFUSALS_ASSETS.contains(&path) || has(&self.read_token) || has(&self.edit_token) => None,
                true => (path != HEALTH).then_some(Denial::NoToken),
                false if names_this_machine(headers) => None,
                // Behind a proxy, the edit token may be the only one.
                false if self.edit_token.is_some() => Some(Denial::NoToken),
                false => Some(Denial::OtherHost),
            },
            Method::POST if path == HOOK => None,
            _ if self.edit_token.is_none() => Some(Denial::ReadOnly),
            _ if self.is_cross_site(headers) => Some(Denial::CrossSite),
            _ => (!has(&self.edit_token)).then_some(Denial::NoEditToken),
        };
        denial.map_or(Ok(()), Err)
    }

    /// Browsers send `Sec-Fetch-Site` only to https and to localhost, and `Origin` always. A program sends neither.
    fn is_cross_site(&self, headers: &HeaderMap) -> bool {
        let text = |name| headers.get(name).map(|value: &HeaderValue| value.to_str().unwrap_or_default());
        match (text("sec-fetch-site"), text("origin")) {
            (Some(site), _) => !["same-origin", "none"].contains(&site),
            (None, Some(origin)) => {
                let is_here = origin.split_once("://").is_some_and(|(_, host)| Some(host) == text("host"));
                !is_here && Some(origin) != self.public_origin.as_deref()
            }
            (None, None) => false,
        }
    }
}

impl Denial {
    /// A page for a browser, and a line for a program.
    fn response(self, headers: &HeaderMap, language: Language) -> Response {
        let is_browser =
            headers.get(header::ACCEPT).and_then(|it| it.to_str().ok()).is_some_and(|it| it.contains("text/html"));
        let language = if is_browser { language } else { Language::En };
        let (status, key) = match self {
            Self::NoToken => (StatusCode::UNAUTHORIZED, "report-refused-token"),
            Self::OtherHost => (StatusCode::FORBIDDEN, "report-refused-host"),
            Self::ReadOnly => (StatusCode::FORBIDDEN, "staff-refused-read-only"),
            Self::NoEditToken => (StatusCode::UNAUTHORIZED, "staff-refused-token"),
            Self::CrossSite => (StatusCode::FORBIDDEN, "staff-refused-cross-site"),
        };
        let (title, advice) = (t!(language, key), t!(language, &format!("{key}-how")));
        let mut response = match is_browser {
            true => (status, Html(dashboard::refusal(language, title, advice))).into_response(),
            false => (status, format!("{title} {advice}\n")).into_response(),
        };
        // A challenge would hold a page's own refresh behind a prompt that nobody asked for.
        if status == StatusCode::UNAUTHORIZED && !headers.contains_key(REFRESHING) {
            let challenge = HeaderValue::from_static(r#"Basic realm="newsmon", charset="UTF-8""#);
            response.headers_mut().insert(header::WWW_AUTHENTICATE, challenge);
        }
        response
    }
}

pub async fn check(
    State((policy, reader)): State<(Arc<AccessPolicy>, Arc<DatabaseReader>)>,
    request: Request,
    next: Next,
) -> Response {
    let mut response = match policy.admit(request.method(), request.uri().path(), request.headers()) {
        Ok(()) => next.run(request).await,
        Err(denial) => denial.response(request.headers(), reader.viewer().language),
    };
    response.headers_mut().extend(HEADERS.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

/// A Bearer token, or a Basic password.
pub fn offered(headers: &HeaderMap) -> Option<Vec<u8>> {
    let (scheme, value) = str::from_utf8(headers.get(header::AUTHORIZATION)?.as_bytes()).ok()?.split_once(' ')?;
    if scheme.eq_ignore_ascii_case("basic") {
        let login = BASE64_STANDARD.decode(value.trim()).ok()?;
        return login.splitn(2, |byte| *byte == b':').nth(1).map(Vec::from);
    }
    scheme.eq_ignore_ascii_case("bearer").then(|| value.trim().into())
}

fn names_this_machine(headers: &HeaderMap) -> bool {
    let authority = headers.get(header::HOST).and_then(|host| Authority::try_from(host.as_bytes()).ok());
    authority.is_some_and(|authority| {
        let host = authority.host().trim_matches(['[', ']']);
        host.eq_ignore_ascii_case("localhost") || host.parse().is_ok_and(is_loopback)
    })
}

fn is_loopback(address: IpAddr) -> bool {
    address.to_canonical().is_loopback()
}
