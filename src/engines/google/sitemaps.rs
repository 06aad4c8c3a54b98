//! The sitemaps that were submitted in Search Console.

use chrono::{NaiveDate, NaiveTime};
use serde::Deserialize;
use serde_json::Value;

use super::client::GoogleClient;
use super::refusal::GoogleRefusal;
use crate::core::plain::clean;
use crate::engines::figures::SubmittedSitemap;

/// Sitemaps are kept in the job's state, which each turn reads.
const MOST_KEPT: usize = 100;

#[derive(Default, Deserialize)]
#[serde(default)]
struct SitemapsList {
    sitemap: Vec<Sitemap>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Sitemap {
    path: String,
    last_downloaded: Option<String>,
    is_pending: bool,
    errors: Value,
    warnings: Value,
}

impl From<Sitemap> for SubmittedSitemap {
    fn from(sitemap: Sitemap) -> Self {
        // Google writes 64-bit numbers as strings.
        let count = |count: Value| count.as_str().and_then(|text| text.parse().ok()).or(count.as_u64()).unwrap_or(0);
        // The discovery document calls it a timestamp, and shows a bare date.
        let day = |text: &str| Some(text.parse::<NaiveDate>().ok()?.and_time(NaiveTime::MIN).and_utc().into());
        Self {
            url: clean(&sitemap.path),
            last_downloaded: sitemap.last_downloaded.and_then(|text| text.parse().ok().or_else(|| day(&text))),
            pending: sitemap.is_pending,
            errors: count(sitemap.errors),
            warnings: count(sitemap.warnings),
        }
    }
}

impl GoogleClient {
    /// Those with errors first, and then the most lately read.
    pub async fn sitemaps(&self, property: &str) -> Result<Vec<SubmittedSitemap>, GoogleRefusal> {
        let listed: SitemapsList = self.call_on(property, "sitemaps", None).await?;
        let mut sitemaps: Vec<SubmittedSitemap> = listed.sitemap.into_iter().map(Into::into).collect();
        sitemaps.sort_by_key(|sitemap| std::cmp::Reverse((sitemap.errors, sitemap.last_downloaded)));
        sitemaps.truncate(MOST_KEPT);
        Ok(sitemaps)
    }
}
