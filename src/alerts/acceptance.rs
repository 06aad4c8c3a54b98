//! What accepting an incident covers. The audit's kinds go by their findings, and the others by their evidence.

use anyhow::Result;
use url::Url;

use super::evidence::{Evidence, Incident};
use super::store::SiteIncident;
use crate::audit::acceptance::{self, Breadth};
use crate::audit::evidence::{AuditEvidence, Symptom};
use crate::config::{Acceptance, Cause, Scope};
use crate::core::{Fault, IncidentId, Kind, Ruling, Span, Time, Verdict};
use crate::document::phrases::distinct;
use crate::freshness::evidence::{FreshnessEvidence, Incomplete, Late};
use crate::logs::evidence::LogEvidence;
use crate::sources::evidence::SourceEvidence;
use crate::store::Store;

/// What `accept` would cover.
#[derive(Clone, PartialEq)]
pub struct Offer {
    pub incident: IncidentId,
    /// Empty if nothing is left of the trouble.
    pub covers: Vec<Acceptance>,
}

pub fn offer(store: &Store, found: &SiteIncident, breadth: Breadth, now: Time) -> Result<Offer> {
    let SiteIncident { site, site_id, incident } = found;
    let bound = median(&incident.evidence).map(|median| vec![Some(bound_of(median).to_string())]);
    let covers = match (bound.or_else(|| details(&incident.evidence)), &incident.evidence) {
        (None, Evidence::Audit(evidence)) => {
            let hit = store.affected_stories(incident.id)?;
            acceptance::of_evidence(store, *site_id, site, evidence, &hit, breadth, now)?
        }
        (details, _) => {
            let source = incident.source.as_ref().and_then(|source| Url::parse(&source.url).ok());
            let accept = |detail: Option<String>| {
                let scope = match (&source, &detail) {
                    (Some(source), _) => Scope::pages([source]),
                    // What is lost a second time is news again.
                    (None, Some(_)) if incident.kind != Kind::Changed => Scope::Site,
                    (None, _) => Scope::BegunBy(now),
                };
                Acceptance { cause: Cause::Incident(incident.kind), agent: None, detail, scope }
            };
            details.into_iter().flatten().map(accept).collect()
        }
    };
    Ok(Offer { incident: incident.id, covers })
}

/// Whether a verdict finds nothing but what staff have accepted. `source` is the address that it is about.
pub fn is_covered(verdict: &Verdict<Evidence>, source: Option<&Url>, accepted: &[Acceptance]) -> bool {
    let Ruling::Wrong { since, evidence, .. } = &verdict.ruling else { return false };
    let reaches = |scope: &Scope| match (source, scope) {
        (Some(source), _) => scope.holds(source, &[]),
        (None, Scope::BegunBy(at)) => since <= at,
        (None, _) => *scope == Scope::Site,
    };
    let own = || accepted.iter().filter(|it| it.cause == Cause::Incident(verdict.kind) && reaches(&it.scope));
    if let Some(median) = median(evidence) {
        return own().filter_map(|it| it.detail.as_deref()?.parse::<Span>().ok()).any(|bound| median <= bound);
    }
    let is_accepted = |detail: &Option<String>| own().any(|it| it.detail == *detail);
    details(evidence).is_some_and(|details| !details.is_empty() && details.iter().all(is_accepted))
}

/// Of the kinds that are a matter of degree.
fn median(evidence: &Evidence) -> Option<Span> {
    match evidence {
        Evidence::Sources(SourceEvidence::Slow { median, .. })
        | Evidence::Freshness(FreshnessEvidence::Late(Late { median, .. })) => Some(*median),
        _ => None,
    }
}

/// Twice what was seen, in whole seconds or minutes. Who accepts twenty minutes has not accepted three hours.
fn bound_of(median: Span) -> Span {
    let unit = if median >= Span::minutes(1) { Span::minutes(1) } else { Span::seconds(1) };
    unit * (median * 2).ratio(unit).ceil() as i64
}

/// Whether a mail should offer to accept it. Nobody chooses an outage or a broken page.
pub fn may_be_meant(incident: &Incident) -> bool {
    let Evidence::Audit(evidence) = &incident.evidence else { return false };
    let is_accident = |symptom: &Symptom| {
        matches!(symptom, Symptom::Broken | Symptom::NotTheStory | Symptom::SharedCanonical | Symptom::DeadCanonical)
    };
    incident.resolved.is_none()
        && !evidence.faulty_stories().is_some_and(|stories| stories.symptoms.iter().any(is_accident))
        && evidence.findings().iter().all(|finding| finding.fault != Fault::RobotsDown)
}

/// What tells each of its troubles from others of the kind. Absent for evidence that rests on findings.
fn details(evidence: &Evidence) -> Option<Vec<Option<String>>> {
    Some(match evidence {
        Evidence::Sources(SourceEvidence::Failing(it) | SourceEvidence::Malformed(it)) => vec![Some(it.failure.name())],
        Evidence::Sources(SourceEvidence::Certificate { host, ends }) => vec![Some(format!("{host} {ends}"))],
        Evidence::Logs(LogEvidence::CrawlerErrors(it)) => {
            it.crawlers.iter().map(|it| Some(it.crawler.clone())).collect()
        }
        Evidence::Logs(LogEvidence::CrawlDrop(it)) => it.crawlers.iter().map(|it| Some(it.crawler.clone())).collect(),
        Evidence::Follows(followed) => followed.stories.iter().map(|story| Some(story.name())).collect(),
        Evidence::Audit(AuditEvidence::Changed(changed)) => {
            distinct(changed.losses.iter().map(|loss| Some(loss.feature.name())))
        }
        Evidence::Steps(unseen) => unseen.causes.iter().map(|cause| Some(cause.why.name())).collect(),
        Evidence::Freshness(FreshnessEvidence::Incomplete(Incomplete::Sections { names, .. })) => {
            names.iter().cloned().map(Some).collect()
        }
        Evidence::Sources(SourceEvidence::Slow { .. })
        | Evidence::Freshness(_)
        | Evidence::Engines(_)
        | Evidence::Audit(AuditEvidence::NeedsJavascript(_)) => vec![None],
        Evidence::Audit(_) => return None,
    })
}
