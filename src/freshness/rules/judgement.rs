//! What the rules of freshness make of a round.

use std::collections::BTreeMap;

use super::bypass::BypassRequest;
use crate::core::{Incident, Ruling, SourceId, StoryId, Time, Verdict};
use crate::freshness::evidence::FreshnessEvidence;

#[derive(Debug, Default)]
pub struct Judgement {
    pub verdicts: Vec<Verdict<FreshnessEvidence>>,
    /// Sources that look stale, to be asked past the cache before anyone is told.
    pub requests: Vec<BypassRequest>,
    /// Witnessed stories that a source has passed over.
    pub misses: Vec<Miss>,
    /// Some of those were not just pushed off unseen.
    pub(super) skipped_by_choice: bool,
    pub fresh_links: BTreeMap<SourceId, u32>,
    /// When the site last had a new story.
    pub last_story: Option<Time>,
}

impl Judgement {
    /// Ends an incident. Only now does its `backlog` show all that it had hit.
    pub(super) fn resolve(
        &mut self,
        incident: &Incident<FreshnessEvidence>,
        backlog: impl IntoIterator<Item = StoryId>,
    ) {
        let (source, kind) = (incident.source_id(), incident.kind);
        let ruling = Ruling::wrong(incident.since, incident.evidence.clone()).hitting(backlog);
        self.verdicts.extend([Verdict { source, kind, ruling }, Verdict::right(source, kind)]);
    }
}

#[derive(Debug)]
pub struct Miss {
    pub story: StoryId,
    pub source: SourceId,
}
