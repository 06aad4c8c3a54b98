//! URL Inspection. Everything is decided on the enums, since the wording is translated and changes.

use serde::Deserialize;
use serde_json::json;
use url::Url;

use super::client::GoogleClient;
use super::refusal::GoogleRefusal;
use crate::core::Time;
use crate::core::plain::clean;
use crate::engines::trouble::EngineError;
use crate::engines::types::{IndexState, Inspection, Obstacle};
use crate::urls::Key;

const LONGEST_WORDING: usize = 200;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct InspectResponse {
    inspection_result: InspectionResult,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct InspectionResult {
    index_status_result: IndexStatusResult,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct IndexStatusResult {
    verdict: Option<String>,
    coverage_state: Option<String>,
    robots_txt_state: Option<String>,
    indexing_state: Option<String>,
    page_fetch_state: Option<String>,
    last_crawl_time: Option<String>,
    google_canonical: Option<String>,
    user_canonical: Option<String>,
    sitemap: Vec<String>,
    referring_urls: Vec<String>,
}

impl InspectResponse {
    /// Absent when Google gives no verdict.
    pub(super) fn about(self, url: &Url) -> Option<Inspection> {
        let result = self.inspection_result.index_status_result;
        // A timestamp of zero is an unset one.
        let last_crawl = result.last_crawl_time.as_ref().and_then(|at| at.parse().ok());
        let last_crawl = last_crawl.filter(|at: &Time| at.unix() > 0);
        let other = |canonical: &Option<String>| Url::parse(canonical.as_ref()?).ok().filter(|other| other != url);
        // Google names a canonical only if it has indexed that, so the story is in under another spelling.
        let respelled = other(&result.google_canonical).is_some_and(|other| Key::of(&other) == Key::of(url));
        let elsewhere = other(&result.google_canonical).or_else(|| other(&result.user_canonical)).is_some();
        let obstacle = result.obstacle(elsewhere, last_crawl.is_some());
        let known = obstacle != Obstacle::NotCrawled || !result.sitemap.is_empty() || !result.referring_urls.is_empty();
        let state = match result.verdict.as_deref()? {
            "PASS" => IndexState::Indexed,
            "NEUTRAL" if respelled && obstacle == Obstacle::OtherCanonical => IndexState::Indexed,
            "NEUTRAL" if !known => IndexState::UnknownToGoogle,
            "NEUTRAL" | "FAIL" => IndexState::NotIndexed,
            _ => return None,
        };
        Some(Inspection {
            state,
            obstacle: (state != IndexState::Indexed).then_some(obstacle),
            coverage: result.coverage_state.map(|words| clean(&words).chars().take(LONGEST_WORDING).collect()),
            last_crawl,
            canonical: result.google_canonical.as_deref().map(clean),
        })
    }
}

impl IndexStatusResult {
    fn obstacle(&self, elsewhere: bool, crawled: bool) -> Obstacle {
        let states = [&self.robots_txt_state, &self.indexing_state, &self.page_fetch_state];
        match states.map(|state| state.as_deref().unwrap_or_default()) {
            ["DISALLOWED", ..] | [.., "BLOCKED_ROBOTS_TXT"] => Obstacle::Disallowed,
            [_, "BLOCKED_BY_META_TAG" | "BLOCKED_BY_HTTP_HEADER", _] => Obstacle::Noindex,
            [.., "ACCESS_DENIED" | "ACCESS_FORBIDDEN" | "BLOCKED_4XX"] => Obstacle::Refused,
            [.., "SOFT_404" | "NOT_FOUND" | "SERVER_ERROR" | "REDIRECT_ERROR" | "INVALID_URL"] => Obstacle::FetchFailed,
            _ if elsewhere => Obstacle::OtherCanonical,
            [.., fetch] if crawled || fetch == "SUCCESSFUL" => Obstacle::PassedOver,
            _ => Obstacle::NotCrawled,
        }
    }
}

impl GoogleClient {
    pub async fn inspect(&self, property: &str, url: &Url) -> Result<Inspection, GoogleRefusal> {
        let asked = json!({"inspectionUrl": url, "siteUrl": property, "languageCode": "en-US"});
        let answer: InspectResponse = self.call("v1/urlInspection/index:inspect", Some(property), Some(asked)).await?;
        Ok(answer.about(url).ok_or(EngineError::Unreadable)?)
    }
}
