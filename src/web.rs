//! The dashboard, metrics and health check. Without an edit token, they change nothing. The CMS's hook has
//! tokens of its own.

mod actions;
mod connections;
mod guard;
mod hook;
mod pages;
mod reader;

use std::sync::Arc;

use anyhow::{Context, Result};
use axum::extract::DefaultBodyLimit;
use axum::http::header::CONTENT_TYPE;
use axum::routing::{get, post};
use axum::{Router, middleware};
use futures_util::future::LocalBoxFuture;
use tokio::net::TcpListener;
use tokio::sync::watch;
use url::Url;

use self::guard::AccessPolicy;
use self::pages::data;
use self::reader::DatabaseReader;
use crate::clock::Clock;
use crate::cms::message;
use crate::config::{Config, Web};
use crate::core::IncidentId;
use crate::fetch::Fetcher;

/// Room for the longest note, with each of its characters escaped.
const LARGEST_BODY: usize = 64 << 10;

/// What a dashboard shows and acts on. It changes when the daemon reloads.
#[derive(Clone)]
pub struct Served {
    pub config: Arc<Config>,
    pub rechecker: Arc<dyn Recheck>,
}

/// "Check again now". What is found is stored and judged as at any other check.
pub trait Recheck: Send + Sync {
    fn fetcher(&self) -> &Fetcher;
    fn incidents<'a>(&'a self, ids: &'a [IncidentId]) -> LocalBoxFuture<'a, Result<()>>;
    /// Does nothing for a story that is not stored.
    fn story<'a>(&'a self, url: &'a Url) -> LocalBoxFuture<'a, Result<()>>;
}

pub struct WebServer {
    listener: TcpListener,
    policy: AccessPolicy,
}

impl WebServer {
    /// Takes the address and reads the token, so that a mistake in either shows at start-up.
    pub async fn bind(web: &Web) -> Result<Self> {
        let policy = AccessPolicy::new(web)?;
        let listener = TcpListener::bind(web.listen).await.with_context(|| {
            format!("cannot listen on {}; stop what is using it, or set `web.listen` to another address", web.listen)
        })?;
        Ok(Self { listener, policy })
    }

    /// What can be known to be wrong without taking the address.
    pub fn check(web: &Web) -> Result<()> {
        AccessPolicy::new(web).map(drop)
    }

    pub fn address(&self) -> Result<std::net::SocketAddr> {
        Ok(self.listener.local_addr()?)
    }

    /// Serves until it is dropped.
    pub async fn serve(self, served: watch::Receiver<Served>, clock: Clock) -> Result<()> {
        let routes = routes(self.policy, Arc::new(DatabaseReader::new(served, clock)));
        connections::serve(self.listener, routes).await
    }
}

fn routes(policy: AccessPolicy, reader: Arc<DatabaseReader>) -> Router {
    let asset = |kind: &'static str, text: &'static str| get(move || async move { ([(CONTENT_TYPE, kind)], text) });
    Router::new()
        .route("/", get(pages::overview))
        .route("/site", get(pages::site))
        .route("/stories", get(pages::stories))
        .route("/stories.csv", get(data::stories))
        .route("/incident", get(pages::incident).post(actions::of_incident))
        .route("/incidents", get(pages::incidents))
        .route("/incidents.csv", get(data::incidents))
        .route("/api/incidents/{id}/{action}", post(actions::of_program))
        .route(guard::HOOK, post(hook::published).layer(DefaultBodyLimit::max(message::LARGEST_BODY)))
        .route("/incident.csv", get(data::incident))
        .route("/month", get(pages::month))
        .route("/findings", get(pages::findings))
        .route("/article", get(pages::story).post(actions::of_story))
        .route("/api/status", get(data::status))
        .route("/metrics", get(data::metrics))
        .route(guard::HEALTH, get(data::health))
        .route("/style.css", asset("text/css; charset=utf-8", include_str!("web/assets/style.css")))
        .route("/refresh.js", asset("text/javascript; charset=utf-8", include_str!("web/assets/refresh.js")))
        .route("/icon.svg", asset("image/svg+xml", include_str!("web/assets/icon.svg")))
        .fallback(pages::unknown)
        .layer(DefaultBodyLimit::max(LARGEST_BODY))
        .layer(middleware::from_fn_with_state((Arc::new(policy), reader.clone()), guard::check))
        .with_state(reader)
}
