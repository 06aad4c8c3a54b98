//! What an error from Google means.

use serde_json::Value;
use url::Url;

use crate::core::plain::quote;
use crate::core::{FetchError, Response, Span, Time};
use crate::engines::trouble::EngineError;

/// Google forgives a few minutes, and the `Date` header is only exact to the second.
const CLOCK_TOLERANCE: Span = Span::minutes(2);

/// A request that brought no result.
#[derive(Clone, Debug, PartialEq)]
pub struct GoogleRefusal {
    pub error: EngineError,
    /// How long the server asked to be left alone.
    pub wait: Option<Span>,
}

impl From<EngineError> for GoogleRefusal {
    fn from(error: EngineError) -> Self {
        Self { error, wait: None }
    }
}

impl GoogleRefusal {
    pub fn no_answer(url: &Url, error: FetchError) -> Self {
        EngineError::NoAnswer { host: url.host_str().unwrap_or_default().into(), detail: error.detail }.into()
    }

    /// Whether it concerns only what was asked about, so that other requests may still succeed.
    pub fn is_particular(&self) -> bool {
        matches!(self.error, EngineError::Unreadable | EngineError::Status { status: 400, .. })
    }
}

/// Who asked, and with which secret.
pub struct Asker<'a> {
    pub account: &'a str,
    pub project: Option<&'a str>,
    pub secret: &'a str,
    pub now: Time,
}

impl Asker<'_> {
    /// The token endpoint answers `{"error": "invalid_grant", "error_description": "…"}`.
    pub fn sign_in_refusal(&self, response: &Response) -> GoogleRefusal {
        let body: Value = serde_json::from_slice(&response.body).unwrap_or_default();
        let parts: Vec<_> = ["error", "error_description"].iter().filter_map(|name| body[name].as_str()).collect();
        let (status, message) = (response.status, self.safe(&parts.join(": ")));
        let their_time = response.header("date").and_then(|date| httpdate::parse_http_date(date).ok());
        let ahead = their_time.map(|at| self.now - Time::from(chrono::DateTime::<chrono::Utc>::from(at)));
        let error = match ahead.filter(|ahead| (*ahead).max(*ahead * -1) > CLOCK_TOLERANCE) {
            Some(ahead) if body["error"] == "invalid_grant" => EngineError::Clock { ahead },
            _ if matches!(status, 400 | 401 | 403) && !message.is_empty() => self.signed_out(message),
            _ => EngineError::Status { status, message },
        };
        GoogleRefusal { error, wait: response.retry_after(self.now) }
    }

    /// The API answers `{"error": {"message", "status", "errors": [{"reason"}], "details": [{"reason"}]}}`,
    /// any part of which may be missing. `property` is the one that was asked about.
    pub fn refusal(&self, response: &Response, property: Option<&str>) -> GoogleRefusal {
        let body: Value = serde_json::from_slice(&response.body).unwrap_or_default();
        let (status, said) = (response.status, &body["error"]);
        let message = self.safe(said["message"].as_str().unwrap_or_default());
        let listed = ["errors", "details"].into_iter().filter_map(|list| said[list].as_array()).flatten();
        // Reasons are written both as `rateLimitExceeded` and as `RATE_LIMIT_EXCEEDED`.
        let reasons: Vec<_> = (listed.map(|entry| &entry["reason"]).chain([&said["status"]]))
            .filter_map(|reason| Some(reason.as_str()?.replace('_', "").to_lowercase()))
            .collect();
        let has = |endings: &[&str]| reasons.iter().any(|reason| endings.iter().any(|end| reason.ends_with(end)));
        let error = match (status, property) {
            _ if status == 429 || has(&["limitexceeded", "quotaexceeded", "resourceexhausted"]) => EngineError::Quota,
            _ if has(&["accessnotconfigured", "servicedisabled"]) => {
                EngineError::ApiOff { project: self.project.map(String::from) }
            }
            (401, _) if said.is_object() => self.signed_out(message),
            (403, Some(property)) if said.is_object() => {
                EngineError::Denied { account: self.account.into(), property: property.into() }
            }
            _ => EngineError::Status { status, message },
        };
        GoogleRefusal { error, wait: response.retry_after(self.now) }
    }

    fn signed_out(&self, message: String) -> EngineError {
        EngineError::SignIn { account: self.account.into(), message }
    }

    /// A message is stored and shown, and a server may have quoted the request in it.
    fn safe(&self, message: &str) -> String {
        quote(message, [self.secret]).trim_end_matches('.').into()
    }
}
