//! `POST /api/published`: the CMS's word that a story is out.

use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::State;
use axum::extract::rejection::BytesRejection;
use axum::http::{HeaderMap, StatusCode};
use axum::response::Response;

use super::actions::{as_json, failure, refused};
use super::guard::offered;
use super::reader::DatabaseReader;
use crate::cms::credentials::{Credentials, SIGNATURE_GOOD_FOR};
use crate::cms::message::{LARGEST_BODY, Message};
use crate::config::Config;
use crate::core::{Language, Time};
use crate::document::json::object;
use crate::document::words::{span, t};
use crate::staff::{Refusal, Staff};
use crate::text;

pub async fn published(
    State(reader): State<Arc<DatabaseReader>>,
    headers: HeaderMap,
    body: Result<Bytes, BytesRejection>,
) -> Response {
    let body = match body {
        Ok(body) => body,
        Err(rejection) if rejection.status() == StatusCode::PAYLOAD_TOO_LARGE => {
            return failure(rejection.status(), &t!(Language::En, "cms-too-large", limit = LARGEST_BODY >> 20));
        }
        Err(rejection) => return failure(rejection.status(), &rejection.body_text()),
    };
    let names = match proven_sites(&reader.config(), &headers, &body, reader.viewer().now) {
        Ok(names) => names,
        Err(cause) => return failure(StatusCode::UNAUTHORIZED, &cause),
    };
    let take = move |staff: Staff| {
        let Some(message) = Message::of_body(&text::decode(&body, [], Some("kr")).text)? else {
            return Ok(as_json(StatusCode::ACCEPTED, &object! { announced: false }));
        };
        let sites: Vec<_> = staff.config.sites.iter().filter(|site| names.contains(&site.name)).collect();
        let (site, announcement) = message.announcement(&sites, staff.now)?;
        staff.announce(&[(site, announcement.clone())])?;
        // The story is on disk, so a follow that is refused does not make the call fail.
        let followed = message.follow.then(|| staff.follow_announced(site, &announcement));
        let (followed_until, warning) = match followed.transpose() {
            Ok(followed) => (followed.map(|followed| followed.follow.until), None),
            Err(error) => (None, Some(error.downcast::<Refusal>()?.to_string())),
        };
        Ok(as_json(StatusCode::ACCEPTED, &object! { announced: true, site: &site.name, followed_until, warning }))
    };
    reader.write(take).await.unwrap_or_else(|error| refused(&error))
}

/// The names of the sites whose token the call has, or else why it has none.
fn proven_sites(config: &Config, headers: &HeaderMap, body: &[u8], now: Time) -> Result<Vec<String>, String> {
    let tokens: Vec<_> = config.sites.iter().filter_map(|site| Some((site, site.cms.token()?))).collect();
    let (token, signature) = (offered(headers), headers.get("x-ghost-signature").and_then(|it| it.to_str().ok()));
    let offers = [token.as_deref().map(Credentials::Token), signature.and_then(Credentials::of_ghost)];
    for credentials in offers.iter().flatten() {
        let proven = tokens.iter().filter(|(_, token)| credentials.prove(token, body));
        let names: Vec<_> = proven.map(|(site, _)| site.name.clone()).collect();
        match (names.is_empty(), credentials.are_current(now)) {
            (true, _) => {}
            (false, true) => return Ok(names),
            (false, false) => {
                return Err(t!(Language::En, "cms-old-signature", limit = span(Language::En, SIGNATURE_GOOD_FOR)));
            }
        }
    }
    Err(t!(Language::En, if tokens.is_empty() { "cms-hook-off" } else { "cms-wrong-token" }))
}
