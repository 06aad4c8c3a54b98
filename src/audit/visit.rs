//! Fetches one address as a crawler would, and notes what stands in the way.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use chrono_tz::Tz;
use tokio::sync::OnceCell;
use url::Url;

use crate::config::{Alerts, Browser, Config, Http, Site, system_zone};
use crate::fetch::browser::{RenderError, Rendered, Renderer};
use crate::fetch::{Fetcher, Request};
use crate::judge::access::findings::{self, Role};
use crate::model::Time;
use crate::model::access::{Fault, Finding, Login, PageAccess, Proof};
use crate::model::crawler::Crawler;
use crate::model::response::Response;
use crate::model::robots::{RobotsAnswer, robots_url};
use crate::read::Document;
use crate::read::access::page_access;

/// Googlebot keeps this much of a page. Whether its 2 MB are decimal is unconfirmed, so this is the larger.
pub const GOOGLE_BYTES: usize = 2 << 20;
/// A site's links cannot make an audit read more robots.txt files than this.
const MOST_ORIGINS: usize = 50;

pub struct Tools {
    pub fetcher: Fetcher,
    pub renderer: Renderer,
    pub watched: Vec<&'static Crawler>,
    /// For an address that belongs to no configured site.
    pub zone: Tz,
    pub now: Time,
}

impl Tools {
    /// Without a config, the defaults.
    pub fn new(config: Option<&Config>, now: Time) -> anyhow::Result<Self> {
        let http = config.map_or_else(Http::default, |config| config.http.clone());
        let fetcher = Fetcher::new(&http)?;
        Ok(Self {
            renderer: Renderer::new(config.map_or(&Browser::Auto, |config| &config.browser), &http, &fetcher),
            fetcher,
            watched: config.map_or_else(Crawler::usually_watched, |config| config.crawlers.watch.clone()),
            zone: config.map_or_else(system_zone, |config| config.timezone),
            now,
        })
    }
}

pub struct Auditor<'a> {
    pub(super) tools: &'a Tools,
    pub(super) site: Option<&'a Site>,
    robots: RefCell<BTreeMap<Url, Rc<OnceCell<Rc<RobotsAnswer>>>>>,
    findings: RefCell<Vec<Finding>>,
}

/// A successful answer with no login in the way, except perhaps a form.
pub struct Visit {
    pub response: Response,
    pub access: PageAccess,
}

impl<'a> Auditor<'a> {
    pub fn new(tools: &'a Tools, site: Option<&'a Site>) -> Self {
        Self { tools, site, robots: RefCell::default(), findings: RefCell::default() }
    }

    pub fn add(&self, found: impl IntoIterator<Item = Finding>) {
        self.findings.borrow_mut().extend(found);
    }

    /// Each finding once, worst first, and none about a crawler that is not watched.
    pub fn finish(self) -> Vec<Finding> {
        let mut all = self.findings.into_inner();
        all.retain(|finding| finding.agent.is_none() || self.tools.watched.iter().any(|it| finding.concerns(it.name)));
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

    /// The robots.txt that governs `url`, fetched once. Another site's is left alone.
    pub async fn robots(&self, url: &Url) -> Option<Rc<RobotsAnswer>> {
        let file = robots_url(url);
        let known = self.robots.borrow().contains_key(&file);
        if !known && (self.robots.borrow().len() >= MOST_ORIGINS || self.site.is_some_and(|site| !site.may_visit(url)))
        {
            return None;
        }
        let cell = self.robots.borrow_mut().entry(file.clone()).or_default().clone();
        let read = async || {
            let fetched = self.tools.fetcher.get(Request::new(&file, self.site)).await;
            let answer = RobotsAnswer::of(&fetched);
            self.add(findings::of_robots_file(&file, &fetched, &answer, &self.tools.watched));
            Rc::new(answer)
        };
        Some(cell.get_or_init(read).await.clone())
    }

    pub async fn forbidding(&self, url: &Url, asked: &Url) -> Vec<Finding> {
        match self.robots(url).await.as_deref() {
            Some(RobotsAnswer::Rules(rules)) => findings::of_rules(rules, url, asked, &self.tools.watched),
            _ => Vec::new(),
        }
    }

    /// What the answer shows by itself, and the answer if there is something to read in it.
    pub async fn visit(&self, url: &Url, role: Role) -> (Vec<Finding>, Option<Visit>) {
        let mut found = self.forbidding(url, url).await;
        let stay_on_site = role == Role::Article && self.site.is_some();
        let response = match self.tools.fetcher.get(Request { stay_on_site, ..Request::new(url, self.site) }).await {
            Ok(response) => response,
            Err(error) => {
                found.push(findings::of_failure(url, &error, role));
                return (found, None);
            }
        };
        let access = page_access(&response, self.zone());
        let slow_after = self.site.map_or(Alerts::default(), |site| site.alerts).slow_after;
        found.extend(findings::of_answer(url, &response, &access, slow_after));
        found.extend(findings::of_directives(url, &access, role, &self.tools.watched, self.tools.now));
        if access.login.is_none() {
            for hop in &response.redirects {
                found.extend(self.forbidding(&hop.to, url).await);
            }
        }
        let readable = response.is_success() && matches!(access.login, None | Some(Login::Form));
        (found, readable.then_some(Visit { response, access }))
    }

    /// The page after its scripts have run, with what they changed for crawlers added to `found`.
    pub async fn render(&self, url: &Url, visit: &Visit, role: Role, found: &mut Vec<Finding>) -> Option<Shown> {
        let rendered = match self.tools.renderer.render(&visit.response.url, self.site).await {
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
        let page = Response {
            url: rendered.url,
            status: 200,
            headers: vec![("content-type".into(), Rendered::CONTENT_TYPE.into())],
            body: rendered.html.into(),
            redirects: Vec::new(),
            ..visit.response
        };
        let mut access = page_access(&page, self.zone());
        let was_there = |effect| visit.access.directives.iter().any(|raw| raw.effect == effect);
        access.directives.retain(|directive| !was_there(directive.effect));
        let added = findings::of_directives(url, &access, role, &self.tools.watched, self.tools.now);
        let hiding = added.into_iter().filter(|finding| finding.fault == Fault::Noindex);
        found.extend(hiding.map(|finding| Finding { fault: Fault::ScriptNoindex, ..finding }));
        Some(Shown { page, resources: rendered.resources })
    }

    /// Crawlers do not load what robots.txt forbids, even to render a page that it allows.
    pub async fn forbidden_resources(&self, shown: &Shown) -> Vec<Finding> {
        let mut found = Vec::new();
        for url in &shown.resources {
            let sure = self.forbidding(url, url).await.into_iter().filter(|finding| finding.fault == Fault::Disallowed);
            found.extend(sure.map(|finding| Finding { fault: Fault::ScriptDisallowed, ..finding }));
        }
        found
    }

    /// The page's canonical link, in its markup or its `Link` header.
    pub fn canonical(&self, url: &Url, response: &Response, in_markup: Option<&Url>, role: Role) -> Vec<Finding> {
        let links = response.headers_named("link").flat_map(|value| value.split('<'));
        let in_header = links
            .filter_map(|link| link.split_once('>'))
            .filter(|(_, parameters)| parameters.to_ascii_lowercase().replace(['"', ' '], "").contains("rel=canonical"))
            .filter_map(|(target, _)| response.url.join(target).ok());
        let all = in_header.chain(in_markup.cloned());
        all.filter_map(|canonical| findings::of_canonical(url, &response.url, &canonical, role)).collect()
    }
}

/// A page as the browser showed it.
pub struct Shown {
    pub page: Response,
    resources: Vec<Url>,
}
