//! The site's own `blocked` incident: stories that are shut to crawlers, and robots.txt files that keep failing.

use super::acceptance::is_covered;
use super::course::{self, CourseInputs, EXAMPLES};
use super::story::RUN;
use super::{AccessInputs, Checked, robots};
use crate::audit::evidence::{AuditEvidence, Blocked, Headline};
use crate::audit::finding::{Finding, Proof};
use crate::audit::state::AccessSummary;
use crate::core::{Fault, Incident, Kind, Ruling, StoryId, Time, Verdict, incident};
use crate::sources::round::Round;

/// This many of the latest stories are held against robots.txt.
const RECENT: usize = 20;
/// So are those since it was last read, up to this many, since they may have come out under a new rule.
const MOST_UNMATCHED: usize = 200;

/// Several stories are shut.
struct ShutStories {
    since: Time,
    evidence: Blocked,
    hit: Vec<StoryId>,
}

pub fn evidence_of(verdict: &mut Verdict<AuditEvidence>) -> Option<&mut Blocked> {
    let Ruling::Wrong { evidence, .. } = &mut verdict.ruling else { return None };
    let AuditEvidence::Blocked(blocked) = &mut **evidence else { return None };
    Some(blocked)
}

/// Stories that are shut for the same reason as a source are added to that source's verdict instead.
pub fn rule_on_site(
    summary: &mut AccessSummary,
    verdicts: &mut [Verdict<AuditEvidence>],
    inputs: &AccessInputs,
    stories: Checked,
) -> Ruling<AuditEvidence> {
    let open = incident::find(inputs.open, None, Kind::Blocked);
    let source_recovers = |verdict: &Verdict<AuditEvidence>| {
        let was_open =
            verdict.kind == Kind::Blocked && incident::find(inputs.open, verdict.source, Kind::Blocked).is_some();
        was_open && !matches!(verdict.ruling, Ruling::Wrong { .. })
    };
    // The pages were probably mended with it. If not, their rechecks will show that.
    let awaits_rechecks = open.is_none() && verdicts.iter().any(source_recovers);
    let hidden = if awaits_rechecks { None } else { hidden(stories, open, inputs) };
    let last_open_page = stories.iter().find(|story| story.is_new && story.page.is_sound()).map(|it| it.first_seen);

    let (mut site, mut hit) = (Blocked::default(), Vec::new());
    let mut since = robots::add_outages(&summary.robots, inputs, &mut site);
    for trouble in [disallowed(summary, inputs), hidden].into_iter().flatten() {
        let mut is_told = false;
        if open.is_none() {
            for verdict in verdicts.iter_mut() {
                is_told |= tell_with_source(verdict, &trouble, last_open_page);
            }
        }
        if !is_told {
            since = Some(since.map_or(trouble.since, |since| since.min(trouble.since)));
            add_stories(&mut site, &trouble.evidence);
            site.findings.extend(trouble.evidence.findings);
            site.change = site.change.or(trouble.evidence.change);
            site.pages = site.pages.or(trouble.evidence.pages);
            hit.extend(trouble.hit);
        }
    }
    let read = summary.robots.iter().map(|file| file.tried).min();
    let unmatched = summary.recent.iter().filter(|stored| read.is_some_and(|at| stored.seen > at)).count();
    summary.recent.drain(..summary.recent.len().saturating_sub(unmatched.clamp(RECENT, MOST_UNMATCHED)));
    match since {
        Some(since) => Ruling::wrong(open.map_or(since, |it| it.since), AuditEvidence::Blocked(site)).hitting(hit),
        None => Ruling::Right,
    }
}

fn add_stories(to: &mut Blocked, from: &Blocked) {
    if to.stories.is_empty() || from.count > to.count {
        to.stories = from.stories.clone();
        to.count = from.count;
    }
}

/// Adds the stories to a source's verdict, if what shuts the source explains all of `trouble` too.
fn tell_with_source(verdict: &mut Verdict<AuditEvidence>, trouble: &ShutStories, last_open_page: Option<Time>) -> bool {
    let Ruling::Wrong { since, evidence, stories } = &mut verdict.ruling else { return false };
    let AuditEvidence::Blocked(source) = &mut **evidence else { return false };
    // If stories were still open after the source was shut, the two are separate faults.
    let together = last_open_page.is_none_or(|at| at <= *since);
    let explains = |ours: &Finding, theirs: &Finding| {
        let alike = ours.fault == theirs.fault && ours.agent == theirs.agent;
        alike && if ours.fault == Fault::Disallowed { ours.proof == theirs.proof } else { together }
    };
    let found = &trouble.evidence.findings;
    let is_explained = found.iter().all(|theirs| source.findings.iter().any(|ours| explains(ours, theirs)));
    if is_explained {
        add_stories(source, &trouble.evidence);
        stories.extend(&trouble.hit);
    }
    is_explained
}

fn told(incident: &Incident<AuditEvidence>) -> Option<&Blocked> {
    let AuditEvidence::Blocked(told) = &incident.evidence else { return None };
    Some(told)
}

/// Recent stories that robots.txt forbids. A few under a rule of long standing are the site's policy.
fn disallowed(summary: &mut AccessSummary, inputs: &AccessInputs) -> Option<ShutStories> {
    let mut evidence = Blocked::default();
    let Round { crawlers, accepted, .. } = inputs.round;
    let is_forbidden = |it: &&Headline| {
        let found = robots::forbidding(&summary.robots, &it.url, crawlers);
        !found.iter().all(|finding| is_covered(finding, &[], accepted))
            && robots::add_rules(&mut summary.robots, &it.url, crawlers, &mut evidence)
    };
    let stories: Vec<_> = summary.recent.iter().rev().filter(is_forbidden).collect();
    let open = incident::find(inputs.open, None, Kind::Blocked).and_then(told);
    let already_told = open.is_some_and(|told| told.findings.iter().any(|it| it.fault == Fault::Disallowed));
    let change = evidence.change.as_ref().filter(|change| {
        let is_added = |finding: &Finding| match &finding.proof {
            Proof::Rule { line, .. } => change.difference.added.iter().any(|added| added.ends_with(&line.text)),
            _ => false,
        };
        change.more > 0 || !change.difference.removed.is_empty() || evidence.findings.iter().any(is_added)
    });
    let is_fault = stories.len() >= RUN && (change.is_some() || stories.len() * 2 >= summary.recent.len());
    let oldest = stories.last()?.seen;
    // Earlier ones had their chance to be crawled.
    let under_it = stories.iter().filter(|story| change.is_none_or(|change| story.seen > change.after));
    let since = under_it.clone().map(|story| story.seen).fold(change.map_or(oldest, |it| it.by), Time::min);
    let hit: Vec<_> = under_it.filter_map(|story| story.id).collect();
    evidence.count = hit.len();
    evidence.stories = stories.into_iter().take(EXAMPLES).cloned().collect();
    evidence.findings.truncate(EXAMPLES);
    (is_fault || already_told).then_some(ShutStories { since, evidence, hit })
}

fn hidden(stories: Checked, open: Option<&Incident<AuditEvidence>>, inputs: &AccessInputs) -> Option<ShutStories> {
    let open = open.and_then(|incident| Some((incident.since, told(incident)?.pages.as_ref()?)));
    let course::StoriesTrouble { since, evidence: pages, hit } =
        course::of_new_stories(Kind::Blocked, CourseInputs { stories, open, accepted: &inputs.round.accepted })?;
    let evidence = Blocked {
        // The newest page stands for all, since dates and login addresses differ from page to page.
        findings: pages.examples.first()?.1.clone(),
        stories: pages.examples.iter().map(|(story, _)| story.clone()).collect(),
        count: pages.examples.len().max(pages.hit as usize),
        pages: Some(pages),
        ..Blocked::default()
    };
    Some(ShutStories { since, evidence, hit })
}
