//! The roll-ups, put before the rules for `crawler-errors` and `crawl-drop`.

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::config::Config;
use crate::judge::crawls::{self as rules, CURRENT_WITHIN, ERROR_HISTORY, Finding, RATE_HISTORY, Record};
use crate::model::incident::{Evidence, Incident, Kind, Verdict};
use crate::model::job::Job;
use crate::model::visit::{CrawlDrop, CrawlerErrors, Dropped, Erring, SLOT, Standing};
use crate::model::{SiteId, Span, Time};
use crate::store::Store;

/// After this long, the lower rate is taken for the crawler's new habit.
const NEW_HABIT_AFTER: Span = Span::days(14);
/// The rate takes a week of rows to judge, and within an hour only late lines can change it.
const RATE_KEEPS: Span = Span::minutes(20);

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct State {
    /// When the crawl rate was last judged, and up to which hour of the logs.
    rate_judged: Option<(Time, Time)>,
}

pub fn verdicts(store: &Store, config: &Config, id: SiteId, now: Time) -> Result<Vec<Verdict>> {
    let Some(until) = store.logged_until(id, now)?.filter(|until| now - *until <= CURRENT_WITHIN) else {
        return Ok(Vec::new());
    };
    // Googlebot-News, for one, has no User-Agent of its own to be seen by.
    let watched = config.crawlers.watch.iter().filter(|crawler| !crawler.agents.is_empty());
    let logs = Logs { store, site: id, until, watched: watched.map(|crawler| crawler.name).collect() };
    let incidents = store.incidents_since(id, now - Span::hours(1))?;
    let mut verdicts = Vec::from_iter(logs.errors(&incidents)?);
    let State { rate_judged } = store.job_state(id, Job::Logs)?;
    if !rate_judged.is_some_and(|(at, hour)| hour == until.hour() && (at..at + RATE_KEEPS).contains(&now)) {
        store.save_job_state(id, Job::Logs, &State { rate_judged: Some((now, until.hour())) })?;
        verdicts.extend(logs.drop(&incidents, now)?);
    }
    Ok(verdicts)
}

struct Logs<'a> {
    store: &'a Store,
    site: SiteId,
    until: Time,
    watched: Vec<&'static str>,
}

impl Logs<'_> {
    fn errors(&self, incidents: &[Incident]) -> Result<Option<Verdict>> {
        let Self { store, site, until, .. } = *self;
        let period = until - ERROR_HISTORY..until + SLOT;
        let traffic = store.traffic(site, period.clone())?;
        let open = open_of(incidents, Kind::CrawlerErrors);
        let mut findings = Vec::new();
        for &crawler in &self.watched {
            // Where the real crawler can be told, visits that could not be checked may be impostors'.
            let mut visits = store.crawl_slots(site, crawler, Standing::Verified, period.clone())?;
            let unverified = store.crawl_slots(site, crawler, Standing::Unverified, period.clone())?;
            let last = |slots: &[(Time, _)]| slots.last().map(|(at, _)| *at);
            let verified = last(&visits).map(|at| at + Span::hours(3)) >= last(&unverified);
            if !verified {
                visits = unverified;
            }
            findings.push(match rules::errors(Record { crawler, visits: &visits, traffic: &traffic, until }) {
                Finding::Wrong { since, evidence } if open.is_none() && is_told(&evidence, since, incidents) => {
                    Finding::Unknown
                }
                Finding::Wrong { since, evidence } => {
                    let (address, agent) =
                        store.last_visit(site, crawler)?.map(|last| (last.address, last.agent)).unzip();
                    Finding::Wrong {
                        since,
                        evidence: Erring { verified, address: address.flatten(), agent, ..evidence },
                    }
                }
                other => other,
            });
        }
        let before = match open.map(|incident| &incident.evidence) {
            Some(Evidence::CrawlerErrors(evidence)) => &evidence.crawlers[..],
            _ => &[],
        };
        let evidence = |crawlers| Evidence::CrawlerErrors(CrawlerErrors { crawlers });
        Ok(self.verdict(Kind::CrawlerErrors, findings, before, |erring| &erring.crawler, evidence))
    }

    fn drop(&self, incidents: &[Incident], now: Time) -> Result<Option<Verdict>> {
        let Self { store, site, until, .. } = *self;
        let open = open_of(incidents, Kind::CrawlDrop);
        let usual_before =
            open.map(|open| open.since.min(until)).filter(|since| now - *since < NEW_HABIT_AFTER).unwrap_or(until);
        let period = usual_before - RATE_HISTORY..until.hour();
        let traffic = store.traffic(site, period.clone())?;
        let mut findings = Vec::new();
        for &crawler in &self.watched {
            let visits = store.crawl_hours(site, crawler, period.clone())?;
            findings.push(rules::rate(Record { crawler, visits: &visits, traffic: &traffic, until }, usual_before));
        }
        // Behind a proxy that is not trusted, real crawlers pass for impostors.
        let is_wrong = |finding: &Finding<Dropped>| matches!(finding, Finding::Wrong { .. });
        if findings.iter().any(is_wrong) && store.logs_show_a_proxy(site, period.start, now)? {
            return Ok(None);
        }
        let before = match open.map(|incident| &incident.evidence) {
            Some(Evidence::CrawlDrop(evidence)) => &evidence.crawlers[..],
            _ => &[],
        };
        let evidence = |crawlers| Evidence::CrawlDrop(CrawlDrop { crawlers });
        Ok(self.verdict(Kind::CrawlDrop, findings, before, |dropped| &dropped.crawler, evidence))
    }

    /// One incident covers all crawlers, and each stays in it until it is found right. `findings`
    /// are in the order of `watched`, and `before` is the open incident's evidence.
    fn verdict<T: Clone>(
        &self,
        kind: Kind,
        findings: Vec<Finding<T>>,
        before: &[T],
        name: impl Fn(&T) -> &String,
        evidence: impl FnOnce(Vec<T>) -> Evidence,
    ) -> Option<Verdict> {
        let mut began = None;
        let mut crawlers = Vec::new();
        for (crawler, finding) in self.watched.iter().zip(findings) {
            match finding {
                Finding::Wrong { since, evidence } => {
                    began = Some(since.min(began.unwrap_or(since)));
                    crawlers.push(evidence);
                }
                Finding::Unknown => crawlers.extend(before.iter().find(|old| name(old) == crawler).cloned()),
                Finding::Right => {}
            }
        }
        match began {
            Some(since) => Some(Verdict::wrong(None, kind, since, evidence(crawlers))),
            None => crawlers.is_empty().then(|| Verdict::right(None, kind)),
        }
    }
}

fn open_of(incidents: &[Incident], kind: Kind) -> Option<&Incident> {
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
