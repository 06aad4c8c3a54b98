//! Every room's evidence as one type, and the words that go with each.

use rusqlite::types::{FromSqlResult, ValueRef};
use serde::Serialize;

use crate::audit::evidence::{AuditEvidence, Findings};
use crate::core::{self, Kind, Owner};
use crate::document::{Audience, Diagnosis};
use crate::engines::evidence::EngineEvidence;
use crate::follows::evidence::FollowedStories;
use crate::freshness::evidence::{FreshnessEvidence, Stale};
use crate::logs::evidence::LogEvidence;
use crate::sources::evidence::SourceEvidence;
use crate::steps::evidence::CannotCheck;
use crate::store::incidents::ReadEvidence;
use crate::{audit, engines, follows, freshness, logs, sources, steps};

pub type Incident = core::Incident<Evidence>;

/// Stored as the room's own type, which the incident's kind tells.
#[derive(Clone, Debug, PartialEq, Serialize, derive_more::From)]
#[serde(untagged)]
pub enum Evidence {
    Sources(SourceEvidence),
    Freshness(FreshnessEvidence),
    Audit(AuditEvidence),
    Logs(LogEvidence),
    Engines(EngineEvidence),
    Follows(FollowedStories),
    Steps(CannotCheck),
}

impl ReadEvidence for Evidence {
    fn read(kind: Kind, stored: ValueRef) -> FromSqlResult<Option<Self>> {
        Ok(match kind.owner() {
            Owner::Sources => SourceEvidence::read(kind, stored)?.map(Self::from),
            Owner::Freshness => FreshnessEvidence::read(kind, stored)?.map(Self::from),
            Owner::Audit => AuditEvidence::read(kind, stored)?.map(Self::from),
            Owner::Logs => LogEvidence::read(kind, stored)?.map(Self::from),
            Owner::Follows => FollowedStories::read(kind, stored)?.map(Self::from),
            Owner::Steps => CannotCheck::read(kind, stored)?.map(Self::from),
            Owner::Engines => EngineEvidence::read(kind, stored)?.map(Self::from),
        })
    }
}

impl Evidence {
    pub fn stale(&self) -> Option<&Stale> {
        if let Self::Freshness(FreshnessEvidence::Stale(stale)) = self { Some(stale) } else { None }
    }

    /// Whether two spells of one kind on one subject are the same problem.
    pub fn shares_cause_with(&self, other: &Self) -> bool {
        let (own, other) = match (self, other) {
            (Self::Audit(AuditEvidence::Changed(own)), Self::Audit(AuditEvidence::Changed(other))) => {
                return own.shares_feature_with(other);
            }
            (Self::Audit(own), Self::Audit(other)) => (own.findings(), other.findings()),
            (Self::Follows(own), Self::Follows(other)) => return own.shares_story_with(other),
            _ => return true,
        };
        own.is_empty()
            || other.is_empty()
            || own.iter().any(|one| other.iter().any(|it| it.fault.code() == one.fault.code()))
    }

    /// Whether an open incident has grown in a way that people must be told of.
    pub fn has_news_since(&self, told: &Self) -> bool {
        match (self, told) {
            (Self::Follows(own), Self::Follows(told)) => own.has_news_since(told),
            (Self::Audit(AuditEvidence::Changed(own)), Self::Audit(AuditEvidence::Changed(told))) => {
                own.has_news_since(told)
            }
            _ => self.findings().zip(told.findings()).is_some_and(|(own, told)| own.has_news_since(told)),
        }
    }

    pub fn findings(&self) -> Option<&Findings> {
        if let Self::Audit(AuditEvidence::Findings(findings)) = self { Some(findings) } else { None }
    }
}

pub fn diagnose(incident: &Incident, setting: Audience) -> Diagnosis {
    let url = incident.source.as_ref().map_or(setting.site_url, |source| &source.url);
    let bare = &incident.without_evidence();
    match &incident.evidence {
        Evidence::Sources(evidence) => match evidence {
            SourceEvidence::Failing(failing) | SourceEvidence::Malformed(failing) => {
                sources::words::failing(failing, url, setting)
            }
            SourceEvidence::Slow { median, limit, answer } => {
                sources::words::slow(*median, *limit, answer.as_ref(), url, setting)
            }
            SourceEvidence::Certificate { host, ends } => sources::words::certificate(host, *ends, setting),
        },
        Evidence::Freshness(evidence) => match evidence {
            FreshnessEvidence::Stale(stale) => freshness::words::stale(stale, bare, url, setting),
            FreshnessEvidence::Late(late) => freshness::words::late(late, url, setting),
            FreshnessEvidence::Incomplete(incomplete) => freshness::words::incomplete(incomplete, url, setting),
            FreshnessEvidence::Quiet { expected, answer, source } => {
                freshness::words::quiet(*expected, answer.as_ref(), source.as_deref().unwrap_or(url), setting)
            }
        },
        Evidence::Audit(evidence) => match evidence {
            AuditEvidence::Blocked(blocked) => audit::words::diagnose_blocked(blocked, bare, setting),
            AuditEvidence::NeedsJavascript(needs) => audit::words::diagnose_javascript(needs, setting),
            AuditEvidence::BrokenArticles(stories)
            | AuditEvidence::WrongCanonical(stories)
            | AuditEvidence::LostArticles(stories) => audit::words::diagnose_stories(stories, bare, setting),
            AuditEvidence::Changed(changed) => audit::words::losses::diagnose(changed, setting),
            AuditEvidence::Findings(findings) => audit::words::diagnose_findings(findings, setting),
        },
        Evidence::Logs(LogEvidence::CrawlerErrors(errors)) => logs::words::diagnose_errors(errors, setting),
        Evidence::Logs(LogEvidence::CrawlDrop(drop)) => logs::words::diagnose_drop(drop, setting),
        Evidence::Follows(followed) => follows::words::diagnose(followed, setting),
        Evidence::Steps(unseen) => steps::words::diagnose(unseen, setting),
        Evidence::Engines(EngineEvidence::NotIndexed(missing)) => {
            engines::words::diagnose_not_indexed(missing, bare, setting)
        }
    }
}

/// How many stories an incident is known to have hit. Its evidence may count some that are not stored.
pub fn affected(incident: &Incident) -> usize {
    match &incident.evidence {
        Evidence::Freshness(FreshnessEvidence::Stale(stale)) => stale.affected(incident.affected) as usize,
        Evidence::Audit(AuditEvidence::Blocked(blocked)) => blocked.count.max(incident.affected as usize),
        _ => incident.affected as usize,
    }
}
