//! Makes a paused request on the browser's behalf.

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Deserialize;
use serde_json::{Value, json};
use url::Url;

use crate::config::Site;
use crate::core::{FetchError, Response};
use crate::fetch::{Fetcher, Relayed, Request};

/// A page rendered every few minutes must not count as a reader or call for advertisements.
const COUNTERS: [&str; 10] = [
    "google-analytics.com",
    "googletagmanager.com",
    "googlesyndication.com",
    "doubleclick.net",
    "wcs.naver.net",
    "facebook.net",
    "scorecardresearch.com",
    "chartbeat.com",
    "taboola.com",
    "dable.io",
];
/// These belong to one connection, or describe a body that has since been unpacked.
const HOP_HEADERS: [&str; 7] =
    ["host", "connection", "user-agent", "accept-encoding", "content-encoding", "content-length", "transfer-encoding"];

#[derive(Clone, Copy)]
pub struct Relay<'a> {
    pub fetcher: &'a Fetcher,
    pub site: Option<&'a Site>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Paused {
    pub request_id: String,
    frame_id: String,
    resource_type: String,
    request: Asked,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Asked {
    url: Url,
    method: String,
    headers: BTreeMap<String, String>,
    #[serde(default)]
    post_data: String,
}

impl Paused {
    pub fn is_page(&self) -> bool {
        self.resource_type == "Document"
    }

    /// Only what can change the page's links and text: no images, fonts, beacons or frames. Bundlers
    /// wait for their styles before they draw, so those are loaded.
    pub fn is_wanted(&self, main_frame: &str) -> bool {
        let host = self.request.url.host_str().unwrap_or_default();
        let counts = |name: &&str| host.strip_suffix(name).is_some_and(|rest| rest.is_empty() || rest.ends_with('.'));
        self.frame_id == main_frame
            && matches!(
                self.resource_type.as_str(),
                "Document" | "Script" | "XHR" | "Fetch" | "Preflight" | "Stylesheet"
            )
            && matches!(self.request.url.scheme(), "http" | "https")
            && matches!(self.request.method.as_str(), "GET" | "HEAD" | "POST" | "OPTIONS")
            && !COUNTERS.iter().any(counts)
    }
}

fn is_passed_on(name: &str) -> bool {
    !HOP_HEADERS.iter().any(|header| header.eq_ignore_ascii_case(name))
}

impl Relay<'_> {
    pub async fn make(self, paused: &Paused) -> Result<Response, FetchError> {
        let asked = &paused.request;
        let headers: Vec<_> = asked.headers.clone().into_iter().filter(|(name, _)| is_passed_on(name)).collect();
        let relayed = Relayed { method: &asked.method, headers: &headers, body: asked.post_data.clone().into() };
        self.fetcher.relay(Request::new(&asked.url, self.site), relayed).await
    }
}

/// The command that gives a paused request its answer, or refuses it.
pub fn reply(request_id: &str, response: Option<Response>) -> (&'static str, Value) {
    let Some(response) = response else {
        return ("Fetch.failRequest", json!({"requestId": request_id, "errorReason": "BlockedByClient"}));
    };
    let headers = response.headers.iter().filter(|(name, _)| is_passed_on(name));
    let answer = json!({
        "requestId": request_id,
        "responseCode": response.status,
        "responsePhrase": "Relayed",
        "responseHeaders": headers.map(|(name, value)| json!({"name": name, "value": value})).collect::<Value>(),
        "body": BASE64_STANDARD.encode(&response.body),
    });
    ("Fetch.fulfillRequest", answer)
}
