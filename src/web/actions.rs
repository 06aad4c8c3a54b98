//! What the buttons and the API do. The guard has seen the edit token.

use std::sync::Arc;

use anyhow::{Result, ensure};
use axum::body::Bytes;
use axum::extract::rejection::{BytesRejection, PathRejection};
use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::response::{Html, IntoResponse, Redirect, Response};
use indicatif::ProgressBar;
use serde::Deserialize;
use serde::de::IntoDeserializer;
use url::Url;

use super::Served;
use super::pages::{Refused, answer};
use super::reader::DatabaseReader;
use crate::alerts::words::{json, staff};
use crate::audit::AuditTools;
use crate::audit::acceptance::Breadth;
use crate::cms::message::BadMessage;
use crate::config::Config;
use crate::core::plain::variant_name;
use crate::core::{AcceptanceId, IncidentId, Language, Span};
use crate::document::json::object;
use crate::document::{self, Audience, Href};
use crate::follows::USUAL_LENGTH;
use crate::report::dashboard::actions::{Button, MUTE_LENGTHS};
use crate::report::dashboard::{self, Viewer, story};
use crate::report::load;
use crate::staff::{Refusal, Remark, Staff};
use crate::store::Store;
use crate::{alerts, sources, urls};

type Body = Result<Bytes, BytesRejection>;

/// One press of a button, or one call.
struct Asked {
    button: Button,
    /// The incident whose page it is.
    page: Option<IncidentId>,
    chosen: Vec<IncidentId>,
    acceptance: Option<AcceptanceId>,
    mute_for: Option<Span>,
    remark: Remark,
}

/// A form's fields. A name may come several times.
struct Fields(Vec<(String, String)>);

impl Fields {
    fn of(body: Body) -> Result<Self> {
        Ok(Self(url::form_urlencoded::parse(&body.map_err(|_| Refusal::TooLong)?).into_owned().collect()))
    }

    fn all(&self, name: &str) -> impl Iterator<Item = &str> {
        self.0.iter().filter(move |(own, _)| own == name).map(|(_, value)| value.as_str())
    }

    fn numbers(&self, name: &str) -> Result<Vec<i64>, Refused> {
        self.all(name).map(|text| text.parse().map_err(|_| Refused::BadQuery)).collect()
    }

    fn button(&self) -> Option<Button> {
        Button::deserialize(IntoDeserializer::<serde::de::value::Error>::into_deserializer(self.all("do").next()?)).ok()
    }

    fn asked(&self) -> Result<Asked> {
        let acceptance = self.numbers("unaccept")?.pop().map(AcceptanceId);
        Ok(Asked {
            button: self.button().or(acceptance.map(|_| Button::Unaccept)).ok_or(Refused::BadQuery)?,
            page: self.numbers("id")?.pop().map(IncidentId),
            chosen: self.numbers("on")?.into_iter().map(IncidentId).collect(),
            acceptance,
            mute_for: self.all("for").find_map(|text| text.parse().ok()).filter(|length| MUTE_LENGTHS.contains(length)),
            remark: Remark::new(self.all("by").next(), self.all("note").next())?,
        })
    }
}

/// Sends the browser back to the page, so that reloading it does nothing twice.
pub async fn of_incident(State(reader): State<Arc<DatabaseReader>>, body: Body) -> Response {
    let back = async {
        let asked = Fields::of(body)?.asked()?;
        let (done, page) = (variant_name(&asked.button), asked.page.map(|id| id.0.to_string()));
        carry_out(&reader, asked).await?;
        let back = match &page {
            Some(id) => Href::page("incident", &[("id", id), ("done", &done)]),
            None => Href::page("incidents", &[("done", &done)]),
        };
        Ok(Redirect::to(&String::from(back)))
    };
    in_browser(reader.viewer(), back.await)
}

pub async fn of_story(State(reader): State<Arc<DatabaseReader>>, body: Body) -> Response {
    let viewer = reader.viewer();
    let page = async {
        let fields = Fields::of(body)?;
        let url = fields.all("q").find_map(|text| Url::parse(text).ok()).ok_or(Refusal::NotWatched)?;
        if let Some(button @ (Button::Follow | Button::Unfollow)) = fields.button() {
            let back = Redirect::to(&String::from(dashboard::story_link(url.as_str())));
            let act = move |staff: Staff| match button {
                Button::Follow => staff.follow(url.as_str(), USUAL_LENGTH).map(drop),
                _ => staff.unfollow(url.as_str()).map(drop),
            };
            return reader.write(act).await.map(|()| back.into_response());
        }
        let explain = async move |Served { config, rechecker }: &Served, now| {
            let store = Store::open_read_only(&config.database)?;
            let config = sources::with_found(&store, config)?;
            let may_fetch = |url: &Url| {
                let is_plain = matches!(url.scheme(), "http" | "https") && urls::credentials(url).is_none();
                ensure!(is_plain && config.sites.iter().any(|site| site.may_visit(url)), Refusal::NotWatched);
                Ok(())
            };
            may_fetch(&url)?;
            rechecker.story(&url).await?;
            let tools = AuditTools::with_fetcher(Some(&config), &config.http, rechecker.fetcher().clone(), now);
            let explanation =
                load::explanation(&url, Some(&config), Some(&store), &tools, may_fetch, &ProgressBar::hidden()).await?;
            let language =
                config.language_of(config.sites.iter().filter(|site| Some(&site.name) == explanation.site.as_ref()));
            Ok(Html(story::explained(Viewer { language, ..viewer }, &explanation)).into_response())
        };
        reader.recheck(explain).await
    };
    in_browser(viewer, page.await)
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Call {
    by: Option<String>,
    note: Option<String>,
}

pub async fn of_program(
    State(reader): State<Arc<DatabaseReader>>,
    route: Result<Path<(IncidentId, Button)>, PathRejection>,
    body: Body,
) -> Response {
    let Ok(Path((id, button @ (Button::Ack | Button::Note | Button::Accept | Button::Recheck)))) = route else {
        return failure(StatusCode::NOT_FOUND, "call /api/incidents/ID/ and one of ack, note, accept and recheck");
    };
    let call = match &body {
        Ok(bytes) if bytes.trim_ascii().is_empty() => Ok(Call::default()),
        Ok(bytes) => serde_json::from_slice(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)),
        Err(_) => return failure(StatusCode::PAYLOAD_TOO_LARGE, &Refusal::TooLong.words(Language::En)),
    };
    let done = async |Call { by, note }| {
        let remark = Remark::new(by.as_deref(), note.as_deref())?;
        let covers = carry_out(
            &reader,
            Asked { button, page: Some(id), chosen: vec![id], acceptance: None, mute_for: None, remark },
        )
        .await?;
        reader
            .read(move |store: &Store, config: &Config, now| {
                let found = store.site_incident(config, id)?.ok_or(Refusal::NoSuchIncident(id))?;
                let audience = Audience::of(found.site, now);
                let is_muted = store.mutes(found.site_id, now)?.iter().any(|mute| mute.covers(&found.incident, now));
                let incident =
                    json::incident(&found.incident, is_muted, alerts::evidence::affected(&found.incident), audience);
                Ok(as_json(StatusCode::OK, &object! { incident, covers }))
            })
            .await
    };
    match call {
        Ok(call) => done(call).await.unwrap_or_else(|error| refused(&error)),
        Err(error) => {
            failure(StatusCode::BAD_REQUEST, &format!(r#"send JSON like {{"by": "…", "note": "…"}}: {error}"#))
        }
    }
}

/// Returns what an acceptance covers, in English.
async fn carry_out(reader: &DatabaseReader, asked: Asked) -> Result<Option<String>> {
    let Asked { button, page, chosen, acceptance, mute_for, remark } = asked;
    if button == Button::Recheck {
        if let Some(id) = page
            && remark.text.is_some()
        {
            reader.write(move |staff| staff.note(id, &remark)).await?;
        }
        return reader
            .recheck(async move |served: &Served, _| served.rechecker.incidents(&chosen).await)
            .await
            .map(|()| None);
    }
    let act = move |staff: Staff| {
        match button {
            Button::Ack => staff.acknowledge(&chosen, &remark)?,
            Button::Note | Button::Recheck => staff.note(page.ok_or(Refused::BadQuery)?, &remark)?,
            Button::Mute => staff.mute(&chosen, mute_for.ok_or(Refused::BadQuery)?, &remark)?,
            Button::Unmute => staff.mute(&chosen, Span::ZERO, &remark)?,
            Button::Unaccept => drop(staff.unaccept(acceptance.ok_or(Refused::BadQuery)?, &remark)?),
            Button::Follow | Button::Unfollow => return Err(Refused::BadQuery.into()),
            Button::Accept | Button::AcceptThese => {
                ensure!(!chosen.is_empty(), Refusal::NoneChosen);
                let breadth = if button == Button::Accept { Breadth::Shared } else { Breadth::OnlyThese };
                let offers = chosen.iter().map(|id| staff.offer(*id, breadth)).collect::<Result<Vec<_>>>()?;
                let made = staff.accept(&offers, &remark)?;
                return Ok(made
                    .first()
                    .map(|it| staff::covers(&it.accepted.covers, Language::En, it.site.zone(staff.now))));
            }
        }
        Ok(None)
    };
    reader.write(act).await
}

fn status(error: &anyhow::Error) -> StatusCode {
    let Some(refusal) = error.downcast_ref::<Refusal>() else {
        return match error.downcast_ref() {
            Some(BadMessage::OtherSite(_)) => StatusCode::FORBIDDEN,
            Some(_) => StatusCode::BAD_REQUEST,
            None => StatusCode::INTERNAL_SERVER_ERROR,
        };
    };
    match refusal {
        Refusal::NotFollowed | Refusal::TooManyFollowed => StatusCode::CONFLICT,
        Refusal::InboxFull => StatusCode::SERVICE_UNAVAILABLE,
        Refusal::NoSuchIncident(_) | Refusal::NoSuchAcceptance(_) => StatusCode::NOT_FOUND,
        Refusal::IsOver(_) | Refusal::NothingToAccept(_) | Refusal::NothingToFetch(_) | Refusal::TooManyNotes(_) => {
            StatusCode::CONFLICT
        }
        Refusal::NoneChosen | Refusal::EmptyNote | Refusal::NotWatched | Refusal::FollowLength => {
            StatusCode::BAD_REQUEST
        }
        Refusal::TooLong => StatusCode::PAYLOAD_TOO_LARGE,
        Refusal::Resting | Refusal::Busy => StatusCode::TOO_MANY_REQUESTS,
    }
}

fn in_browser(viewer: Viewer, outcome: Result<impl IntoResponse>) -> Response {
    match outcome.as_ref().err().and_then(|error| Some((status(error), Refusal::words_of(error, viewer.language)?))) {
        Some((status, words)) => (status, Html(dashboard::refused(viewer, words))).into_response(),
        None => answer(viewer, outcome),
    }
}

/// For a program.
pub fn refused(error: &anyhow::Error) -> Response {
    failure(status(error), &format!("{error:#}"))
}

pub fn failure(status: StatusCode, error: &str) -> Response {
    as_json(status, &object! { error })
}

pub fn as_json(status: StatusCode, value: &impl serde::Serialize) -> Response {
    let mut body = Vec::new();
    document::json::write(&mut body, value).expect("these objects have only string keys");
    (status, [(CONTENT_TYPE, "application/json")], body).into_response()
}
