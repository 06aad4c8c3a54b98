//! Posting to a webhook, and reading its answer. The URL is secret, so no message here holds it.

use base64::prelude::{BASE64_STANDARD, Engine};
use percent_encoding::percent_decode_str;
use serde_json::Value;
use url::Url;

use super::refusal::Refusal;
use super::services::Service;
use crate::alerts::letter::Letter;
use crate::config::{Http, Webhook};
use crate::core::plain::quote;
use crate::core::{Response, Span, Time};
use crate::fetch::Fetcher;
use crate::urls::credentials;

/// A longer `Retry-After` is likelier a wrong clock than a wish.
const LONGEST_WAIT: Span = Span::hours(24);
/// Where services put the reason for a refusal.
const REASONS: [&str; 6] = ["/error/message", "/description", "/message", "/msg", "/header/resultMessage", "/error"];
/// Where Discord and Telegram put the seconds to wait.
const WAITS: [&str; 2] = ["/retry_after", "/parameters/retry_after"];
/// A shorter part of an address is a word like `api` or `hooks`, which a reason may need.
const SHORTEST_SECRET: usize = 6;

pub async fn send(http: &Http, hook: &Webhook, letter: &Letter, now: Time) -> Result<(), Refusal> {
    let service = Service::of(hook.format);
    let body = match &service {
        Some(service) => letter.chat_message(hook.level).map(|message| service.body(&message, hook)),
        None => letter.json_body(hook.level).map(String::from),
    };
    let Some(body) = body else { return Ok(()) };
    let mut url = hook.url.clone();
    let mut headers = vec![("content-type", "application/json")];
    if let Some(service) = &service {
        headers.extend(service.accept.map(|accept| ("accept", accept)));
        if let Some((name, value)) =
            service.parameter.filter(|(name, _)| url.query_pairs().all(|(has, _)| has != *name))
        {
            url.query_pairs_mut().append_pair(name, value);
        }
    }
    let response = post(http, &url, &headers, body).await.map_err(Refusal::Down)?;
    outcome(&response, service.as_ref(), &hook.url, now)
}

/// To an address from the config. A redirect is not followed.
pub async fn post(http: &Http, url: &Url, headers: &[(&str, &str)], body: String) -> Result<Response, String> {
    let fetcher = Fetcher::new(http).map_err(|error| error.to_string())?;
    fetcher.post(url, headers, body).await.map_err(|error| error.detail)
}

fn outcome(response: &Response, service: Option<&Service>, url: &Url, now: Time) -> Result<(), Refusal> {
    let answer: Value = serde_json::from_slice(&response.body).unwrap_or_default();
    let flag = service.and_then(|service| answer.pointer(service.success_flag?)?.as_bool());
    if response.is_success() && flag != Some(false) {
        return Ok(());
    }
    let status = response.status;
    let said = match reason(response, &answer).map(|reason| quote(reason, secrets(url))) {
        Some(reason) if !reason.is_empty() => format!("it answered {status} \"{reason}\""),
        _ => format!("it answered {status}"),
    };
    if let Some(id) = answer.pointer("/parameters/migrate_to_chat_id").and_then(Value::as_i64) {
        return Err(Refusal::Down(format!("{said}; set `chat_id` to \"{id}\"")));
    }
    let in_body = WAITS.iter().find_map(|place| answer.pointer(place)?.as_f64());
    let in_body = in_body.map(|seconds| Span::seconds(seconds.min(LONGEST_WAIT.as_seconds() as f64).ceil() as i64));
    let wait = response.retry_after(now).max(in_body).filter(|wait| *wait > Span::ZERO);
    Err(match (status, wait.map(|wait| wait.min(LONGEST_WAIT))) {
        (_, Some(wait)) => Refusal::Wait(format!("{said}, and asked to be left alone for {wait}"), wait),
        (404, _) if service.is_some_and(|service| service.stops_at_404) => {
            Refusal::Wait(format!("{said}; the webhook was deleted, so make a new one and set its `url`"), LONGEST_WAIT)
        }
        (200..300 | 400 | 413 | 422, _) => Refusal::Content(format!("{said}; check this webhook's settings")),
        (408 | 429 | 500.., _) => Refusal::Down(said),
        _ => Refusal::Down(format!("{said}; check the webhook's `url`")),
    })
}

/// Slack answers in plain text. An HTML page is some proxy's, and says no more than its status.
fn reason<'a>(response: &'a Response, answer: &'a Value) -> Option<&'a str> {
    if answer.is_object() {
        return REASONS.iter().find_map(|place| answer.pointer(place)?.as_str());
    }
    str::from_utf8(&response.body).ok().filter(|text| !text.trim_start().starts_with('<'))
}

/// The parts of the address that may be its key, as sent and as decoded, and its login.
fn secrets(url: &Url) -> Vec<String> {
    let values = url.query().into_iter().flat_map(|query| query.split('&'));
    let values = values.map(|pair| pair.split_once('=').map_or(pair, |(_, value)| value));
    let parts = url.path().split(['/', ':']).chain(values).chain([url.username()]);
    let parts = parts.filter(|part| part.len() >= SHORTEST_SECRET).chain(url.password());
    let parts = parts.flat_map(|part| [part.into(), percent_decode_str(part).decode_utf8_lossy().into()]);
    parts.chain(credentials(url).map(|login| BASE64_STANDARD.encode(login))).collect()
}
