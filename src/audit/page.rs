//! A check of a story's own page: fetching it, reading it, and keeping what the rules find.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};

use anyhow::Result;
use chrono_tz::Tz;
use futures_util::{StreamExt, stream};

use super::record::{CheckedStory, PageRecord};
use super::rules::course::MISSED_FOR;
use super::rules::robots::forbidding;
use super::rules::story::{self, Viewpoint};
use super::state::RobotsFile;
use crate::config::Site;
use crate::core::response::Response;
use crate::core::{SiteId, Time};
use crate::fetch::{Fetcher, Request};
use crate::sources::visit::Visit;
use crate::store::Store;
use crate::stories::article::Article;
use crate::stories::pages::{PageCheck, Target};

/// A panic while reading gives a check without a result.
pub async fn check(fetcher: &Fetcher, site: &Site, target: Target, now: Time) -> PageCheck {
    match fetcher.get(Request::story(&target.url, site)).await {
        Ok(response) => catch_unwind(AssertUnwindSafe(|| read(target.clone(), &response, site.timezone, now)))
            .unwrap_or_else(|_| PageCheck::unanswered(target, None)),
        Err(error) => PageCheck::unanswered(target, Some(error)),
    }
}

/// Runs the checks, `at_once` at a time, and gives them in their order. Once one `is_throttled`, those that
/// are unfinished are dropped.
pub async fn until_throttled<F: Future>(
    checks: Vec<F>,
    at_once: usize,
    is_throttled: impl Fn(&F::Output) -> bool,
) -> Vec<F::Output> {
    let numbered: Vec<_> = checks.into_iter().enumerate().map(async |(place, check)| (place, check.await)).collect();
    let (mut running, mut done) = (stream::iter(numbered).buffer_unordered(at_once), BTreeMap::new());
    while let Some((place, check)) = running.next().await {
        let must_stop = is_throttled(&check);
        done.insert(place, check);
        if must_stop {
            break;
        }
    }
    done.into_values().collect()
}

pub fn read(target: Target, response: &Response, zone: Tz, now: Time) -> PageCheck {
    let visit = Visit::in_zone(response, None, zone);
    let access = visit.access();
    let page =
        if access.is_success() && access.login.is_none() { visit.parsed.article(response) } else { Default::default() };
    let (redirects, retry_after) = (response.redirects.clone(), response.asked_rest(now));
    PageCheck { target, access: Some(access), error: None, redirects, retry_after, page }
}

/// Stores what a check has found. One without a result leaves the record as it was, and gives none.
pub fn record(
    store: &Store,
    site: SiteId,
    article: &Article,
    check: &PageCheck,
    robots: &[RobotsFile],
    view: Viewpoint,
) -> Result<Option<PageRecord>> {
    if !story::is_conclusive(check) {
        return Ok(None);
    }
    let url = &check.target.url;
    let mut found = story::findings(check, article.published, view);
    found.extend(forbidding(robots, url, view.watched));
    found.sort_by_key(|finding| finding.fault);
    let record = PageRecord::after(store.page_record(article.id)?, url, found, check.page.wordpress, view.now);
    store.save_page_record(site, article.id, &record)?;
    Ok(Some(record))
}

/// The latest new stories and those that incidents concern, newest first, as they look side by side.
pub fn stories(store: &Store, id: SiteId, site: &Site, now: Time) -> Result<Vec<CheckedStory>> {
    let mut stories = store.checked_stories(id, now - MISSED_FOR)?;
    story::compare(&mut stories.iter_mut().map(|story| &mut story.page.findings).collect::<Vec<_>>(), Some(site));
    if stories.iter().any(CheckedStory::is_missing) {
        let listed = store.listed_articles(id)?;
        for story in &mut stories {
            story.unlisted = !listed.contains(&story.id);
        }
    }
    Ok(stories)
}
