//! What each route's query string may say.

use std::str::FromStr;

use axum::extract::Query;
use axum::extract::rejection::QueryRejection;
use chrono::NaiveDate;
use serde::Deserialize;

use super::Refused;
use crate::config::{Config, Site};
use crate::core::{IncidentId, Kind, Time};
use crate::report::dashboard::actions::Button;
use crate::report::dashboard::incidents::IncidentsQuery;
use crate::report::dashboard::stories::{Filter, ListCursor, Show};
use crate::report::incidents::{Bound, IncidentFilter};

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
    pub done: Option<Button>,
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

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct MonthQuery {
    pub site: String,
    /// Like 2026-03. Without it, this month.
    pub month: String,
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

pub fn incident_filter<'a>(
    query: &IncidentsQuery,
    config: &'a Config,
) -> Result<(Vec<&'a Site>, IncidentFilter), Refused> {
    let sites =
        config.sites_named(Some(&*query.site).filter(|name| !name.is_empty())).map_err(|_| Refused::NoSuchPage)?;
    let kind = Kind::ALL.iter().copied().find(|kind| kind.name() == query.kind);
    let is_open = match &*query.state {
        _ if kind.is_none() && !query.kind.is_empty() => return Err(Refused::BadQuery),
        "" => None,
        state @ ("open" | "past") => Some(state == "open"),
        _ => return Err(Refused::BadQuery),
    };
    let (first, last): (Option<NaiveDate>, Option<NaiveDate>) = (optional(&query.from)?, optional(&query.to)?);
    let (since, until) = (first.map(Bound::Day), last.and_then(|day| day.succ_opt()).map(Bound::Day));
    Ok((sites, IncidentFilter { since, until, kind, is_open }))
}

fn optional<T: FromStr>(text: &str) -> Result<Option<T>, Refused> {
    (!text.is_empty()).then(|| text.parse().map_err(|_| Refused::BadQuery)).transpose()
}
