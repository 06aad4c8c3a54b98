//! A page, or one that says why there is none.

use anyhow::Result;
use axum::http::StatusCode;
use axum::response::{Html, IntoResponse, Response};

use crate::document::phrases::number;
use crate::document::words::t;
use crate::report::dashboard::{self, Viewer};

/// What is wrong with a request. Any other error is the database's.
#[derive(Debug, thiserror::Error)]
#[error("{self:?}")]
pub enum Refused {
    BadQuery,
    NoSuchPage,
    NoSuchIncident,
    TooMany { limit: usize },
}

pub fn answer(viewer: Viewer, page: Result<impl IntoResponse>) -> Response {
    let language = viewer.language;
    let (status, title, detail) = match page.map_err(anyhow::Error::downcast) {
        Ok(page) => return page.into_response(),
        Err(Ok(Refused::BadQuery)) => {
            (StatusCode::BAD_REQUEST, t!(language, "report-bad-query"), t!(language, "report-bad-query-how"))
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
