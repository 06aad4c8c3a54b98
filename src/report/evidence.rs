//! Which words go with each kind of evidence.

use super::access;
use super::diagnosis::{Diagnosis, Setting, freshness, server};
use crate::model::incident::{Evidence, Incident};
use crate::{engines, logs};

pub fn diagnose(incident: &Incident, setting: Setting) -> Diagnosis {
    let url = incident.source.as_ref().map_or(setting.site_url, |source| &source.url);
    match &incident.evidence {
        Evidence::Failing(failing) => server::failing(failing, url, setting),
        Evidence::Slow { median, limit, answer } => server::slow(*median, *limit, answer.as_ref(), url, setting),
        Evidence::Certificate { host, ends } => server::certificate(host, *ends, setting),
        Evidence::Stale(stale) => freshness::stale(stale, incident, url, setting),
        Evidence::Late { median, limit, answer } => freshness::late(*median, *limit, answer.as_ref(), url, setting),
        Evidence::Quiet { expected, answer } => freshness::quiet(*expected, answer.as_ref(), url, setting),
        Evidence::Blocked(blocked) => access::diagnose_blocked(blocked, incident, setting),
        Evidence::NeedsJavascript(needs) => access::diagnose_javascript(needs, setting),
        Evidence::CrawlerErrors(errors) => logs::words::diagnose_errors(errors, setting),
        Evidence::CrawlDrop(drop) => logs::words::diagnose_drop(drop, setting),
        Evidence::BrokenArticles(stories) | Evidence::WrongCanonical(stories) | Evidence::LostArticles(stories) => {
            access::diagnose_stories(stories, incident, setting)
        }
        Evidence::Findings(findings) => access::diagnose_findings(findings, setting),
        Evidence::Malformed(malformed) => server::failing(malformed, url, setting),
        Evidence::NotIndexed(not_indexed) => engines::words::diagnose_not_indexed(not_indexed, incident, setting),
    }
}
