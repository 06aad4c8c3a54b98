//! Requests within a budget, each address once.

use rustc_hash::FxHashSet;
use url::Url;

use super::{Gap, document};
use crate::fetch::{Fetcher, Request};
use crate::model::Channel;
use crate::model::listing::Listing;
use crate::model::response::Response;
use crate::read::{self, Hints};

pub struct Explorer<'a> {
    fetcher: Fetcher,
    typed: Url,
    asked: FxHashSet<Url>,
    progress: &'a (dyn Fn(&Url) + Sync),
    pub left: usize,

    pub gaps: Vec<Gap>,
}

/// A login that was typed goes to that origin only.
pub fn with_login(url: &Url, typed: &Url) -> Url {
    let mut url = url.clone();
    if url.origin() == typed.origin() {
        let _ = (url.set_username(typed.username()), url.set_password(typed.password()));
    }
    url
}

/// An error status, in words.
pub fn successful(response: Response) -> Result<Response, String> {
    if response.is_success() {
        return Ok(response);
    }
    let notice = read::error_page(document(&response)).map(|notice| format!(": {notice}"));
    Err(format!("status {}{}", response.status, notice.unwrap_or_default()))
}

impl<'a> Explorer<'a> {
    pub fn new(fetcher: Fetcher, typed: &Url, left: usize, progress: &'a (dyn Fn(&Url) + Sync)) -> Self {
        Self { fetcher, typed: typed.clone(), asked: FxHashSet::default(), progress, left, gaps: Vec::new() }
    }

    /// Whether a request for it would be a new one, and within the budget.
    pub fn may_try(&mut self, url: &Url) -> bool {
        if self.left == 0 && !self.gaps.contains(&Gap::BudgetSpent) {
            self.gaps.push(Gap::BudgetSpent);
        }
        self.left > 0 && !self.asked.contains(url)
    }

    pub async fn get(&mut self, url: &Url) -> Result<Response, String> {
        self.left = self.left.checked_sub(1).ok_or("no requests are left")?;
        self.asked.insert(url.clone());
        (self.progress)(url);
        let response = self.fetcher.get(Request::new(&with_login(url, &self.typed), None)).await;
        let response = response.map_err(|failure| failure.detail)?;
        self.asked.insert(response.url.clone());
        successful(response)
    }

    /// A feed or a sitemap. A failure is worth telling only if the site itself `named` the address.
    pub async fn list(&mut self, url: &Url, channel: Channel, named: bool) -> Option<Listing> {
        if !self.may_try(url) {
            return None;
        }
        let hints = Hints { channel: Some(channel), ..Hints::default() };
        let read = |response: Response| read::listing(document(&response), hints).map_err(|fault| fault.to_string());
        match self.get(url).await.and_then(read) {
            Ok(listing) => return Some(listing),
            Err(cause) if named => self.gaps.push(Gap::Broken(url.clone(), cause)),
            Err(_) => {}
        }
        None
    }
}
