//! A stand-in for Search Console on loopback, which indexes what the simulated Googlebot has fetched.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow};
use aws_lc_rs::encoding::AsDer;
use aws_lc_rs::rsa::{KeyPair, KeySize};
use axum::Router;
use axum::http::Uri;
use base64::Engine;
use chrono::Datelike;
use serde_json::{Value, json};

use super::newsroom::{SITEMAP, Server};
use crate::clock::Clock;
use crate::core::{Span, Time};

const KEY_FILE: &str = "account.json";

/// When Googlebot first fetched a path.
type Crawled = dyn Fn(&str) -> Option<Time> + Send + Sync;

struct Google {
    site: String,
    clock: Clock,
    crawled: Box<Crawled>,
}

/// Starts it for the site at `site`, an origin, and gives the config's `search_console`.
pub fn start(
    folder: &Path,
    site: &str,
    clock: Clock,
    crawled: impl Fn(&str) -> Option<Time> + Send + Sync + 'static,
) -> Result<(Server, Value)> {
    let (listener, origin) = Server::bind().context("cannot listen on loopback for the demo")?;
    let account = json!({
        "client_email": "newsmon@demo.example",
        "private_key": throwaway_key()?,
        "token_uri": format!("{origin}/token"),
    });
    std::fs::write(folder.join(KEY_FILE), account.to_string())?;
    let google = Arc::new(Google { site: site.into(), clock, crawled: Box::new(crawled) });
    let answer = move |uri: Uri, body: String| {
        std::future::ready(google.answer(uri.path(), &serde_json::from_str(&body).unwrap_or_default()).to_string())
    };
    let server = Server::start(listener, Router::new().fallback(answer))?;
    Ok((server, json!({"key_file": KEY_FILE, "api_url": format!("{origin}/")})))
}

fn throwaway_key() -> Result<String> {
    let der = KeyPair::generate(KeySize::Rsa2048).and_then(|key| key.as_der());
    let der = der.map_err(|_| anyhow!("cannot make a key for the demo"))?;
    let text = base64::prelude::BASE64_STANDARD.encode(der.as_ref());
    Ok(format!("-----BEGIN PRIVATE KEY-----\n{text}\n-----END PRIVATE KEY-----\n"))
}

impl Google {
    fn answer(&self, path: &str, asked: &Value) -> Value {
        let (site, now) = (&self.site, self.clock.now());
        match path.rsplit('/').next().unwrap_or_default() {
            "token" => json!({"access_token": "demo"}),
            "sites" => json!({"siteEntry": [{"siteUrl": format!("{site}/"), "permissionLevel": "siteFullUser"}]}),
            "sitemaps" => {
                json!({"sitemap": [{"path": format!("{site}{SITEMAP}"), "lastDownloaded": now - Span::minutes(9)}]})
            }
            "query" if asked["startRow"] == 0 => json!({"rows": traffic(&asked["type"], now)}),
            "index:inspect" => {
                let url = asked["inspectionUrl"].as_str().unwrap_or_default();
                json!({"inspectionResult": {"indexStatusResult": self.inspect(url, now)}})
            }
            _ => json!({}),
        }
    }

    /// Indexing follows the crawl by 5 to 44 minutes, and one story in forty is passed over.
    fn inspect(&self, url: &str, now: Time) -> Value {
        let Some(crawled) = (self.crawled)(url.trim_start_matches(&self.site)).filter(|at| *at <= now) else {
            return json!({"verdict": "NEUTRAL", "coverageState": "URL is unknown to Google"});
        };
        let luck = crawled.unix() % 41;
        let (verdict, wording) = match luck < 40 && now - crawled >= Span::minutes(5 + luck) {
            true => ("PASS", "Submitted and indexed"),
            false => ("NEUTRAL", "Crawled - currently not indexed"),
        };
        json!({"verdict": verdict, "coverageState": wording, "lastCrawlTime": crawled})
    }
}

/// A row for each finished day of the last three weeks.
fn traffic(surface: &Value, now: Time) -> Vec<Value> {
    let usual = match surface.as_str() {
        Some("WEB") => 5200,
        Some("DISCOVER") => 8400,
        _ => 900,
    };
    let row = |days_ago| {
        let day = (now - Span::days(days_ago)).utc().date_naive();
        let clicks = usual * (85 + day.ordinal() * 37 % 31) / 100;
        json!({"keys": [day.to_string()], "clicks": clicks, "impressions": clicks * 19})
    };
    (3..24).map(row).collect()
}
