//! The report as `status --json` and `/api/status` give it. Always in English.

mod records;
pub mod week;

use std::collections::BTreeMap;

use serde::Serialize;

use self::records::{ChannelRecord, Source, Suggestion, channels, source, suggestions};
use super::model::{Report, SiteReport};
use crate::alerts::words::json::{IncidentRecord, incident};
use crate::audit::words::findings::{StandingRecord, standing_records};
use crate::core::job::Job;
use crate::core::{Channel, Span, Time};
use crate::document::state::State;
use crate::engines;
use crate::logs::types::LogTrouble;

#[derive(Serialize)]
pub struct Status<'a> {
    state: State,
    last_poll: Option<Time>,
    period: Span,
    undelivered: u64,
    delivery_stalled_since: Option<Time>,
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
    suggested: Vec<Suggestion<'a>>,
    engines: serde_json::Value,
    audited: Option<Time>,
    findings: Vec<StandingRecord<'a>>,
    job_failures: Vec<JobFailureRecord<'a>>,
}

#[derive(Serialize)]
struct JobFailureRecord<'a> {
    job: Job,
    since: Time,
    error: &'a str,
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
        delivery_stalled_since: report.delivery_stalled_since,
        delivery_errors: errors.collect(),
        sites: report.sites.iter().map(|one| site(report, one)).collect(),
    }
}

fn site<'a>(report: &Report, site: &'a SiteReport) -> Site<'a> {
    let incidents = site.incidents.iter().map(|one| {
        let mut record = incident(one, site.is_muted(one, report.now), report.setting(site));
        record.affected = site.hits.count(std::iter::once(one));
        record
    });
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
        channels: channels(&site.figures),
        incidents: incidents.collect(),
        mutes: mutes.collect(),
        log_troubles: &site.log_troubles,
        suggested: suggestions(site),
        engines: serde_json::json!(engines::words::json(&site.engines)),
        audited: site.audit.last_run,
        findings: standing_records(&site.audit.findings, &site.name),
        job_failures: (site.job_failures.iter())
            .map(|failure| JobFailureRecord { job: failure.job, since: failure.since, error: &failure.detail })
            .collect(),
    }
}
