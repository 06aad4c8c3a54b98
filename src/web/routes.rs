//! Which address shows what.

use std::sync::Arc;

use axum::http::header::CONTENT_TYPE;
use axum::routing::get;
use axum::{Router, middleware};

use super::guard::{self, Guard};
use super::pages::{self, data};
use super::reader::Reader;

pub fn all(guard: Guard, reader: Arc<Reader>) -> Router {
    let asset = |kind: &'static str, text: &'static str| get(move || async move { ([(CONTENT_TYPE, kind)], text) });
    Router::new()
        .route("/", get(pages::overview))
        .route("/site", get(pages::site))
        .route("/stories", get(pages::stories))
        .route("/stories.csv", get(data::stories))
        .route("/incident", get(pages::incident))
        .route("/incident.csv", get(data::incident))
        .route("/findings", get(pages::findings))
        .route("/article", get(pages::article))
        .route("/api/status", get(data::status))
        .route("/metrics", get(data::metrics))
        .route(guard::HEALTH, get(data::health))
        .route("/style.css", asset("text/css; charset=utf-8", include_str!("assets/style.css")))
        .route("/refresh.js", asset("text/javascript; charset=utf-8", include_str!("assets/refresh.js")))
        .route("/icon.svg", asset("image/svg+xml", include_str!("assets/icon.svg")))
        .fallback(pages::unknown)
        .layer(middleware::from_fn_with_state((Arc::new(guard), reader.clone()), guard::check))
        .with_state(reader)
}
