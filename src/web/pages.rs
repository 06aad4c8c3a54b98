//! The pages. They only read the database: none fetches anything.

pub mod data;
mod queries;

use std::sync::Arc;

use anyhow::Result;
use axum::extract::State;
use axum::http::StatusCode;
use axum::response::{Html, IntoResponse, Response};
use chrono::{Datelike, Months};
use url::Url;

use self::queries::{
    FindingsQuery, IncidentQuery, MaybeQuery, MonthQuery, SearchQuery, SiteQuery, StoriesQuery, parsed, site_named,
};
use super::reader::DatabaseReader;
use crate::audit::robots_history;
use crate::audit::words::robots;
use crate::config::{Config, Site};
use crate::core::Time;
use crate::document::DashboardLinks;
use crate::document::phrases::number;
use crate::document::words::t;
use crate::report::dashboard::incidents::{IncidentsQuery, IncidentsReport};
use crate::report::dashboard::story::UnknownAddress;
use crate::report::dashboard::{self, Paging, Viewer};
use crate::report::incidents::Bound;
use crate::report::load::{self, Found};
use crate::report::model::Report;
use crate::staff::SiteAcceptance;
use crate::store::Store;

/// With no more sites than this, the overview has each one's heat map.
const FEW_SITES: usize = 3;

pub async fn overview(State(reader): State<Arc<DatabaseReader>>) -> Response {
    let page = reader.shared(&reader.overview, |store: &Store, config: &Config, now| {
        let report = weekly(store, config, &config.sites_named(None)?, now)?;
        let shown = if report.sites.len() <= FEW_SITES { &report.sites[..] } else { &[] };
        let activities: Vec<_> = shown.iter().map(|site| load::activity(store, site, now)).collect::<Result<_>>()?;
        Ok(dashboard::overview::all_sites(&report, &activities))
    });
    answer(reader.viewer(), page.await.map(Html))
}

pub async fn site(State(reader): State<Arc<DatabaseReader>>, query: MaybeQuery<SiteQuery>) -> Response {
    page(&reader, move |store, config, Viewer { now, .. }| {
        let query = parsed(query)?;
        let configured = site_named(config, &query.name)?;
        let report = weekly(store, config, &[configured], now)?;
        let versions = store.site_id(&configured.name)?.map(|id| robots_history::history(store, id)).transpose()?;
        let robots = robots::chapters(configured, versions.unwrap_or_default(), report.language, report.zone);
        let site = &report.sites[0];
        let activity = load::activity(store, site, query.until.unwrap_or(now).min(now))?;
        let history = load::history(store, config, site, now)?;
        Ok(dashboard::overview::site(&report, site, &activity, &history, robots, query.rows.is_some()))
    })
    .await
}

pub async fn stories(State(reader): State<Arc<DatabaseReader>>, query: MaybeQuery<StoriesQuery>) -> Response {
    page(&reader, move |store, config, viewer| {
        let (filter, from) = parsed(query)?.filter(config)?;
        Ok(dashboard::stories::page(viewer, &filter, &load::stories(store, config, &filter, from, viewer.now)?))
    })
    .await
}

pub async fn story(State(reader): State<Arc<DatabaseReader>>, query: MaybeQuery<SearchQuery>) -> Response {
    page(&reader, move |store, config, viewer| {
        let SearchQuery { q, page } = parsed(query)?;
        let (rows, paging, address) = match load::find(store, config, q.trim(), viewer.now)? {
            Found::Story(story) => {
                let (language, id) = (story.site.language, story.id);
                let row = load::rows(store, &[story], viewer.now)?.pop().ok_or(Refused::NoSuchPage)?;
                return Ok(dashboard::story::story(Viewer { language, ..viewer }, &row, &store.story_referrers(id)?));
            }
            Found::Matches(stories) => {
                let paging = Paging::page(page, stories.len());
                (load::rows(store, paging.part_of(&stories), viewer.now)?, paging, None)
            }
            Found::Address(url) => (Vec::new(), Paging::default(), unknown_address(store, config, url)?),
        };
        Ok(dashboard::story::search(viewer, q.trim(), address.as_ref(), &rows, paging))
    })
    .await
}

/// Absent if it is on no watched site.
fn unknown_address(store: &Store, config: &Config, url: Url) -> Result<Option<UnknownAddress>> {
    let Some(site) = config.sites.iter().find(|site| site.may_visit(&url)) else { return Ok(None) };
    let Some(id) = store.site_id(&site.name)? else { return Ok(None) };
    let followed_until = store.follows(id)?.iter().find(|follow| follow.url == url).map(|follow| follow.until);
    let watched = store.round_times(id)?.first;
    Ok(watched.map(|watched_since| UnknownAddress { url, site: site.name.clone(), watched_since, followed_until }))
}

pub async fn incident(State(reader): State<Arc<DatabaseReader>>, query: MaybeQuery<IncidentQuery>) -> Response {
    page(&reader, move |store, config, viewer| {
        let IncidentQuery { id, page, done } = parsed(query)?;
        let report = load::incident(store, config, id, page, viewer.now)?.ok_or(Refused::NoSuchIncident)?;
        Ok(dashboard::incident::page(viewer, &report, done))
    })
    .await
}

pub async fn incidents(State(reader): State<Arc<DatabaseReader>>, query: MaybeQuery<IncidentsQuery>) -> Response {
    page(&reader, move |store, config, viewer| {
        let query = parsed(query)?;
        let (sites, filter) = queries::incident_filter(&query, config)?;
        let (rows, paging) = load::incident_list(store, &sites, &filter, Some(query.page), viewer.now)?;
        let mut accepted = Vec::new();
        for site in sites {
            let Some(id) = store.site_id(&site.name)? else { continue };
            accepted.extend(store.acceptances(id)?.into_iter().map(|accepted| SiteAcceptance { site, accepted }));
        }
        let names = config.sites.iter().map(|site| site.name.as_str()).collect();
        Ok(dashboard::incidents::page(viewer, &query, &IncidentsReport { names, rows, paging, accepted }))
    })
    .await
}

pub async fn findings(State(reader): State<Arc<DatabaseReader>>, query: MaybeQuery<FindingsQuery>) -> Response {
    page(&reader, move |store, config, viewer| {
        let query = parsed(query)?;
        let chosen = Some(query.site.as_str()).filter(|name| !name.is_empty());
        let sites = config.sites_named(chosen).map_err(|_| Refused::NoSuchPage)?;
        let names: Vec<_> = config.sites.iter().map(|site| site.name.as_str()).collect();
        Ok(dashboard::findings::page(viewer, &load::audits(store, &sites, viewer.now)?, &names, chosen))
    })
    .await
}

pub async fn month(State(reader): State<Arc<DatabaseReader>>, query: MaybeQuery<MonthQuery>) -> Response {
    page(&reader, move |store, config, viewer| {
        let (query, today) = (parsed(query)?, viewer.now.local(viewer.zone).date_naive());
        let first = if query.month.is_empty() { today.with_day(1) } else { format!("{}-01", query.month).parse().ok() };
        let first = first.ok_or(Refused::BadQuery)?;
        anyhow::ensure!(first <= today, Refused::FutureMonth);
        let chosen = Some(query.site.as_str()).filter(|name| !name.is_empty());
        let sites = config.sites_named(chosen).map_err(|_| Refused::NoSuchPage)?;
        let until = first.checked_add_months(Months::new(1)).map(Bound::Day);
        let report = load::of_period(store, config, &sites, Bound::Day(first), until, viewer.now)?;
        let names: Vec<_> = config.sites.iter().map(|site| site.name.as_str()).collect();
        Ok(dashboard::month::page(
            viewer,
            &Report { pages: DashboardLinks::relative(), ..report },
            first,
            &names,
            chosen,
        ))
    })
    .await
}

pub async fn unknown(State(reader): State<Arc<DatabaseReader>>) -> Response {
    answer(reader.viewer(), Result::<()>::Err(Refused::NoSuchPage.into()))
}

async fn page(
    reader: &DatabaseReader,
    make: impl FnOnce(&Store, &Config, Viewer) -> Result<String> + Send + 'static,
) -> Response {
    let viewer = reader.viewer();
    let page = reader.read(move |store: &Store, config: &Config, now| {
        make(store, config, Viewer { polling: load::polling(store, config, now)?, ..viewer })
    });
    answer(viewer, page.await.map(Html))
}

fn weekly(store: &Store, config: &Config, sites: &[&Site], now: Time) -> Result<Report> {
    Ok(Report { pages: DashboardLinks::relative(), ..load::weekly(store, config, sites, now)? })
}

/// What is wrong with a request. Any other error is the database's.
#[derive(Debug, thiserror::Error)]
#[error("{self:?}")]
pub enum Refused {
    BadQuery,
    FutureMonth,
    NoSuchPage,
    NoSuchIncident,
    TooMany { limit: usize },
}

/// The page, or one that says why there is none.
pub fn answer(viewer: Viewer, page: Result<impl IntoResponse>) -> Response {
    let language = viewer.language;
    let (status, title, detail) = match page.map_err(anyhow::Error::downcast) {
        Ok(page) => return page.into_response(),
        Err(Ok(Refused::BadQuery)) => {
            (StatusCode::BAD_REQUEST, t!(language, "report-bad-query"), t!(language, "report-bad-query-how"))
        }
        Err(Ok(Refused::FutureMonth)) => {
            (StatusCode::BAD_REQUEST, t!(language, "report-future-month"), t!(language, "report-future-month-how"))
        }
        Err(Ok(Refused::NoSuchPage)) => {
            (StatusCode::NOT_FOUND, t!(language, "report-no-page"), t!(language, "report-no-page-how"))
        }
        Err(Ok(Refused::NoSuchIncident)) => {
            (StatusCode::NOT_FOUND, t!(language, "report-no-incident"), t!(language, "report-no-incident-how"))
        }
        Err(Ok(Refused::TooMany { limit })) => {
            let title = t!(language, "report-too-many", limit = number(limit as u64));
            (StatusCode::UNPROCESSABLE_ENTITY, title, t!(language, "report-too-many-how"))
        }
        Err(Err(error)) => (StatusCode::INTERNAL_SERVER_ERROR, t!(language, "report-no-data"), format!("{error:#}")),
    };
    (status, Html(dashboard::trouble(viewer, title, detail))).into_response()
}
