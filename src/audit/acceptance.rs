//! What accepting one of the audit's incidents covers, going by the stories and findings that are stored.

use std::collections::BTreeSet;

use anyhow::Result;
use url::Url;

use super::evidence::AuditEvidence;
use super::finding::Finding;
use super::rules::acceptance::{audit_scope, is_covered, is_tolerated, shared_scope, within};
use super::rules::course::MISSED_FOR;
use super::rules::{story, symptoms};
use super::state::{AccessSummary, AuditState, RecheckState};
use crate::config::{Acceptance, Scope, Site};
use crate::core::{Fault, SiteId, StoryId, Time};
use crate::store::Store;

#[derive(Clone, Copy, PartialEq)]
pub enum Breadth {
    /// The folder or section that the stories share, if there is one.
    Shared,
    OnlyThese,
}

/// `hit` are the stories that the incident has counted.
pub fn of_evidence(
    store: &Store,
    id: SiteId,
    site: &Site,
    evidence: &AuditEvidence,
    hit: &[StoryId],
    breadth: Breadth,
    now: Time,
) -> Result<Vec<Acceptance>> {
    let page = |finding: &Finding| Scope::pages(&Url::parse(&finding.url));
    let mut covers = Vec::new();
    match evidence {
        AuditEvidence::Blocked(blocked) => {
            for finding in &blocked.findings {
                if blocked.url.is_some() || finding.fault == Fault::RobotsDown {
                    covers.extend(within(&page(finding), [finding]));
                } else if finding.fault == Fault::Disallowed {
                    // The rule itself says which stories it is for.
                    covers.extend(within(&Scope::Site, [finding]));
                }
            }
        }
        AuditEvidence::Findings(told) => {
            for standing in
                store.findings(id, None)?.iter().filter(|it| told.causes.iter().any(|cause| cause.fault == it.fault))
            {
                let is_story = |case: &Finding| site.urls().all(|url| url.as_str() != case.url);
                let scope =
                    audit_scope(&standing.cases, breadth == Breadth::Shared && standing.cases.iter().all(is_story));
                covers.extend(within(&scope, &standing.cases));
            }
        }
        _ => {}
    }
    if let Some(told) = evidence.faulty_stories() {
        let mut all = store.checked_stories(id, now - MISSED_FOR)?;
        story::compare(&mut all.iter_mut().map(|story| &mut story.page.findings).collect::<Vec<_>>(), Some(site));
        let is_told =
            |finding: &&Finding| symptoms::of(finding).is_some_and(|symptom| told.symptoms.contains(&symptom));
        let hit: BTreeSet<_> = hit.iter().collect();
        let faulty: Vec<_> =
            all.iter().filter(|it| hit.contains(&it.id) && it.page.findings.iter().any(|it| is_told(&it))).collect();
        let shared = if breadth == Breadth::Shared { shared_scope(&faulty, &all, &told.symptoms) } else { None };
        let scope = shared.unwrap_or_else(|| Scope::pages(faulty.iter().map(|story| &story.page.url)));
        covers.extend(within(&scope, faulty.iter().flat_map(|story| &story.page.findings).filter(is_told)));
    }
    Ok(covers)
}

/// Whether one of an audit's findings is meant.
pub fn is_meant(store: &Store, id: SiteId, site: &Site, finding: &Finding, accepted: &[Acceptance]) -> Result<bool> {
    let mut sections = Vec::new();
    if accepted.iter().any(|it| matches!(it.scope, Scope::Section(_)) && it.names(finding.fault))
        && let Ok(url) = Url::parse(&finding.url)
    {
        sections.extend(site.sources.iter().filter(|source| source.url == url).map(|source| source.name.clone()));
        if let Some(story) = store.story_at(id, &url)? {
            sections.extend(store.listing_sections(story.id)?.into_iter().chain(story.section));
        }
    }
    Ok(is_tolerated(finding, accepted) || is_covered(finding, &sections, accepted))
}

/// After an acceptance is made or taken back: what was judged under the old ones is judged again.
pub fn judge_again(store: &Store, id: SiteId) -> Result<()> {
    store.save_site_state(id, &AccessSummary { pages_judged: None, ..store.site_state(id)? })?;
    store.save_site_state(id, &RecheckState { judged: None, ..store.site_state(id)? })?;
    store.save_site_state(id, &AuditState { unconfirmed: true, ..store.site_state(id)? })
}
