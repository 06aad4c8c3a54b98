//! Which words go with each kind of evidence.

use serde::{Deserialize, Serialize};

use crate::audit::evidence::{Blocked, FaultyStories, Findings, NeedsJavascript};
use crate::core::answer::Answer;
use crate::core::incident::Incident;
use crate::core::{Span, Time};
use crate::document::diagnosis::{Audience, Diagnosis};
use crate::engines::types::NotIndexed;
use crate::freshness::evidence::Stale;
use crate::logs::types::{CrawlDrop, CrawlerErrors};
use crate::sources::failure::{Failing, Malformed};
use crate::{audit, engines, freshness, logs, sources};

/// Stored with the incident, and put into words by `report`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Evidence {
    Failing(Failing),
    Stale(Stale),
    Quiet { expected: Option<u32>, answer: Option<Answer> },
    Late { median: Span, limit: Span, answer: Option<Answer> },
    Slow { median: Span, limit: Span, answer: Option<Answer> },
    Certificate { host: String, ends: Time },
    Blocked(Blocked),
    NeedsJavascript(NeedsJavascript),
    CrawlerErrors(CrawlerErrors),
    CrawlDrop(CrawlDrop),
    BrokenArticles(FaultyStories),
    WrongCanonical(FaultyStories),
    LostArticles(FaultyStories),
    Findings(Findings),
    Malformed(Malformed),
    NotIndexed(NotIndexed),
}

pub fn diagnose(incident: &Incident, setting: Audience) -> Diagnosis {
    let url = incident.source.as_ref().map_or(setting.site_url, |source| &source.url);
    match &incident.evidence {
        Evidence::Failing(failing) => sources::words::failing(failing, url, setting),
        Evidence::Slow { median, limit, answer } => {
            sources::words::slow(*median, *limit, answer.as_ref(), url, setting)
        }
        Evidence::Certificate { host, ends } => sources::words::certificate(host, *ends, setting),
        Evidence::Stale(stale) => freshness::words::stale(stale, incident, url, setting),
        Evidence::Late { median, limit, answer } => {
            freshness::words::late(*median, *limit, answer.as_ref(), url, setting)
        }
        Evidence::Quiet { expected, answer } => freshness::words::quiet(*expected, answer.as_ref(), url, setting),
        Evidence::Blocked(blocked) => audit::words::diagnose_blocked(blocked, incident, setting),
        Evidence::NeedsJavascript(needs) => audit::words::diagnose_javascript(needs, setting),
        Evidence::CrawlerErrors(errors) => logs::words::diagnose_errors(errors, setting),
        Evidence::CrawlDrop(drop) => logs::words::diagnose_drop(drop, setting),
        Evidence::BrokenArticles(stories) | Evidence::WrongCanonical(stories) | Evidence::LostArticles(stories) => {
            audit::words::diagnose_stories(stories, incident, setting)
        }
        Evidence::Findings(findings) => audit::words::diagnose_findings(findings, setting),
        Evidence::Malformed(malformed) => sources::words::failing(malformed, url, setting),
        Evidence::NotIndexed(not_indexed) => engines::words::diagnose_not_indexed(not_indexed, incident, setting),
    }
}

/// How many stories an incident is known to have hit. Its evidence may count some that are not stored.
pub fn affected(incident: &Incident) -> usize {
    match &incident.evidence {
        Evidence::Stale(stale) => stale.affected(incident.affected) as usize,
        Evidence::Blocked(blocked) => blocked.count.max(incident.affected as usize),
        _ => incident.affected as usize,
    }
}
