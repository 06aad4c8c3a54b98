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
use crate::core::{Kind, Time};
use crate::document::json::Escaping;
use crate::document::phrases::kind_name;
use crate::report::dashboard::PollingState;
use crate::report::dashboard::incidents::IncidentsQuery;
use crate::report::export::Csv;
use crate::report::load::{self, IncidentStories, StoryRef};
use crate::report::model::Report;
use crate::report::story::StoryDetails;
use crate::report::{self, json};
use crate::store::Store;
use crate::web::reader::DatabaseReader;

/// A download is made in memory, and `newsmon export` has no such limit. This many take about 20 MB.
const MAX_DOWNLOADED: usize = 50_000;
/// How many are read on one snapshot.
const BATCH: usize = 5000;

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
    match reader
        .check(|store: &Store, config: &Config, now| Ok(load::polling(store, config, now)? == PollingState::Current))
        .await
    {
        Ok(true) => (StatusCode::OK, "ok\n"),
        Ok(false) => (StatusCode::SERVICE_UNAVAILABLE, "polls are not current\n"),
        Err(_) => (StatusCode::SERVICE_UNAVAILABLE, "the database cannot be read\n"),
    }
}

pub async fn stories(State(reader): State<Arc<DatabaseReader>>, query: MaybeQuery<StoriesQuery>) -> Response {
    let file = reader.read(move |store: &Store, config: &Config, now| {
        let (filter, _) = parsed(query)?.filter(config)?;
        download("stories.csv", store, config, &load::all_stories(store, config, &filter, now)?, &[], now)
    });
    answer(reader.viewer(), file.await)
}

pub async fn incident(State(reader): State<Arc<DatabaseReader>>, query: MaybeQuery<IncidentQuery>) -> Response {
    let file = reader.read(move |store: &Store, config: &Config, now| {
        let id = parsed(query)?.id;
        let IncidentStories { stored, hidden } =
            load::incident_stories(store, config, id, now)?.ok_or(Refused::NoSuchIncident)?;
        download(&format!("incident-{}.csv", id.0), store, config, &stored, &hidden, now)
    });
    answer(reader.viewer(), file.await)
}

/// `hidden` are stories that no list has shown, and that are therefore not stored.
fn download(
    name: &str,
    store: &Store,
    config: &Config,
    stories: &[StoryRef],
    hidden: &[StoryDetails],
    now: Time,
) -> Result<Response> {
    anyhow::ensure!(stories.len() <= MAX_DOWNLOADED, Refused::TooMany { limit: MAX_DOWNLOADED });
    let crawlers: Vec<_> = config.crawlers.watch.iter().map(|crawler| crawler.name).collect();
    let mut bytes = Vec::new();
    let (mut rows, language) = (Csv::start(&mut bytes, &crawlers, &["problem"])?, config.language_of(&config.sites));
    for batch in stories.chunks(BATCH) {
        for row in store.snapshot(|| load::rows(store, batch, now))? {
            rows.add(&row.story, &[&row.problems(language).join("; ")])?;
        }
    }
    for story in hidden {
        rows.add(story, &[&kind_name(language, Kind::Stale)])?;
    }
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
