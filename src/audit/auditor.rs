//! Fetches one address as a crawler would, and notes what stands in the way.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use chrono_tz::Tz;
use futures_util::{StreamExt, stream};
use indicatif::ProgressBar;
use tokio::sync::OnceCell;
use url::Url;

use super::finding::{Finding, Proof};
use super::rules::findings::{self, Role};
use crate::config::{Alerts, Browser, Config, Http, Site, system_zone};
use crate::core::{Crawler, Fault, FetchError, Response, Time};
use crate::fetch::browser::{RenderError, Renderer};
use crate::fetch::{BodyLimit, Fetcher, Request};
use crate::read::Document;
use crate::read::access::{Login, PageAccess};
use crate::read::robots::{RobotsAnswer, robots_url};
use crate::sources::visit::{RenderedPage, Visit};

/// What Google's other crawlers keep. The audit reads past Googlebot's limit, to tell what that cuts off.
pub const STORY_BYTES: usize = 15 << 20;
/// Requests that are out together, so that a round's polls still get their turn.
pub const AT_ONCE: usize = 4;
/// A site's links cannot make an audit read more robots.txt files than this.
const MOST_ORIGINS: usize = 50;

pub struct AuditTools {
    pub fetcher: Fetcher,
    pub renderer: Arc<Renderer>,
    pub watched: Vec<&'static Crawler>,
    /// For an address that belongs to no configured site.
    pub zone: Tz,
    pub now: Time,
}

impl AuditTools {
    /// Without a config, the defaults. `typed` is the address that the user asked about, if any.
    pub fn new(config: Option<&Config>, typed: Option<&Url>, now: Time) -> anyhow::Result<Self> {
        let http = config.map_or_else(Http::default, |config| config.http.clone());
        let mut fetcher = Fetcher::new(&http)?;
        if let Some(typed) = typed {
            fetcher = fetcher.exploring(typed);
        }
        Ok(Self::with_fetcher(config, &http, fetcher, now))
    }

    pub fn with_fetcher(config: Option<&Config>, http: &Http, fetcher: Fetcher, now: Time) -> Self {
        Self {
            renderer: Arc::new(Renderer::new(config.map_or(&Browser::Auto, |config| &config.browser), http, &fetcher)),
            fetcher,
            watched: config.map_or_else(Crawler::usually_watched, |config| config.crawlers.watch.clone()),
            zone: config.map_or_else(system_zone, |config| config.timezone),
            now,
        }
    }
}

pub struct Auditor<'a> {
    pub(super) tools: &'a AuditTools,
    pub(super) site: Option<&'a Site>,
    robots: Mutex<BTreeMap<Url, Arc<OnceCell<Arc<RobotsAnswer>>>>>,
    findings: Mutex<Vec<Finding>>,
    resting: Vec<Url>,
    /// The addresses that have answered with their own content, or have said that they are gone.
    seen: Mutex<BTreeSet<String>>,
}

impl<'a> Auditor<'a> {
    pub fn new(tools: &'a AuditTools, site: Option<&'a Site>) -> Self {
        Self {
            tools,
            site,
            robots: Mutex::default(),
            findings: Mutex::default(),
            resting: Vec::new(),
            seen: Mutex::default(),
        }
    }

    /// The auditor does not fetch these sources.
    pub fn sparing(self, resting: Vec<Url>) -> Self {
        Self { resting, ..self }
    }

    pub fn add(&self, found: impl IntoIterator<Item = Finding>) {
        locked(&self.findings).extend(found);
    }

    pub fn has_found(&self, fault: Fault) -> bool {
        locked(&self.findings).iter().any(|finding| finding.fault == fault)
    }

    pub(super) fn note_seen(&self, url: &Url) {
        locked(&self.seen).insert(url.to_string());
    }

    pub fn has_seen(&self, url: &str) -> bool {
        locked(&self.seen).contains(url)
    }

    /// Each finding once, worst first, and none about a crawler that is not watched.
    pub fn finish(self) -> Vec<Finding> {
        let mut all = std::mem::take(&mut *locked(&self.findings));
        let watched = || self.tools.watched.iter().flat_map(|crawler| [Some(*crawler), crawler.for_news()]).flatten();
        all.retain(|finding| finding.agent.is_none() || watched().any(|crawler| finding.concerns(crawler.name)));
        all.sort_by(|a, b| (a.fault, &a.url, a.agent).cmp(&(b.fault, &b.url, b.agent)));
        all.dedup();
        all
    }

    pub fn zone(&self) -> Tz {
        self.site.map_or(self.tools.zone, |site| site.timezone)
    }

    pub fn document<'r>(&self, response: &'r Response) -> Document<'r> {
        Document::of(response, self.zone())
    }

    pub fn visit<'r>(&'r self, response: &'r Response) -> Visit<'r> {
        Visit::in_zone(response, self.site, self.zone())
    }

    /// The robots.txt that governs `url`, fetched once. Another site's is left alone.
    pub async fn robots(&self, url: &Url) -> Option<Arc<RobotsAnswer>> {
        let file = robots_url(url);
        let cell = {
            let mut files = locked(&self.robots);
            let may_read = files.len() < MOST_ORIGINS && self.site.is_none_or(|site| site.may_visit(url));
            (may_read || files.contains_key(&file)).then(|| files.entry(file.clone()).or_default().clone())?
        };
        let read = || async {
            let fetched = self.tools.fetcher.get(Request::new(&file, self.site)).await;
            let answer = RobotsAnswer::of(&fetched);
            if !matches!(answer, RobotsAnswer::Unavailable(_)) {
                self.note_seen(&file);
            }
            self.add(findings::of_robots_file(&file, &fetched, &answer, &self.tools.watched));
            Arc::new(answer)
        };
        Some(cell.get_or_init(read).await.clone())
    }

    pub async fn forbidding(&self, url: &Url, asked: &Url) -> Vec<Finding> {
        match self.robots(url).await.as_deref() {
            Some(RobotsAnswer::Rules(rules)) => findings::of_rules(rules, url, asked, &self.tools.watched),
            _ => Vec::new(),
        }
    }

    /// The rules against the addresses that `url` redirects through.
    pub async fn forbidding_hops(&self, url: &Url, response: &Response) -> Vec<Finding> {
        let mut found = Vec::new();
        for hop in &response.redirects {
            found.extend(self.forbidding(&hop.to, url).await);
        }
        found
    }

    pub async fn get(&self, url: &Url, role: Role) -> Result<Response, FetchError> {
        self.tools.fetcher.get(self.request(url, role)).await
    }

    pub(super) fn request<'r>(&'r self, url: &'r Url, role: Role) -> Request<'r> {
        let mut request = Request::new(url, self.site);
        if role == Role::Story {
            request.stay_on_site = self.site.is_some();
            request.body_limit = BodyLimit::Truncate(STORY_BYTES);
        }
        request
    }

    pub fn slowness(&self, url: &Url, response: &Response) -> Option<Finding> {
        let slow_after = self.site.map_or(Alerts::default(), |site| site.alerts).slow_after;
        (response.elapsed > slow_after).then(|| Fault::Slow.at(url, Proof::Took(response.elapsed)))
    }

    /// Fetches a source. `found` gets what robots.txt says of it, and why no answer came.
    pub async fn fetch_source(&self, url: &Url, role: Role, found: &mut Vec<Finding>) -> Option<Response> {
        found.extend(self.forbidding(url, url).await);
        if self.resting.contains(url) {
            return None;
        }
        self.get(url, role).await.inspect_err(|error| found.push(findings::of_failure(url, error, role))).ok()
    }

    /// Adds what a source's answer shows by itself. Returns whether there is something to read in it.
    pub async fn weigh(
        &self,
        url: &Url,
        role: Role,
        response: &Response,
        access: &PageAccess,
        found: &mut Vec<Finding>,
    ) -> bool {
        found.extend(findings::of_answer(url, access, &response.redirects));
        found.extend(findings::of_directives(url, access, role, &self.tools.watched, self.tools.now));
        if access.login.is_none() && access.firewall.is_none() {
            found.extend(self.slowness(url, response));
            found.extend(self.forbidding_hops(url, response).await);
        }
        access.is_success() && matches!(access.login, None | Some(Login::Form))
    }

    /// The page after its scripts have run, with what they changed for crawlers added to `found`.
    pub async fn render(
        &self,
        url: &Url,
        visit: &Visit<'_>,
        raw_access: &PageAccess,
        role: Role,
        found: &mut Vec<Finding>,
    ) -> Option<RenderedPage> {
        let rendered = match visit.render(&self.tools.renderer).await {
            Ok(rendered) => rendered,
            Err(RenderError::Off | RenderError::NotFound) => {
                found.push(Fault::NoBrowser.at(self.site.map_or(url, |site| &site.url), Proof::None));
                return None;
            }
            Err(error) => {
                found.push(Fault::NotRendered.at(url, Proof::quote(error)));
                return None;
            }
        };
        let mut access = self.visit(&rendered.page).access();
        let was_there = |effect| raw_access.directives.iter().any(|raw| raw.effect == effect);
        access.directives.retain(|directive| !was_there(directive.effect));
        let added = findings::of_directives(url, &access, role, &self.tools.watched, self.tools.now);
        let hiding = added.into_iter().filter(|finding| finding.fault == Fault::Noindex);
        found.extend(hiding.map(|finding| Finding { fault: Fault::ScriptNoindex, ..finding }));
        Some(rendered)
    }

    /// Crawlers do not load what robots.txt forbids, even to render a page that it allows.
    pub async fn forbidden_resources(&self, shown: &RenderedPage) -> Vec<Finding> {
        let mut found = Vec::new();
        for url in &shown.resources {
            let sure = self.forbidding(url, url).await.into_iter().filter(|finding| finding.fault == Fault::Disallowed);
            found.extend(sure.map(|finding| Finding { fault: Fault::ScriptDisallowed, ..finding }));
        }
        found
    }
}

fn locked<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Does the work a few pieces at a time, and keeps its order.
pub async fn each<F: Future>(work: Vec<F>, progress: &ProgressBar) -> Vec<F::Output> {
    let (mut results, mut done) = (stream::iter(work).buffered(AT_ONCE), Vec::new());
    while let Some(result) = results.next().await {
        progress.inc(1);
        done.push(result);
    }
    done
}
