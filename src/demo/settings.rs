//! The config under which the demo's monitor runs.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use chrono_tz::Tz;
use serde_json::{Value, json};

use super::crawlers;
use super::editors::WATCHED_DESKS;
use super::newsroom::{FEED, Newsroom, SITEMAP};
use crate::config::Config;
use crate::core::Span;

pub const LOG: &str = "access.log";

pub fn path(folder: &Path) -> PathBuf {
    folder.join("newsmon.yaml")
}

/// Nothing in it leads off this machine.
pub fn write(
    folder: &Path,
    newsroom: &Newsroom,
    zone: Tz,
    interval: Span,
    search_console: Option<&Value>,
) -> Result<Arc<Config>> {
    let mut ranges = serde_json::Map::new();
    for (crawler, list) in crawlers::address_lists() {
        let name = format!("{crawler}.json");
        fs::write(folder.join(&name), list)?;
        ranges.insert(crawler.into(), name.into());
    }
    let categories: Vec<_> =
        newsroom.desks[..WATCHED_DESKS].iter().map(|desk| json!({"url": desk.path, "name": desk.label})).collect();
    let mut config = json!({
        "timezone": zone.name(),
        "language": newsroom.language,
        "http": {"per_host_rate": 0},
        "email": {"from": "newsmon@herald.example", "to": "seo@herald.example"},
        "digest": "off",
        "browser": "off",
        "crawlers": {"dns": false, "ranges": ranges},
        "sites": [{
            "name": newsroom.name,
            "url": newsroom.origin,
            "interval": interval.to_string(),
            "categories": categories,
            "feeds": FEED,
            "sitemaps": SITEMAP,
            "access_logs": LOG,
        }],
    });
    if let Some(settings) = search_console {
        config["search_console"] = settings.clone();
    }
    let path = path(folder);
    fs::write(&path, format!("{config:#}\n"))?;
    let mut config = Config::load(&path)?;
    config.http.use_proxies = false;
    Ok(Arc::new(config))
}
