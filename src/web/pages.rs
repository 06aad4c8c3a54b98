//! The routes. They only read the database: none fetches anything.

use std::sync::Arc;

use anyhow::Result;
use axum::extract::{Query, State};
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::response::{Html, IntoResponse, Response};
use serde::Deserialize;
use url::Url;

use super::reader::Reader;
use crate::config::Config;
use crate::gather;
use crate::model::Time;
use crate::report::dashboard::{self, Viewer};
use crate::report::model::Report;
use crate::report::words::t;
use crate::report::{json, metrics};
use crate::store::Store;

/// With no more sites than this, the overview has each one's heat map.
const FEW_SITES: usize = 3;

type Shared = State<Arc<Reader>>;

#[derive(Deserialize)]
pub struct SiteQuery {
    name: String,
    /// The heat map's last hour.
    until: Option<Time>,
}

#[derive(Deserialize)]
pub struct Search {
    #[serde(default)]
    q: String,
}

pub async fn overview(State(reader): Shared) -> Response {
    let page = reader.shared(&reader.overview, |store: &Store, config: &Config, now| {
        let report = gather::weekly(store, config, &config.sites_named(None)?, now)?;
        let shown = report.sites.iter().filter(|_| report.sites.len() <= FEW_SITES);
        let activities: Vec<_> = shown.map(|site| gather::activity(store, site, now)).collect::<Result<_>>()?;
        Ok(dashboard::overview(&report, &activities))
    });
    html(reader.viewer(), page.await.map(Some))
}

pub async fn site(State(reader): Shared, Query(query): Query<SiteQuery>) -> Response {
    let page = reader.read(move |store: &Store, config: &Config, now: Time| {
        let Some(site) = config.sites.iter().find(|site| site.name == query.name) else { return Ok(None) };
        let report = gather::weekly(store, config, &[site], now)?;
        let site = &report.sites[0];
        let activity = gather::activity(store, site, query.until.unwrap_or(now).min(now))?;
        Ok(Some(dashboard::site(&report, site, &activity, &gather::history(store, config, site, now)?)))
    });
    html(reader.viewer(), page.await)
}

pub async fn article(State(reader): Shared, Query(Search { q }): Query<Search>) -> Response {
    let viewer = reader.viewer();
    let page = reader.read(move |store: &Store, config: &Config, now| {
        let query = q.trim();
        let story = pasted_url(query).map(|url| gather::article(store, config, &url, now)).transpose()?.flatten();
        let Some(story) = story else {
            let found = gather::search(store, config, query, now)?;
            let found: Vec<_> = found.iter().map(|(article, site)| (article, &*site.name, site.timezone)).collect();
            return Ok(Some(dashboard::search(viewer, query, &found)));
        };
        let site = config.sites_named(Some(&story.site))?[0];
        let mut channels: Vec<_> = site.sources.iter().map(|source| source.channel).collect();
        channels.dedup();
        let logged = store.site_id(&site.name)?.map(|id| store.logged_until(id, now)).transpose()?.flatten();
        let referrers = store.article_referrers(story.article.id)?;
        Ok(Some(dashboard::article(viewer, &story, &channels, logged.is_some(), &referrers)))
    });
    html(viewer, page.await)
}

pub async fn unknown(State(reader): Shared) -> Response {
    html(reader.viewer(), Ok(None))
}

pub async fn status(State(reader): Shared) -> Response {
    let answer = reader.shared(&reader.status, |store: &Store, config: &Config, now| {
        Ok(serde_json::to_string(&json::status(&daily(store, config, now)?))?)
    });
    data("application/json", answer.await)
}

pub async fn metrics(State(reader): Shared) -> Response {
    let answer = reader
        .shared(&reader.metrics, |store: &Store, config: &Config, now| Ok(metrics::text(&daily(store, config, now)?)));
    data("text/plain; version=0.0.4; charset=utf-8", answer.await)
}

/// Needs no token, so it names neither a site nor a file.
pub async fn health(State(reader): Shared) -> (StatusCode, &'static str) {
    match reader.check(gather::polls_are_current).await {
        Ok(true) => (StatusCode::OK, "ok\n"),
        Ok(false) => (StatusCode::SERVICE_UNAVAILABLE, "polls are not current\n"),
        Err(_) => (StatusCode::SERVICE_UNAVAILABLE, "the database cannot be read\n"),
    }
}

fn daily(store: &Store, config: &Config, now: Time) -> Result<Report> {
    gather::report(store, config, &config.sites_named(None)?, gather::DAY, now)
}

/// People often leave the scheme out.
fn pasted_url(text: &str) -> Option<Url> {
    let url = Url::parse(text).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
    url.or_else(|| Url::parse(&format!("https://{text}")).ok().filter(|_| text.contains(['/', '?'])))
}

fn html(viewer: Viewer, page: Result<Option<String>>) -> Response {
    let language = viewer.language;
    let (status, title, detail) = match page {
        Ok(Some(page)) => return Html(page).into_response(),
        Ok(None) => (StatusCode::NOT_FOUND, t!(language, "report-no-page"), t!(language, "report-no-page-how")),
        Err(error) => (StatusCode::INTERNAL_SERVER_ERROR, t!(language, "report-no-data"), format!("{error:#}")),
    };
    (status, Html(dashboard::trouble(viewer, title, detail))).into_response()
}

fn data(kind: &'static str, answer: Result<String>) -> Response {
    match answer {
        Ok(answer) => ([(CONTENT_TYPE, kind)], answer).into_response(),
        Err(error) => (StatusCode::INTERNAL_SERVER_ERROR, format!("{error:#}\n")).into_response(),
    }
}
