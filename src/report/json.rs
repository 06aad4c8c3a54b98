//! The report as `status --json` and `/api/status` give it. Always in English.

use std::collections::BTreeMap;

use serde::Serialize;

use super::diagnosis::{Setting, diagnose};
use super::model::{Report, SiteReport, SourceReport, SourceState, State};
use crate::model::incident::{Incident, Kind, Level};
use crate::model::summary::Guard;
use crate::model::visit::LogTrouble;
use crate::model::{Channel, Language, Span, Time};

#[derive(Serialize)]
pub struct Status<'a> {
    state: State,
    last_poll: Option<Time>,
    period: Span,
    undelivered: u64,
    delivery_errors: Vec<DeliveryError<'a>>,
    sites: Vec<Site<'a>>,
}

#[derive(Serialize)]
struct DeliveryError<'a> {
    destination: &'a str,
    error: &'a str,
}

#[derive(Serialize)]
struct Site<'a> {
    name: &'a str,
    url: &'a str,
    state: State,
    last_poll: Option<Time>,
    sources: Vec<Source<'a>>,
    channels: BTreeMap<Channel, ChannelRecord>,
    incidents: Vec<IncidentRecord<'a>>,
    mutes: Vec<MuteRecord<'a>>,
    log_troubles: &'a [LogTrouble],
}

#[derive(Serialize)]
struct Source<'a> {
    url: &'a str,
    name: &'a str,
    channel: Channel,
    state: SourceState,
    guard: Guard,
    last_poll: Option<Time>,
    last_status: Option<u16>,
    last_fresh_link: Option<Time>,
    listed: u64,
    never_listed_share: Option<f64>,
    median_delay: Option<Span>,
    p95_delay: Option<Span>,
    polls: u64,
    failed_polls: u64,
    mean_response: Option<Span>,
}

#[derive(Serialize)]
struct ChannelRecord {
    articles: u64,
    listed: u64,
    never_listed: u64,
    never_listed_share: Option<f64>,
    median_delay: Option<Span>,
    p95_delay: Option<Span>,
}

#[derive(Serialize)]
pub struct IncidentRecord<'a> {
    kind: Kind,
    level: Level,
    url: Option<&'a str>,
    muted: bool,
    since: Time,
    opened: Time,
    resolved: Option<Time>,
    retired: bool,
    summary: String,
    cause: String,
}

#[derive(Serialize)]
struct MuteRecord<'a> {
    url: Option<&'a str>,
    until: Time,
    reason: Option<&'a str>,
}

pub fn status(report: &Report) -> Status<'_> {
    let errors = report.delivery_troubles.iter().map(|(destination, error)| DeliveryError { destination, error });
    Status {
        state: report.state(),
        last_poll: report.last_poll(),
        period: report.length,
        undelivered: report.undelivered,
        delivery_errors: errors.collect(),
        sites: report.sites.iter().map(|one| site(report, one)).collect(),
    }
}

pub fn incident<'a>(incident: &'a Incident, muted: bool, setting: Setting) -> IncidentRecord<'a> {
    let now = incident.resolved.unwrap_or(setting.now);
    let diagnosis = diagnose(incident, Setting { language: Language::En, now, ..setting });
    IncidentRecord {
        kind: incident.kind,
        level: incident.kind.level(),
        url: incident.source.as_ref().map(|source| source.url.as_str()),
        muted,
        since: incident.since,
        opened: incident.opened,
        resolved: incident.resolved,
        retired: incident.retired,
        summary: diagnosis.summary,
        cause: diagnosis.cause,
    }
}

fn site<'a>(report: &Report, site: &'a SiteReport) -> Site<'a> {
    let channels = site.figures.channels.iter().map(|(channel, figures)| {
        let record = ChannelRecord {
            articles: site.figures.articles,
            listed: figures.listed,
            never_listed: figures.never_listed,
            never_listed_share: figures.never_listed_share(),
            median_delay: figures.delays.median(),
            p95_delay: figures.delays.p95(),
        };
        (*channel, record)
    });
    let incidents =
        site.incidents.iter().map(|one| incident(one, site.is_muted(one, report.now), report.setting(site)));
    let mutes = site.mutes_in_force().map(|(mute, source)| MuteRecord {
        url: source.map(|source| source.url.as_str()),
        until: mute.until,
        reason: mute.reason.as_deref(),
    });
    Site {
        name: &site.name,
        url: &site.url,
        state: site.state(),
        last_poll: site.last_poll(),
        sources: site.sources.iter().map(|one| source(site, one)).collect(),
        channels: channels.collect(),
        incidents: incidents.collect(),
        mutes: mutes.collect(),
        log_troubles: &site.log_troubles,
    }
}

fn source<'a>(site: &SiteReport, source: &'a SourceReport) -> Source<'a> {
    let figures = site.figures.source(source.id);
    Source {
        url: &source.url,
        name: &source.name,
        channel: source.channel,
        state: site.source_state(source),
        guard: source.polling.guard,
        last_poll: source.polling.last_poll,
        last_status: source.polling.last_status,
        last_fresh_link: source.polling.last_fresh_link,
        listed: figures.listed,
        never_listed_share: site.never_listed_share(source),
        median_delay: figures.delays.median(),
        p95_delay: figures.delays.p95(),
        polls: figures.polls.polls,
        failed_polls: figures.polls.failed,
        mean_response: figures.polls.mean_response(),
    }
}
