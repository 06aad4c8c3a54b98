//! Who may ask, and what a browser may do with the answer.

use std::net::IpAddr;
use std::sync::Arc;

use anyhow::{Result, ensure};
use axum::extract::{Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderName, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use base64::prelude::{BASE64_STANDARD, Engine};
use subtle::ConstantTimeEq;

use crate::config::Web;

/// It tells nothing about any site, and load balancers cannot log in.
pub const HEALTH: &str = "/healthz";

const POLICY: &str = "default-src 'none'; style-src 'self'; script-src 'self'; connect-src 'self'; img-src 'self'; \
                      form-action 'self'; base-uri 'none'; frame-ancestors 'none'";
const HEADERS: [(HeaderName, &str); 4] = [
    (header::CONTENT_SECURITY_POLICY, POLICY),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "no-referrer"),
    (header::CACHE_CONTROL, "no-store"),
];

pub enum Guard {
    Token(String),
    /// Only this machine can connect, but a web page that it visits could point its own name here.
    Loopback,
}

impl Guard {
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

    fn refusal(&self, path: &str, headers: &HeaderMap) -> Option<Response> {
        match self {
            Self::Token(token) => {
                let right = offered(headers).is_some_and(|offered| offered.ct_eq(token.as_bytes()).into());
                let challenge = [(header::WWW_AUTHENTICATE, r#"Basic realm="newsmon", charset="UTF-8""#)];
                let advice = "Give the token as a Bearer token, or as the password with any user name.\n";
                (!right && path != HEALTH).then(|| (StatusCode::UNAUTHORIZED, challenge, advice).into_response())
            }
            Self::Loopback => {
                let advice =
                    "Without a token, newsmon answers only as localhost. Set `web.token_env` to use another name.\n";
                (!names_this_machine(headers)).then(|| (StatusCode::FORBIDDEN, advice).into_response())
            }
        }
    }
}

pub async fn check(State(guard): State<Arc<Guard>>, request: Request, next: Next) -> Response {
    let mut response = match guard.refusal(request.uri().path(), request.headers()) {
        Some(refusal) => refusal,
        None => next.run(request).await,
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

#[cfg(test)]
mod tests {
    use super::*;

    fn admits(guard: &Guard, name: HeaderName, value: &'static str) -> bool {
        guard.refusal("/", &HeaderMap::from_iter([(name, HeaderValue::from_static(value))])).is_none()
    }

    #[test]
    fn without_a_token_only_this_machines_names_pass() {
        for host in ["localhost", "LOCALHOST:8490", "127.0.0.1:8490", "[::1]:8490"] {
            assert!(admits(&Guard::Loopback, header::HOST, host), "{host}");
        }
        for host in ["", "rebound.example", "localhost.rebound.example", "127.0.0.1.rebound.example:8490"] {
            assert!(!admits(&Guard::Loopback, header::HOST, host), "{host}");
        }
    }

    #[test]
    fn the_token_is_a_bearer_or_a_password_and_must_be_whole() {
        let guard = Guard::Token("s:cret".into());
        // "me:s:cret", then "s:cret" with no user name.
        for (value, right) in [
            ("Bearer s:cret", true),
            ("basic bWU6czpjcmV0", true),
            ("Basic czpjcmV0", false),
            ("Bearer s:cre", false),
            ("Bearer ", false),
            ("Digest s:cret", false),
        ] {
            assert_eq!(admits(&guard, header::AUTHORIZATION, value), right, "{value}");
        }
    }
}
