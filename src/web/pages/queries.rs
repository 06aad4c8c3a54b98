//! What each route's query string may say.

use std::str::FromStr;

use axum::extract::Query;
use axum::extract::rejection::QueryRejection;
use serde::Deserialize;

use super::Refused;
use crate::config::{Config, Site};
use crate::core::{IncidentId, Time};
use crate::report::dashboard::stories::{Filter, ListCursor, Show};

/// A query that may be malformed, so that the route can say so in a page of its own.
pub type MaybeQuery<T> = Result<Query<T>, QueryRejection>;

#[derive(Deserialize)]
pub struct SiteQuery {
    pub name: String,
    /// The heat map's last hour.
    pub until: Option<Time>,
    pub rows: Option<Rows>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Rows {
    All,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct SearchQuery {
    pub q: String,
    pub page: usize,
}

#[derive(Deserialize)]
pub struct IncidentQuery {
    pub id: IncidentId,
    #[serde(default)]
    pub page: usize,
}

/// A form sends a filter that is not set as empty.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct StoriesQuery {
    site: String,
    section: String,
    day: String,
    show: Show,
    from: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct FindingsQuery {
    pub site: String,
}

pub fn parsed<T>(query: MaybeQuery<T>) -> Result<T, Refused> {
    query.map(|Query(query)| query).map_err(|_| Refused::BadQuery)
}

pub fn site_named<'a>(config: &'a Config, name: &str) -> Result<&'a Site, Refused> {
    config.sites.iter().find(|site| site.name == name).ok_or(Refused::NoSuchPage)
}

impl StoriesQuery {
    /// With the place at which the page starts.
    pub fn filter(self, config: &Config) -> Result<(Filter, Option<ListCursor>), Refused> {
        let site: Option<String> = optional(&self.site)?;
        site.as_deref().map(|name| site_named(config, name)).transpose()?;
        let filter = Filter { site, section: optional(&self.section)?, day: optional(&self.day)?, show: self.show };
        Ok((filter, optional(&self.from)?))
    }
}

fn optional<T: FromStr>(text: &str) -> Result<Option<T>, Refused> {
    (!text.is_empty()).then(|| text.parse().map_err(|_| Refused::BadQuery)).transpose()
}
