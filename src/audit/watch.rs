//! Rereads a watched site's robots.txt files.

use futures_util::future::join_all;
use url::Url;

use super::state::{AccessSummary, RobotsRead};
use crate::config::Site;
use crate::core::Time;
use crate::fetch::{Fetcher, Request};
use crate::read::robots::{RobotsAnswer, robots_url};

/// Beside those of its sources, so that a feed cannot send newsmon to subdomains without end.
const OTHER_ORIGINS: usize = 8;

/// Fetches the files that are due, which in most rounds is none.
pub async fn reread_robots(fetcher: &Fetcher, site: &Site, summary: &AccessSummary, now: Time) -> Vec<RobotsRead> {
    let mut files: Vec<Url> = site.sources.iter().map(|source| robots_url(&source.url)).collect();
    files.sort();
    files.dedup();
    let most = files.len() + OTHER_ORIGINS;
    for page in summary.other_pages() {
        let file = robots_url(page);
        if files.len() < most && !files.contains(&file) && site.may_visit(page) {
            files.push(file);
        }
    }
    files.retain(|file| summary.is_due(file, site.interval, now));
    join_all(files.into_iter().map(|url| async move {
        let answer = RobotsAnswer::of(&fetcher.get(Request::new(&url, Some(site))).await);
        RobotsRead { url, answer }
    }))
    .await
}
