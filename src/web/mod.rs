//! The dashboard, metrics and health check. Read-only.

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

use self::guard::Guard;
use self::reader::Reader;
use crate::clock::Clock;
use crate::config::{Config, Web};

pub struct Server {
    listener: TcpListener,
    guard: Guard,
}

impl Server {
    /// Takes the address and reads the token, so that a mistake in either shows at start-up.
    pub async fn bind(web: &Web) -> Result<Self> {
        let guard = Guard::new(web)?;
        let listener = TcpListener::bind(web.listen).await.with_context(|| {
            format!("cannot listen on {}; stop what is using it, or set `web.listen` to another address", web.listen)
        })?;
        Ok(Self { listener, guard })
    }

    pub fn address(&self) -> Result<std::net::SocketAddr> {
        Ok(self.listener.local_addr()?)
    }

    /// Serves until it is dropped. `config` changes when the daemon reloads.
    pub async fn serve(self, config: watch::Receiver<Arc<Config>>, clock: Clock) -> Result<()> {
        let asset = |kind: &'static str, text: &'static str| get(move || async move { ([(CONTENT_TYPE, kind)], text) });
        let routes = Router::new()
            .route("/", get(pages::overview))
            .route("/site", get(pages::site))
            .route("/article", get(pages::article))
            .route("/api/status", get(pages::status))
            .route("/metrics", get(pages::metrics))
            .route(guard::HEALTH, get(pages::health))
            .route("/style.css", asset("text/css; charset=utf-8", include_str!("assets/style.css")))
            .route("/refresh.js", asset("text/javascript; charset=utf-8", include_str!("assets/refresh.js")))
            .route("/icon.svg", asset("image/svg+xml", include_str!("assets/icon.svg")))
            .fallback(pages::unknown)
            .layer(middleware::from_fn_with_state(Arc::new(self.guard), guard::check))
            .with_state(Arc::new(Reader::new(config, clock)));
        axum::serve(self.listener, routes).await.context("the dashboard stopped")
    }
}
