//! Who may ask, and what a browser may do with the answer.

#[cfg(test)]
mod tests;

use std::net::IpAddr;
use std::sync::Arc;

use anyhow::{Result, ensure};
use axum::extract::{Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderName, HeaderValue, StatusCode, header};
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

/// Served to anyone: the refusal page needs these files, and they are the same in every newsmon.
const REFUSALS_ASSETS: [&str; 2] = ["/style.css", "/icon.svg"];
/// The header that `refresh.js` sends.
const REFRESHING: &str = "x-newsmon-refresh";

const POLICY: &str = "default-src 'none'; style-src 'self'; script-src 'self'; connect-src 'self'; img-src 'self'; \
                      form-action 'self'; base-uri 'none'; frame-ancestors 'none'";
const HEADERS: [(HeaderName, &str); 4] = [
    (header::CONTENT_SECURITY_POLICY, POLICY),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "no-referrer"),
    (header::CACHE_CONTROL, "no-store"),
];

pub enum AccessPolicy {
    Token(String),
    /// Only this machine can connect, but a web page that it visits could point its own name here.
    Loopback,
}

impl AccessPolicy {
    pub fn new(web: &Web) -> Result<Self> {
        let Some(variable) = &web.token_env else {
            ensure!(is_loopback(web.listen.ip()), "{} is open to other machines, so set `web.token_env`", web.listen);
            return Ok(Self::Loopback);
        };
        let token = std::env::var(variable).unwrap_or_default().trim().to_owned();
        ensure!(
            !token.is_empty(),
            "the environment variable {variable}, named by `web.token_env`, is empty or not set; set it to a long random token"
        );
        Ok(Self::Token(token))
    }

    fn admits(&self, path: &str, headers: &HeaderMap) -> bool {
        REFUSALS_ASSETS.contains(&path)
            || match self {
                Self::Token(token) => {
                    path == HEALTH || offered(headers).is_some_and(|offered| offered.ct_eq(token.as_bytes()).into())
                }
                Self::Loopback => names_this_machine(headers),
            }
    }

    /// A page for a browser, and a line for a program.
    fn refusal(&self, headers: &HeaderMap, language: Language) -> Response {
        let is_browser =
            headers.get(header::ACCEPT).and_then(|it| it.to_str().ok()).is_some_and(|it| it.contains("text/html"));
        let language = if is_browser { language } else { Language::En };
        let (status, title, advice) = match self {
            Self::Token(_) => (
                StatusCode::UNAUTHORIZED,
                t!(language, "report-refused-token"),
                t!(language, "report-refused-token-how"),
            ),
            Self::Loopback => {
                (StatusCode::FORBIDDEN, t!(language, "report-refused-host"), t!(language, "report-refused-host-how"))
            }
        };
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
    let mut response = match policy.admits(request.uri().path(), request.headers()) {
        true => next.run(request).await,
        false => policy.refusal(request.headers(), reader.viewer().language),
    };
    response.headers_mut().extend(HEADERS.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

/// A Bearer token, or a Basic password.
fn offered(headers: &HeaderMap) -> Option<Vec<u8>> {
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
