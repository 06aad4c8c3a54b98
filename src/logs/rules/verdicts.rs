//! One verdict for all watched crawlers, on `crawler-errors` and on `crawl-drop`.

use super::{CrawlerRecord, Reckoning};
use crate::core::{Incident, Kind, Ruling, Span, Time, Verdict};
use crate::logs::evidence::LogEvidence;
use crate::logs::types::{Counts, CrawlDrop, CrawlerErrors, Erring, LastVisit, RequestTotals};

/// After this long, the lower rate is taken for the crawler's new habit.
const NEW_HABIT_AFTER: Span = Span::days(14);
/// A crawler that was verified this lately still is, although DNS runs behind the log.
const STILL_VERIFIED: Span = Span::hours(3);

/// One crawler's latest visits, oldest first.
pub struct CrawlerLog<'a> {
    pub crawler: &'a str,
    pub verified: Vec<(Time, Counts)>,
    pub unverified: Vec<(Time, Counts)>,
    pub last: Option<LastVisit>,
}

pub fn on_errors(
    logs: &[CrawlerLog],
    traffic: &[(Time, RequestTotals)],
    until: Time,
    incidents: &[Incident<LogEvidence>],
    others: &[Incident],
) -> Option<Verdict<LogEvidence>> {
    let open = open_of(incidents, Kind::CrawlerErrors);
    let reckon = |log: &CrawlerLog| {
        // Where the real crawler can be told, visits that could not be checked may be impostors'.
        let last = |slots: &[(Time, _)]| slots.last().map(|(at, _)| *at);
        let verified = last(&log.verified).map(|at| at + STILL_VERIFIED) >= last(&log.unverified);
        let visits = if verified { &log.verified } else { &log.unverified };
        match super::errors(CrawlerRecord { crawler: log.crawler, visits, traffic, until }) {
            Reckoning::Wrong { since, evidence } if open.is_none() && is_told(&evidence, since, others) => {
                Reckoning::Unknown
            }
            Reckoning::Wrong { since, evidence } => {
                let (address, agent) = log.last.clone().map(|last| (last.address, last.agent)).unzip();
                Reckoning::Wrong { since, evidence: Erring { verified, address: address.flatten(), agent, ..evidence } }
            }
            other => other,
        }
    };
    let before = |crawler: &str| match &open?.evidence {
        LogEvidence::CrawlerErrors(evidence) => evidence.crawlers.iter().find(|old| old.crawler == crawler).cloned(),
        _ => None,
    };
    let reckonings = logs.iter().map(|log| (reckon(log), before(log.crawler)));
    verdict(Kind::CrawlerErrors, reckonings, |crawlers| LogEvidence::CrawlerErrors(CrawlerErrors { crawlers }))
}

/// Only the time before this teaches what is usual.
pub fn usual_before(incidents: &[Incident<LogEvidence>], until: Time, now: Time) -> Time {
    let began = open_of(incidents, Kind::CrawlDrop).map(|open| open.since.min(until));
    began.filter(|since| now - *since < NEW_HABIT_AFTER).unwrap_or(until)
}

pub fn on_rate<'a>(
    records: impl Iterator<Item = CrawlerRecord<'a>>,
    usual_before: Time,
    behind_proxy: bool,
    incidents: &[Incident<LogEvidence>],
) -> Option<Verdict<LogEvidence>> {
    let before = |crawler: &str| match &open_of(incidents, Kind::CrawlDrop)?.evidence {
        LogEvidence::CrawlDrop(evidence) => evidence.crawlers.iter().find(|old| old.crawler == crawler).cloned(),
        _ => None,
    };
    let reckonings = records.map(|record| (super::rate(record, usual_before), before(record.crawler)));
    let verdict = verdict(Kind::CrawlDrop, reckonings, |crawlers| LogEvidence::CrawlDrop(CrawlDrop { crawlers }));
    // Behind a proxy that is not trusted, real crawlers pass for impostors.
    verdict.filter(|verdict| !behind_proxy || verdict.ruling == Ruling::Right)
}

/// One incident covers all crawlers, and each stays in it until it is found right. Beside each
/// reckoning stands that crawler's part of the open incident.
fn verdict<T>(
    kind: Kind,
    reckonings: impl Iterator<Item = (Reckoning<T>, Option<T>)>,
    evidence: impl FnOnce(Vec<T>) -> LogEvidence,
) -> Option<Verdict<LogEvidence>> {
    let mut began = None;
    let mut crawlers = Vec::new();
    for (reckoning, before) in reckonings {
        match reckoning {
            Reckoning::Wrong { since, evidence } => {
                began = Some(since.min(began.unwrap_or(since)));
                crawlers.push(evidence);
            }
            Reckoning::Unknown => crawlers.extend(before),
            Reckoning::Right => {}
        }
    }
    match began {
        Some(since) => Some(Verdict::wrong(None, kind, since, evidence(crawlers))),
        None => crawlers.is_empty().then(|| Verdict::right(None, kind)),
    }
}

fn open_of(incidents: &[Incident<LogEvidence>], kind: Kind) -> Option<&Incident<LogEvidence>> {
    incidents.iter().find(|incident| incident.kind == kind && incident.resolved.is_none())
}

/// One cause gives one mail: the 5xx came with an outage that the polls have reported.
fn is_told(erring: &Erring, since: Time, incidents: &[Incident]) -> bool {
    let mut outages = incidents.iter().filter(|incident| incident.kind == Kind::ServerError);
    let with_readers = erring.readers == 0 || erring.reader_errors * 10 >= erring.readers;
    erring.counts.server_errors * 2 > erring.counts.errors()
        && with_readers
        && outages.any(|outage| outage.resolved.is_none_or(|end| end > since))
}
