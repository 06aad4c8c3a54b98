//! Requests within a budget, each address once.

use rustc_hash::{FxHashMap, FxHashSet};
use url::Url;

use super::hidden::ShutOut;
use super::{BUDGET, Gap};
use crate::config::Site;
use crate::core::{Channel, Crawler, FetchError, Response};
use crate::fetch::{Fetcher, Request};
use crate::read::Hints;
use crate::read::access::Directive;
use crate::read::listing::{Listing, Shapes, Unreadable};
use crate::read::robots::{RobotsAnswer, robots_url};
use crate::sources::visit::{self, Visit};

pub struct Explorer<'a> {
    fetcher: Fetcher,
    typed: Url,
    /// Absent before there is a config.
    site: Option<&'a Site>,
    asked: FxHashSet<Url>,
    resting: Vec<Url>,
    progress: &'a (dyn Fn(&Url) + Sync),
    /// By the file's address.
    robots: FxHashMap<Url, RobotsAnswer>,
    /// Those that are watched.
    pub crawlers: &'a [&'static Crawler],
    pub left: usize,
    pub gaps: Vec<Gap>,
    /// The children of the indexes that were read.
    pub children: Vec<Url>,
}

/// A login that was typed goes to that origin only.
pub fn with_login(url: &Url, typed: &Url) -> Url {
    let mut url = url.clone();
    if url.origin() == typed.origin() {
        let _ = (url.set_username(typed.username()), url.set_password(typed.password()));
    }
    url
}

impl<'a> Explorer<'a> {
    pub fn new(
        fetcher: Fetcher,
        typed: &Url,
        crawlers: &'a [&'static Crawler],
        left: usize,
        progress: &'a (dyn Fn(&Url) + Sync),
    ) -> Self {
        let (asked, resting, robots, gaps, children) = Default::default();
        Self {
            fetcher,
            typed: typed.clone(),
            site: None,
            asked,
            resting,
            progress,
            robots,
            crawlers,
            left,
            gaps,
            children,
        }
    }

    /// The explorer's requests carry the site's headers and logins. The `resting` sources fail without one.
    pub fn of_site(fetcher: Fetcher, site: &'a Site, crawlers: &'a [&'static Crawler], resting: Vec<Url>) -> Self {
        Self { site: Some(site), resting, ..Self::new(fetcher, &site.url, crawlers, BUDGET, &|_| {}) }
    }

    pub fn hints<'b>(&'b self, shapes: &'b Shapes) -> Hints<'b> {
        visit::hints(self.site, None, Some(shapes))
    }

    /// Whether a request for it would be a new one, and within the budget.
    pub fn may_try(&mut self, url: &Url) -> bool {
        if self.left == 0 && !self.gaps.iter().any(|gap| matches!(gap, Gap::BudgetSpent)) {
            self.gaps.push(Gap::BudgetSpent);
        }
        self.left > 0 && !self.asked.contains(url) && self.site.is_none_or(|site| site.may_visit(url))
    }

    pub async fn get(&mut self, url: &Url) -> Result<Response, String> {
        if self.resting.contains(url) {
            return Err("it has asked to be left alone".into());
        }
        let response = self.fetch(url).await.ok_or("no requests are left")?.map_err(|failure| failure.detail)?;
        self.asked.insert(response.url.clone());
        self.successful(response)
    }

    async fn fetch(&mut self, url: &Url) -> Option<Result<Response, FetchError>> {
        self.left = self.left.checked_sub(1)?;
        self.asked.insert(url.clone());
        (self.progress)(url);
        Some(self.fetcher.get(Request::new(&with_login(url, &self.typed), self.site)).await)
    }

    /// The robots.txt that governs `url`. Absent when no request is left for it.
    pub async fn robots(&mut self, url: &Url) -> Option<&RobotsAnswer> {
        let file = robots_url(url);
        if !self.robots.contains_key(&file) {
            let answer = RobotsAnswer::of(&self.fetch(&file).await?);
            self.robots.insert(file.clone(), answer);
        }
        self.robots.get(&file)
    }

    /// Who is kept from what lies at the end of `way`, and has these `directives`. Absent when that cannot be told now.
    pub async fn shut_out(&mut self, way: &[&Url], directives: &[Directive]) -> Option<ShutOut> {
        // The daily search comes again, and `init` does not.
        let can_wait = self.site.is_some();
        for url in way {
            if matches!(self.robots(url).await?, RobotsAnswer::Unavailable(outage) if can_wait && outage.is_server_error())
            {
                return None;
            }
        }
        let robots: Vec<_> = way.iter().map(|url| (*url, &self.robots[&robots_url(url)])).collect();
        Some(ShutOut::of(self.crawlers, directives, &robots))
    }

    /// A challenge or an error status, in words.
    pub fn successful(&mut self, response: Response) -> Result<Response, String> {
        let visit = Visit::of(&response, None);
        let notice = match visit.challenge() {
            Some(firewall) => {
                if !self.gaps.iter().any(|gap| matches!(gap, Gap::Firewall(_))) {
                    self.gaps.push(Gap::Firewall(firewall));
                }
                Some(Unreadable::Challenge)
            }
            None if response.is_success() => return Ok(response),
            None => visit.parsed.error_page(),
        };
        Err(format!("status {}{}", response.status, notice.map(|notice| format!(": {notice}")).unwrap_or_default()))
    }

    /// Lets an address that was read for another purpose be read again.
    pub fn forget(&mut self, url: &Url) {
        self.asked.remove(url);
    }

    /// A feed or a sitemap. A failure is worth telling only if the site itself `named` the address.
    pub async fn list(&mut self, url: &Url, channel: Channel, named: bool) -> Option<Listing> {
        if !self.may_try(url) {
            return None;
        }
        let hints = Hints { channel: Some(channel), ..Hints::default() };
        let read = |response: Response| Visit::of(&response, None).read(hints).map_err(|fault| fault.to_string());
        match self.get(url).await.and_then(read) {
            Ok(listing) => {
                self.children.extend(listing.sitemaps.iter().map(|child| child.url.clone()));
                return Some(listing);
            }
            Err(cause) if named => self.gaps.push(Gap::Broken(url.clone(), cause)),
            Err(_) => {}
        }
        None
    }
}
