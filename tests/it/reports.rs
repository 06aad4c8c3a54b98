//! `status`, `export`, alert mail, the digest and the dashboard.

mod alerts;
pub mod browser;
mod candour;
mod counts;
mod digest;
mod export;
mod pages;
mod status;
pub mod web;

use serde_json::json;

use crate::support::{Story, Watch};

const MARKUP: &str = r#"<img src=x onerror="alert(1)"> 속보"#;

/// A site that has had its first poll.
fn watched() -> Watch {
    let watch = Watch::new();
    watch.poll();
    watch
}

/// Publishes a story with this headline a minute from now.
fn publish(watch: &Watch, desk: &str, title: &str) -> Story {
    let story = watch.paper.publish(desk, 1);
    watch.paper.retitle(&story, title);
    story
}

/// Adds a site that shares the paper, and gives its part of the config.
fn add_site<'a>(watch: &'a mut Watch, name: &str) -> &'a mut serde_json::Value {
    let site = json!({"name": name, "url": watch.paper.url("/"), "interval": "5m", "feeds": [crate::support::FEED]});
    let sites = watch.config["sites"].as_array_mut().unwrap();
    sites.push(site);
    sites.last_mut().unwrap()
}
