//! Addresses that reports link to.

use serde::Serialize;
use url::Url;

use super::address::pasteable_url;
use crate::core::IncidentId;

/// An address that is safe to put in `href`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(transparent)]
pub struct Href(String);

/// Where the reader finds the dashboard's pages, if anywhere.
#[derive(Clone, Debug, Default)]
pub struct DashboardLinks(Option<String>);

impl Href {
    /// Only http and https, and never with a login in it.
    pub fn web(address: &str) -> Option<Self> {
        let url = Url::parse(address).ok()?;
        let sound = matches!(url.scheme(), "http" | "https") && url.username().is_empty() && url.password().is_none();
        (sound && address.len() <= 2000).then(|| Self(address.into()))
    }

    /// A page of the dashboard. Relative, so that it works under a proxy's prefix.
    pub fn page(page: &'static str, query: &[(&str, &str)]) -> Self {
        let query = url::form_urlencoded::Serializer::new(String::new()).extend_pairs(query).finish();
        Self(if query.is_empty() { page.into() } else { format!("{page}?{query}") })
    }

    /// To the part of the page with this id.
    pub fn at(self, id: &'static str) -> Self {
        Self(format!("{}#{id}", self.0))
    }

    pub(super) fn as_text(&self) -> String {
        pasteable_url(&self.0)
    }
}

impl DashboardLinks {
    pub const NONE: &'static Self = &Self(None);

    /// For the dashboard itself.
    pub fn relative() -> Self {
        Self(Some(String::new()))
    }

    /// For mail and the terminal, from `web.public_url`.
    pub fn public(url: Option<&Url>) -> Self {
        Self(url.map(Url::to_string))
    }

    pub fn link(&self, page: &'static str, query: &[(&str, &str)]) -> Option<Href> {
        self.0.as_ref().map(|base| Href(format!("{base}{}", Href::page(page, query).0)))
    }

    pub fn incident(&self, id: IncidentId) -> Option<Href> {
        self.link("incident", &[("id", &id.0.to_string())])
    }
}

impl From<Href> for String {
    fn from(link: Href) -> Self {
        link.0
    }
}
