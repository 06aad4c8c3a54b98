//! Checks of stories' own pages, whoever asks for them.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use chrono_tz::Tz;
use futures_util::{StreamExt, stream};
use serde::{Deserialize, Serialize};
use tokio::time::timeout;
use url::Url;

use crate::config::Site;
use crate::core::{FetchError, Firewall, Redirect, Response, Span, Step, StoryId, Time};
use crate::fetch::{Fetcher, Request};
use crate::job::Turn;
use crate::read::access::PageAccess;
use crate::read::listing::Unreadable;
use crate::read::story_page::StoryPage;
use crate::sources::visit::Visit;
use crate::urls::Key;
use crate::urls::home::is_root;

/// A page that is to be checked.
#[derive(Clone, Debug)]
pub struct Target {
    pub url: Url,
    /// The key under which its link was met, which may lack parameters that `url` has.
    pub key: Key,
    /// Absent for a story that this round has only just met.
    pub story: Option<StoryId>,
    pub purpose: Purpose,
    /// A canonical link to another address on the site is fetched too.
    pub tries_canonical: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Purpose {
    /// What the page says of its story, and whether it is sound.
    First,
    /// The same, for a story that only the CMS has told of, and lately. Its page may be yet to come.
    Early,
    /// Whether it is sound now.
    Again,
    /// Only whether it has moved or gone. A 404 is then expected, and no finding.
    Whereabouts,
}

#[derive(Clone, Debug)]
pub struct PageCheck {
    pub target: Target,
    /// Absent when no answer came.
    pub access: Option<PageAccess>,
    /// Why no answer came. Absent too when the round stopped waiting, which may be our own rate limit's doing.
    pub error: Option<FetchError>,
    pub redirects: Vec<Redirect>,
    /// The rest that a refusal asked for.
    pub retry_after: Option<Span>,
    /// Empty after an error status, and behind a login.
    pub page: StoryPage,
    /// What its canonical address answered, if that was fetched.
    pub canonical_status: Option<u16>,
}

/// Why a check says nothing of the page.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum NoResult {
    Firewall(Firewall),
    /// Status 429.
    Throttled,
    OwnLimit(Step),
}

impl Target {
    /// A stored story, whose page has had its first check.
    pub fn again(story: StoryId, url: Url) -> Self {
        Self { key: Key::of(&url), url, story: Some(story), purpose: Purpose::Again, tries_canonical: true }
    }

    pub fn is_first(&self) -> bool {
        matches!(self.purpose, Purpose::First | Purpose::Early)
    }

    /// Whether `url` is only another spelling of its address.
    pub fn is_at(&self, url: &Url) -> bool {
        [self.key, Key::of(&self.url)].contains(&Key::of(url))
    }
}

impl PageCheck {
    pub fn unanswered(target: Target, error: Option<FetchError>) -> Self {
        Self {
            target,
            access: None,
            error,
            redirects: Vec::new(),
            retry_after: None,
            page: StoryPage::default(),
            canonical_status: None,
        }
    }

    /// The server has had enough requests for now. Any other refusal may be this one page's.
    pub fn is_throttled(&self) -> bool {
        self.retry_after.is_some() && self.access.as_ref().is_some_and(|access| access.status == 429)
    }

    /// Whether it says anything of the page. We may have stopped waiting, too.
    pub fn is_conclusive(&self) -> bool {
        (self.access.is_some() || self.error.is_some()) && self.no_result().is_none() && !self.is_too_early()
    }

    pub fn is_too_early(&self) -> bool {
        self.target.purpose == Purpose::Early && self.is_missing()
    }

    /// The address leads to no page of its own.
    pub fn is_missing(&self) -> bool {
        self.access.as_ref().is_some_and(|access| matches!(access.status, 404 | 410))
            || self.page.interstitial == Some(Unreadable::SoftNotFound)
            || self.redirects.last().is_some_and(|hop| is_root(&hop.to))
    }

    pub fn no_result(&self) -> Option<NoResult> {
        match (&self.access, &self.error) {
            (Some(PageAccess { firewall: Some(firewall), .. }), _) => Some(NoResult::Firewall(*firewall)),
            (Some(access), _) => (access.status == 429).then_some(NoResult::Throttled),
            (None, error) => error.as_ref().map(|it| it.step).filter(|it| it.is_own_limit()).map(NoResult::OwnLimit),
        }
    }

    pub fn has_dead_canonical(&self) -> bool {
        matches!(self.canonical_status, Some(404 | 410))
    }

    /// Fetches the canonical address, if that is asked for and is another one on the site.
    pub async fn try_canonical(&mut self, fetcher: &Fetcher, site: &Site) {
        let is_fetched = |url: &Url| {
            Key::of(url) == Key::of(&self.target.url)
                || self.redirects.iter().any(|hop| Key::of(&hop.to) == Key::of(url))
        };
        let is_wanted = |url: &&Url| self.target.tries_canonical && site.may_visit(url) && !is_fetched(url);
        if let Some(url) = self.page.canonical.as_ref().filter(is_wanted) {
            self.canonical_status = fetcher.get(Request::story(url, site)).await.ok().map(|response| response.status);
        }
    }

    pub fn is_success(&self) -> bool {
        self.access.as_ref().is_some_and(PageAccess::is_success)
    }
}

/// A page that takes longer than `patience`, or a panic while reading it, gives a check without a result.
pub async fn check_pages(turn: &Turn, targets: Vec<Target>, at_once: usize, patience: Duration) -> Vec<PageCheck> {
    let (site, now) = (turn.site(), turn.clock.now());
    let check = |target: Target| async move {
        let mut check = match timeout(patience, turn.fetcher.get(Request::story(&target.url, site))).await {
            Ok(Ok(response)) => catch_unwind(AssertUnwindSafe(|| read(target.clone(), &response, site.timezone, now)))
                .unwrap_or_else(|_| PageCheck::unanswered(target, None)),
            Ok(Err(error)) => PageCheck::unanswered(target, Some(error)),
            Err(_) => PageCheck::unanswered(target, None),
        };
        // Without an answer in time, the canonical address counts as not fetched.
        let _ = timeout(patience, check.try_canonical(&turn.fetcher, site)).await;
        check
    };
    until_throttled(targets.into_iter().map(check).collect(), at_once, PageCheck::is_throttled).await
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
    let mut access = visit.access();
    let page: StoryPage =
        if access.is_success() && access.login.is_none() { visit.parsed.story(response) } else { Default::default() };
    if page.interstitial == Some(Unreadable::Challenge) {
        access =
            PageAccess { status: access.status, firewall: Some(Firewall::by_server(response)), ..Default::default() };
    }
    let (redirects, retry_after) = (response.redirects.clone(), response.asked_rest(now));
    PageCheck { target, access: Some(access), error: None, redirects, retry_after, page, canonical_status: None }
}
