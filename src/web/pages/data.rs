//! The routes for programs and spreadsheets.

use std::sync::Arc;

use anyhow::Result;
use axum::extract::State;
use axum::http::StatusCode;
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::{IntoResponse, Response};

use super::queries::{IncidentQuery, MaybeQuery, StoriesQuery, incident_filter, parsed};
use super::{Refused, answer};
use crate::config::Config;
use crate::core::Time;
use crate::document::json::Escaping;
use crate::report::dashboard::incidents::IncidentsQuery;
use crate::report::export::Csv;
use crate::report::load::{self, StoryRef};
use crate::report::model::Report;
use crate::report::{self, json};
use crate::store::Store;
use crate::web::reader::DatabaseReader;

/// A download is made in memory, and `newsmon export` has no such limit. This many take about 20 MB.
const MAX_DOWNLOADED: usize = 50_000;

pub async fn status(State(reader): State<Arc<DatabaseReader>>) -> Response {
    let text = reader.shared(&reader.status, |store: &Store, config: &Config, now| {
        let mut text = Escaping(Vec::new());
        serde_json::to_writer(&mut text, &json::status(&daily(store, config, now)?))?;
        Ok(String::from_utf8(text.0)?)
    });
    data("application/json", text.await)
}

pub async fn metrics(State(reader): State<Arc<DatabaseReader>>) -> Response {
    let text = reader.shared(&reader.metrics, |store: &Store, config: &Config, now| {
        Ok(report::metrics::text(&daily(store, config, now)?))
    });
    data("text/plain; version=0.0.4; charset=utf-8", text.await)
}

/// Needs no token, so it names neither a site nor a file.
pub async fn health(State(reader): State<Arc<DatabaseReader>>) -> (StatusCode, &'static str) {
    match reader.check(load::polls_are_current).await {
        Ok(true) => (StatusCode::OK, "ok\n"),
        Ok(false) => (StatusCode::SERVICE_UNAVAILABLE, "polls are not current\n"),
        Err(_) => (StatusCode::SERVICE_UNAVAILABLE, "the database cannot be read\n"),
    }
}

pub async fn stories(State(reader): State<Arc<DatabaseReader>>, query: MaybeQuery<StoriesQuery>) -> Response {
    let file = reader.read(move |store: &Store, config: &Config, now| {
        let (filter, _) = parsed(query)?.filter(config)?;
        download("stories.csv", store, config, &load::all_stories(store, config, &filter, now)?, now)
    });
    answer(reader.viewer(), file.await)
}

pub async fn incident(State(reader): State<Arc<DatabaseReader>>, query: MaybeQuery<IncidentQuery>) -> Response {
    let file = reader.read(move |store: &Store, config: &Config, now| {
        let id = parsed(query)?.id;
        let stories = load::incident_stories(store, config, id, now)?.ok_or(Refused::NoSuchIncident)?;
        download(&format!("incident-{}.csv", id.0), store, config, &stories, now)
    });
    answer(reader.viewer(), file.await)
}

fn download(name: &str, store: &Store, config: &Config, stories: &[StoryRef], now: Time) -> Result<Response> {
    anyhow::ensure!(stories.len() <= MAX_DOWNLOADED, Refused::TooMany { limit: MAX_DOWNLOADED });
    let crawlers: Vec<_> = config.crawlers.watch.iter().map(|crawler| crawler.name).collect();
    let mut bytes = Vec::new();
    let mut rows = Csv::start(&mut bytes, &crawlers)?;
    load::each_chosen(store, stories, now, |story| Ok(rows.add(story)?))?;
    rows.finish()?;
    Ok(attachment(name, bytes))
}

pub async fn incidents(State(reader): State<Arc<DatabaseReader>>, query: MaybeQuery<IncidentsQuery>) -> Response {
    let file = reader.read(move |store: &Store, config: &Config, now| {
        let (sites, filter) = incident_filter(&parsed(query)?, config)?;
        let ((rows, _), mut bytes) = (load::incident_list(store, &sites, &filter, None, now)?, Vec::new());
        report::incidents::csv(&mut bytes, &rows, now)?;
        Ok(attachment("incidents.csv", bytes))
    });
    answer(reader.viewer(), file.await)
}

fn attachment(name: &str, csv: Vec<u8>) -> Response {
    let disposition = format!("attachment; filename=\"{name}\"");
    ([(CONTENT_TYPE, "text/csv; charset=utf-8"), (CONTENT_DISPOSITION, &disposition)], csv).into_response()
}

fn daily(store: &Store, config: &Config, now: Time) -> Result<Report> {
    load::report(store, config, &config.sites_named(None)?, load::DAY, now)
}

fn data(kind: &'static str, text: Result<String>) -> Response {
    match text {
        Ok(text) => ([(CONTENT_TYPE, kind)], text).into_response(),
        Err(error) => (StatusCode::INTERNAL_SERVER_ERROR, format!("{error:#}\n")).into_response(),
    }
}
