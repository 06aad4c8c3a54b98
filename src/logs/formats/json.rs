//! One JSON object a line: Caddy, Cloudflare Logpush and CloudFront.

use std::borrow::Cow;

use chrono::NaiveDateTime;
use serde::Deserialize;

use super::values::{self, LocalStamps};
use super::{Field, LogEntry, UnreadableLine, w3c};
use crate::core::Time;

/// Borrowed from the line unless it holds an escape.
#[derive(Default, Deserialize)]
struct JsonText<'a>(#[serde(borrow)] Cow<'a, str>);

/// Owners choose how times and durations are written, and log shippers may quote numbers.
#[derive(Deserialize)]
#[serde(untagged)]
enum Amount<'a> {
    Number(f64),
    #[serde(borrow)]
    Text(JsonText<'a>),
}

/// The fields of Caddy and Cloudflare, so that a line is parsed once.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "PascalCase", bound(deserialize = "'de: 'a"))]
struct JsonLine<'a> {
    #[serde(rename = "logger")]
    caddy_logger: Option<JsonText<'a>>,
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
    client_ip: Option<JsonText<'a>>,
    client_request_host: Option<JsonText<'a>>,
    client_request_method: Option<JsonText<'a>>,
    #[serde(rename = "ClientRequestURI")]
    client_request_uri: Option<JsonText<'a>>,
    client_request_path: Option<JsonText<'a>>,
    client_request_source: Option<JsonText<'a>>,
    client_request_referer: Option<JsonText<'a>>,
    client_request_user_agent: Option<JsonText<'a>>,
}

#[derive(Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'a"))]
struct CaddyRequest<'a> {
    client_ip: Option<JsonText<'a>>,
    remote_ip: Option<JsonText<'a>>,
    remote_addr: Option<JsonText<'a>>,
    method: Option<JsonText<'a>>,
    host: Option<JsonText<'a>>,
    uri: Option<JsonText<'a>>,
    headers: Option<CaddyHeaders<'a>>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "PascalCase", bound(deserialize = "'de: 'a"))]
struct CaddyHeaders<'a> {
    #[serde(rename = "User-Agent")]
    user_agent: Vec<JsonText<'a>>,
    referer: Vec<JsonText<'a>>,
    #[serde(rename = "X-Forwarded-For")]
    forwarded: Vec<JsonText<'a>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case", bound(deserialize = "'de: 'a"))]
struct CloudFront<'a> {
    date: Option<JsonText<'a>>,
    time: Option<JsonText<'a>>,
    timestamp: Option<Amount<'a>>,
    #[serde(rename = "timestamp(ms)")]
    timestamp_ms: Option<Amount<'a>>,
    c_ip: Option<JsonText<'a>>,
    x_forwarded_for: Option<JsonText<'a>>,
    x_host_header: Option<JsonText<'a>>,
    cs_method: Option<JsonText<'a>>,
    cs_uri_stem: JsonText<'a>,
    cs_uri_query: Option<JsonText<'a>>,
    sc_status: Amount<'a>,
    time_taken: Option<Amount<'a>>,
    #[serde(rename = "cs(Referer)", alias = "cs-referer")]
    referrer: Option<JsonText<'a>>,
    #[serde(rename = "cs(User-Agent)", alias = "cs-user-agent")]
    agent: Option<JsonText<'a>>,
}

pub fn parse(text: &[u8]) -> Option<Result<LogEntry<'_>, UnreadableLine>> {
    let mut line: JsonLine = serde_json::from_slice(text).ok()?;
    let is_internal = line.caddy_logger.as_ref().is_some_and(|logger| !logger.0.starts_with("http.log.access"))
        || line.client_request_source.as_ref().is_some_and(|source| source.0 != "eyeball");
    match line.caddy_request.take() {
        _ if is_internal => Some(Err(UnreadableLine::Internal)),
        Some(request) => caddy(request, line),
        None => cloudflare(line).or_else(|| cloudfront(serde_json::from_slice(text).ok()?)),
    }
}

fn cloudfront(line: CloudFront<'_>) -> Option<Result<LogEntry<'_>, UnreadableLine>> {
    let decoded = |text: Option<JsonText>| Field::Owned(w3c::decoded(&field(text)).into_owned());
    let by_date = line.date.zip(line.time).and_then(|(date, time)| w3c::utc(date.0.as_bytes(), time.0.as_bytes()));
    let mut entry = LogEntry {
        at: by_date.or_else(|| line.timestamp_ms.or(line.timestamp)?.time())?,
        peer: decoded(line.c_ip),
        forwarded: decoded(line.x_forwarded_for),
        host: decoded(line.x_host_header),
        method: decoded(line.cs_method),
        status: line.sc_status.status()?,
        referrer: decoded(line.referrer),
        millis: line.time_taken.and_then(|seconds| values::millis_of(seconds.number()?)),
        ..LogEntry::default()
    };
    entry.set_target(decoded(Some(line.cs_uri_stem)));
    entry.add_query(&decoded(line.cs_uri_query));
    Some(line.agent.map(|agent| LogEntry { agent: decoded(Some(agent)), ..entry }).ok_or(UnreadableLine::NoAgent))
}

fn caddy<'a>(request: CaddyRequest<'a>, line: JsonLine<'a>) -> Option<Result<LogEntry<'a>, UnreadableLine>> {
    let mut entry = LogEntry {
        at: line.caddy_time?.time()?,
        peer: field(request.client_ip.or(request.remote_ip).or(request.remote_addr)),
        host: field(request.host),
        method: field(request.method),
        status: line.caddy_status?.status()?,
        millis: line.caddy_duration.and_then(Amount::seconds).and_then(values::millis_of),
        ..LogEntry::default()
    };
    entry.set_target(field(Some(request.uri?)));
    let Some(mut headers) = request.headers else { return Some(Err(UnreadableLine::NoAgent)) };
    entry.agent = field(headers.user_agent.into_iter().next());
    entry.referrer = field(headers.referer.into_iter().next());
    entry.forwarded = field(headers.forwarded.pop());
    Some(Ok(entry))
}

fn cloudflare(line: JsonLine<'_>) -> Option<Result<LogEntry<'_>, UnreadableLine>> {
    let mut entry = LogEntry {
        at: line.edge_start_timestamp.or(line.edge_end_timestamp)?.time()?,
        peer: field(line.client_ip),
        host: field(line.client_request_host),
        method: field(line.client_request_method),
        status: line.edge_response_status?.status()?,
        referrer: field(line.client_request_referer),
        millis: line.edge_time_to_first_byte_ms.and_then(|millis| values::millis_of(millis.number()? / 1000.0)),
        ..LogEntry::default()
    };
    entry.set_target(field(Some(line.client_request_uri.or(line.client_request_path)?)));
    let agent = line.client_request_user_agent.ok_or(UnreadableLine::NoAgent);
    Some(agent.map(|agent| LogEntry { agent: field(Some(agent)), ..entry }))
}

fn field(text: Option<JsonText<'_>>) -> Field<'_> {
    match text.unwrap_or_default().0 {
        Cow::Borrowed(text) => text.as_bytes().into(),
        Cow::Owned(text) => text.into_bytes().into(),
    }
}

impl Amount<'_> {
    fn number(&self) -> Option<f64> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Text(JsonText(text)) => text.parse().ok(),
        }
    }

    fn status(self) -> Option<u16> {
        self.number().filter(|status| (0.0..1000.0).contains(status)).map(|status| status as u16)
    }

    fn time(self) -> Option<Time> {
        match self {
            Self::Number(count) => values::unix_time(count),
            Self::Text(JsonText(text)) => values::iso_time(text.as_bytes())
                .or_else(|| LocalStamps::default().parse(text.as_bytes()))
                .or_else(|| values::unix_time(text.parse().ok()?))
                // Caddy's `wall` forms, which are in UTC unless `time_local` is set.
                .or_else(|| Some(NaiveDateTime::parse_from_str(&text, "%Y/%m/%d %H:%M:%S%.f").ok()?.and_utc().into())),
        }
    }

    /// Caddy writes seconds with a fraction, whole milliseconds or nanoseconds, or Go's `1m2.5s`.
    fn seconds(self) -> Option<f64> {
        match self {
            Self::Number(seconds) if seconds.fract() != 0.0 => Some(seconds),
            Self::Number(millis @ ..10_000.0) => Some(millis / 1e3),
            Self::Number(nanos @ 200_000.0..) => Some(nanos / 1e9),
            // A slow answer in milliseconds, or a very quick one in nanoseconds.
            Self::Number(_) => None,
            Self::Text(JsonText(text)) => text.parse().ok().or_else(|| go_duration(&text)),
        }
    }
}

fn go_duration(mut text: &str) -> Option<f64> {
    const UNITS: [(&str, f64); 7] =
        [("ns", 1e-9), ("µs", 1e-6), ("us", 1e-6), ("ms", 1e-3), ("s", 1.0), ("m", 60.0), ("h", 3600.0)];
    let mut seconds = 0.0;
    loop {
        let (number, rest) = text.split_at(text.find(char::is_alphabetic)?);
        let (rest, size) = UNITS.iter().find_map(|(unit, size)| Some((rest.strip_prefix(unit)?, size)))?;
        seconds += number.parse::<f64>().ok()? * size;
        if rest.is_empty() {
            return Some(seconds);
        }
        text = rest;
    }
}
