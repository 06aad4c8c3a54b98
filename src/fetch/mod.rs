//! HTTP, the browser and DNS.

pub mod browser;
pub mod dns;

use url::Url;

use crate::config::{Http, Site};
use crate::model::response::{FetchError, Response, Validators};

/// Cheap to clone; clones share connections and per-host limits.
#[derive(Clone)]
pub struct Fetcher {}

#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub url: &'a Url,
    /// The site that it is made for: its `headers` go to its own hosts, and what its content points
    /// at is kept from private addresses. Absent for an address that the user typed.
    pub site: Option<&'a Site>,
    pub validators: Option<&'a Validators>,
    /// Asks every cache on the way for the origin's answer.
    pub bypass_cache: bool,
    /// Redirects that leave the site are not followed: the redirect itself is the response.
    pub stay_on_site: bool,
}

impl<'a> Request<'a> {
    pub fn new(url: &'a Url, site: Option<&'a Site>) -> Self {
        Self { url, site, validators: None, bypass_cache: false, stay_on_site: false }
    }
}

impl Fetcher {
    pub fn new(_http: &Http) -> anyhow::Result<Self> {
        todo!()
    }

    /// Any status is a response.
    pub async fn get(&self, _request: Request<'_>) -> Result<Response, FetchError> {
        todo!()
    }
}
