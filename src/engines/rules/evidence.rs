//! The evidence of `not-indexed`, and the incidents that account for it.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use crate::audit::evidence::AuditEvidence;
use crate::audit::record::PageRecord;
use crate::core::{Incident, Kind};
use crate::engines::types::{GoogleReason, IndexStatus, NotIndexed, Obstacle, PageCounts, Unindexed};
use crate::logs::evidence::LogEvidence;
use crate::stories::story::Story;

const EXAMPLES: usize = 10;
/// Google has about twenty wordings, and the first few tell the story.
const REASONS: usize = 6;

/// The stories since the trouble began.
pub struct Fall {
    pub asked: usize,
    pub expected: u32,
    pub sample: bool,
    /// Oldest first, each with Google's answer and newsmon's own check of its page.
    pub missing: Vec<(Story, IndexStatus, Option<PageRecord>)>,
}

impl Fall {
    pub fn evidence(&self) -> NotIndexed {
        let (mut reasons, mut faults, mut pages) = (BTreeMap::new(), BTreeMap::new(), PageCounts::default());
        for (_, status, page) in &self.missing {
            *reasons.entry((status.obstacle, status.coverage.clone())).or_default() += 1;
            match page.as_ref().map(PageRecord::fault) {
                None => pages.unchecked += 1,
                Some(None) => pages.sound += 1,
                Some(Some(fault)) => *faults.entry(fault).or_default() += 1,
            }
        }
        let reason = |((obstacle, coverage), stories)| GoogleReason { obstacle, coverage, stories };
        let mut reasons: Vec<_> = reasons.into_iter().map(reason).collect();
        reasons.sort_by_key(|reason| Reverse(reason.stories));
        reasons.truncate(REASONS);
        let example = |(story, status, page): &(Story, IndexStatus, Option<PageRecord>)| Unindexed {
            url: story.url.clone(),
            title: story.title.clone(),
            came_out: story.came_out(),
            first_seen: story.first_seen,
            last_crawl: status.last_crawl,
            fault: page.as_ref().and_then(PageRecord::fault),
        };
        NotIndexed {
            asked: self.asked as u32,
            indexed: (self.asked - self.missing.len()) as u32,
            expected: self.expected,
            sample: self.sample,
            reasons,
            examples: self.missing.iter().take(EXAMPLES).map(example).collect(),
            pages: PageCounts { faulty: faults.into_iter().collect(), ..pages },
            explained_by: Vec::new(),
        }
    }
}

/// The site's recent incidents: all of them, and again those whose evidence tells whom they hinder.
#[derive(Default)]
pub struct OtherIncidents {
    pub all: Vec<Incident>,
    pub of_audit: Vec<Incident<AuditEvidence>>,
    pub of_logs: Vec<Incident<LogEvidence>>,
}

/// The kinds among `incidents` that account for the missing stories. They stand for `not-indexed` in
/// mail, so trouble with one section or another crawler must not pass. The site has `sources` sources.
pub fn explaining(evidence: &NotIndexed, incidents: &OtherIncidents, sources: usize) -> Vec<Kind> {
    let faulty: u32 = evidence.pages.faulty.iter().map(|(_, count)| count).sum();
    let mostly_faulty = faulty * 2 >= evidence.asked - evidence.indexed;
    let google_met = |obstacles: &[Obstacle]| {
        evidence.reasons.first().and_then(|reason| reason.obstacle).is_some_and(|met| obstacles.contains(&met))
    };
    let stops_a_source = |incident: &&Incident| incident.kind.is_failure() || incident.kind == Kind::Stale;
    let stopping: Vec<_> = incidents.all.iter().filter(stops_a_source).collect();
    let mut kinds = BTreeSet::new();
    if stopping.iter().map(|incident| incident.source_id()).collect::<BTreeSet<_>>().len() * 2 > sources {
        kinds.extend(stopping.iter().map(|incident| incident.kind));
    }
    let explains = |incident: &&Incident<AuditEvidence>| match &incident.evidence {
        AuditEvidence::Blocked(blocked) => {
            blocked.findings.iter().any(|finding| finding.concerns("Googlebot"))
                && incident.source.is_none()
                && (blocked.count == 0 || mostly_faulty || google_met(&[Obstacle::Disallowed, Obstacle::Noindex]))
        }
        AuditEvidence::BrokenArticles(_) => mostly_faulty || google_met(&[Obstacle::FetchFailed, Obstacle::Refused]),
        AuditEvidence::WrongCanonical(_) => mostly_faulty || google_met(&[Obstacle::OtherCanonical]),
        _ => false,
    };
    kinds.extend(incidents.of_audit.iter().filter(explains).map(|incident| incident.kind));
    for incident in &incidents.of_logs {
        if let LogEvidence::CrawlerErrors(errors) = &incident.evidence
            && errors.crawlers.iter().any(|erring| erring.crawler == "Googlebot")
        {
            kinds.insert(incident.kind);
        }
    }
    kinds.into_iter().collect()
}
