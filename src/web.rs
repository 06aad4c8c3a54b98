//! The dashboard, metrics and health check. Read-only.

mod connections;
mod guard;
mod pages;
mod reader;

use std::sync::Arc;

use anyhow::{Context, Result};
use axum::http::header::CONTENT_TYPE;
use axum::routing::get;
use axum::{Router, middleware};
use tokio::net::TcpListener;
use tokio::sync::watch;

use self::guard::AccessPolicy;
use self::pages::data;
use self::reader::DatabaseReader;
use crate::clock::Clock;
use crate::config::{Config, Web};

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

    /// Serves until it is dropped. `config` changes when the daemon reloads.
    pub async fn serve(self, config: watch::Receiver<Arc<Config>>, clock: Clock) -> Result<()> {
        let routes = routes(self.policy, Arc::new(DatabaseReader::new(config, clock)));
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
        .route("/incident", get(pages::incident))
        .route("/incident.csv", get(data::incident))
        .route("/findings", get(pages::findings))
        .route("/article", get(pages::story))
        .route("/api/status", get(data::status))
        .route("/metrics", get(data::metrics))
        .route(guard::HEALTH, get(data::health))
        .route("/style.css", asset("text/css; charset=utf-8", include_str!("web/assets/style.css")))
        .route("/refresh.js", asset("text/javascript; charset=utf-8", include_str!("web/assets/refresh.js")))
        .route("/icon.svg", asset("image/svg+xml", include_str!("web/assets/icon.svg")))
        .fallback(pages::unknown)
        .layer(middleware::from_fn_with_state((Arc::new(policy), reader.clone()), guard::check))
        .with_state(reader)
}
