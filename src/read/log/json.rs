//! One JSON object a line: Caddy, and Cloudflare Logpush.

use std::borrow::Cow;

use serde::Deserialize;

use super::values::{self, LocalStamps};
use super::{Entry, Field, Unreadable};
use crate::model::Time;

/// Borrowed from the line unless it holds an escape.
#[derive(Default, Deserialize)]
struct Text<'a>(#[serde(borrow)] Cow<'a, str>);

/// Owners choose how times and durations are written, and log shippers may quote numbers.
#[derive(Deserialize)]
#[serde(untagged)]
enum Amount<'a> {
    Number(f64),
    #[serde(borrow)]
    Text(Text<'a>),
}

/// The fields of both, so that a line is parsed once.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "PascalCase", bound(deserialize = "'de: 'a"))]
struct Line<'a> {
    #[serde(rename = "ts")]
    caddy_time: Option<Amount<'a>>,
    #[serde(rename = "request")]
    caddy_request: Option<CaddyRequest<'a>>,
    #[serde(rename = "status")]
    caddy_status: Option<Amount<'a>>,
    #[serde(rename = "duration")]
    caddy_duration: Option<Amount<'a>>,

    edge_start_timestamp: Option<Amount<'a>>,
    edge_end_timestamp: Option<Amount<'a>>,
    edge_response_status: Option<Amount<'a>>,
    edge_time_to_first_byte_ms: Option<Amount<'a>>,
    #[serde(rename = "ClientIP")]
    client_ip: Option<Text<'a>>,
    client_request_host: Option<Text<'a>>,
    client_request_method: Option<Text<'a>>,
    #[serde(rename = "ClientRequestURI")]
    client_request_uri: Option<Text<'a>>,
    client_request_path: Option<Text<'a>>,
    client_request_referer: Option<Text<'a>>,
    client_request_user_agent: Option<Text<'a>>,
}

#[derive(Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'a"))]
struct CaddyRequest<'a> {
    client_ip: Option<Text<'a>>,
    remote_ip: Option<Text<'a>>,
    remote_addr: Option<Text<'a>>,
    method: Option<Text<'a>>,
    host: Option<Text<'a>>,
    uri: Option<Text<'a>>,
    headers: Option<CaddyHeaders<'a>>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "PascalCase", bound(deserialize = "'de: 'a"))]
struct CaddyHeaders<'a> {
    #[serde(rename = "User-Agent")]
    user_agent: Vec<Text<'a>>,
    referer: Vec<Text<'a>>,
    #[serde(rename = "X-Forwarded-For")]
    forwarded: Vec<Text<'a>>,
}

pub fn parse(line: &[u8]) -> Option<Result<Entry<'_>, Unreadable>> {
    let mut line: Line = serde_json::from_slice(line).ok()?;
    match line.caddy_request.take() {
        Some(request) => caddy(request, line),
        None => cloudflare(line),
    }
}

fn caddy<'a>(request: CaddyRequest<'a>, line: Line<'a>) -> Option<Result<Entry<'a>, Unreadable>> {
    let mut entry = Entry {
        at: line.caddy_time?.time()?,
        peer: field(request.client_ip.or(request.remote_ip).or(request.remote_addr)),
        host: field(request.host),
        method: field(request.method),
        status: line.caddy_status?.status()?,
        millis: line.caddy_duration.and_then(Amount::seconds).and_then(values::millis_of),
        ..Entry::default()
    };
    entry.set_target(field(Some(request.uri?)));
    let Some(mut headers) = request.headers else { return Some(Err(Unreadable::NoAgent)) };
    entry.agent = field(headers.user_agent.into_iter().next());
    entry.referrer = field(headers.referer.into_iter().next());
    entry.forwarded = field(headers.forwarded.pop());
    Some(Ok(entry))
}

fn cloudflare(line: Line<'_>) -> Option<Result<Entry<'_>, Unreadable>> {
    let mut entry = Entry {
        at: line.edge_start_timestamp.or(line.edge_end_timestamp)?.time()?,
        peer: field(line.client_ip),
        host: field(line.client_request_host),
        method: field(line.client_request_method),
        status: line.edge_response_status?.status()?,
        referrer: field(line.client_request_referer),
        millis: line.edge_time_to_first_byte_ms.and_then(|millis| values::millis_of(millis.number()? / 1000.0)),
        ..Entry::default()
    };
    entry.set_target(field(Some(line.client_request_uri.or(line.client_request_path)?)));
    let agent = line.client_request_user_agent.ok_or(Unreadable::NoAgent);
    Some(agent.map(|agent| Entry { agent: field(Some(agent)), ..entry }))
}

fn field(text: Option<Text<'_>>) -> Field<'_> {
    match text.unwrap_or_default().0 {
        Cow::Borrowed(text) => text.as_bytes().into(),
        Cow::Owned(text) => text.into_bytes().into(),
    }
}

impl Amount<'_> {
    fn number(&self) -> Option<f64> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Text(Text(text)) => text.parse().ok(),
        }
    }

    fn status(self) -> Option<u16> {
        self.number().filter(|status| (0.0..1000.0).contains(status)).map(|status| status as u16)
    }

    fn time(self) -> Option<Time> {
        match self {
            Self::Number(count) => values::unix_time(count),
            Self::Text(Text(text)) => values::iso_time(text.as_bytes())
                .or_else(|| LocalStamps::default().parse(text.as_bytes()))
                .or_else(|| values::unix_time(text.parse().ok()?)),
        }
    }

    /// A number of seconds, or Go's `1.5ms`.
    fn seconds(self) -> Option<f64> {
        match self {
            Self::Number(seconds) => Some(seconds),
            Self::Text(Text(text)) => [("ns", 1e9), ("µs", 1e6), ("ms", 1e3), ("s", 1.0), ("", 1.0)]
                .into_iter()
                .find_map(|(unit, size)| Some(text.strip_suffix(unit)?.parse::<f64>().ok()? / size)),
        }
    }
}
