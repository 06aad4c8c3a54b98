//! Which findings are meant, and how far accepting an incident reaches.

use url::{Position, Url};

use super::runs::{LONG_RUN, SCATTERED};
use super::story::RUN;
use super::symptoms;
use crate::audit::evidence::{AuditEvidence, Symptom};
use crate::audit::finding::{Finding, Proof};
use crate::audit::record::{CheckedStories, CheckedStory};
use crate::config::{Acceptance, Cause, Scope};
use crate::core::plain::variant_name;
use crate::core::{Fault, Incident, Ruling, Verdict, incident};
use crate::urls::decoded;

/// Fewer stories in a row behind a wall may be paid ones among the free.
const WALL_RUN: usize = 6;

/// Whether an acceptance with a scope covers a finding. `sections` are those that its page is or belongs to.
pub fn is_covered(finding: &Finding, sections: &[String], accepted: &[Acceptance]) -> bool {
    accepted.iter().any(|acceptance| {
        has_cause_of(acceptance, finding)
            && Url::parse(&finding.url).is_ok_and(|url| acceptance.scope.holds(&url, sections))
    })
}

/// Whether the finding is accepted for a story here and there.
pub fn is_tolerated(finding: &Finding, accepted: &[Acceptance]) -> bool {
    accepted.iter().any(|acceptance| acceptance.scope == Scope::Scattered && has_cause_of(acceptance, finding))
}

/// Whether a bare code in the config names the fault, whatever its detail.
pub fn is_bare_code(fault: Fault, accepted: &[Acceptance]) -> bool {
    accepted
        .iter()
        .any(|it| it.scope == Scope::Scattered && it.detail.is_none() && it.agent.is_none() && it.names(fault))
}

fn has_cause_of(acceptance: &Acceptance, finding: &Finding) -> bool {
    acceptance.names(finding.fault)
        && acceptance.agent.as_deref().is_none_or(|agent| finding.agent == Some(agent))
        && (acceptance.detail.is_none() || acceptance.detail == detail(finding))
}

/// What tells a finding from others of its cause, so that accepting a wire's canonical excuses no staging server's.
fn detail(finding: &Finding) -> Option<String> {
    match (finding.fault, &finding.proof) {
        (_, Proof::Status(status)) => Some(status.to_string()),
        (_, Proof::Rule { line, .. }) => Some(line.text.clone()),
        (Fault::SamePage | Fault::NotHtml, Proof::Quote(text)) => Some(text.clone()),
        (_, Proof::Instead(what)) => Some(variant_name(what)),
        (
            Fault::LeavesSite
            | Fault::OtherHostCanonical
            | Fault::OtherCanonical
            | Fault::SyndicatedCopy
            | Fault::SharedCanonical,
            _,
        ) => Some(finding.target()?[Position::BeforeHost..Position::AfterPort].into()),
        _ => None,
    }
}

/// Takes out what is meant. A story with nothing else wrong is set aside, since it says nothing either way.
pub fn set_aside(stories: Vec<CheckedStory>, accepted: &[Acceptance]) -> CheckedStories {
    let mut sorted = CheckedStories::default();
    for mut story in stories {
        let found = story.page.findings.len();
        story.page.findings.retain(|finding| !is_covered(finding, &story.sections, accepted));
        let is_meant = found > 0 && story.page.findings.is_empty();
        if is_meant { &mut sorted.accepted } else { &mut sorted.judged }.push(story);
    }
    sorted
}

/// An incident about stories has not recovered if it ends because all that still fail have been accepted.
pub fn mark_accepted(
    verdicts: &mut [Verdict<AuditEvidence>],
    open: &[Incident<AuditEvidence>],
    stories: &CheckedStories,
    accepted: &[Acceptance],
) {
    for verdict in verdicts.iter_mut().filter(|verdict| verdict.ruling == Ruling::Right && verdict.source.is_none()) {
        let Some(Incident { evidence, .. }) = incident::find(open, None, verdict.kind) else { continue };
        let is_short = evidence.faulty_stories().is_some_and(|faulty| (faulty.hit as usize) < LONG_RUN);
        let is_meant = |finding: &&Finding| {
            let story = stories.accepted.iter().find(|story| story.page.url.as_str() == finding.url);
            is_covered(finding, story.map_or(&[], |story| &story.sections), accepted)
                || (is_short && is_tolerated(finding, accepted))
        };
        let findings = evidence.findings();
        if !findings.is_empty() && findings.iter().all(is_meant) {
            verdict.ruling = Ruling::Accepted;
        }
    }
}

/// Each distinct cause among the findings, within one scope.
pub fn within<'a>(scope: &Scope, findings: impl IntoIterator<Item = &'a Finding>) -> Vec<Acceptance> {
    let mut covers = Vec::new();
    for finding in findings {
        let (cause, agent) = (Cause::Finding(finding.fault.name()), finding.agent.map(String::from));
        let acceptance = Acceptance { cause, agent, detail: detail(finding), scope: scope.clone() };
        if !covers.contains(&acceptance) {
            covers.push(acceptance);
        }
    }
    covers
}

/// The folder or section that the `faulty` stories share, if it stands apart from the rest of `all`.
/// Both are newest first.
pub fn shared_scope(faulty: &[&CheckedStory], all: &[CheckedStory], symptoms: &[Symptom]) -> Option<Scope> {
    let oldest = faulty.last()?;
    let sound: Vec<_> = all.iter().filter(|story| story.page.is_sound()).collect();
    let sound_in = |scope: &Scope| Vec::from_iter(sound.iter().filter(|it| scope.holds(&it.page.url, &it.sections)));
    let has_gone_over = |scope: &Scope| sound_in(scope).iter().all(|story| story.id < oldest.id);
    // `/news/` is a folder that any three stories share.
    let is_apart = |scope: &Scope| has_gone_over(scope) && sound_in(scope).len() * 2 < sound.len();

    let folder = shared_folder(faulty.iter().map(|story| &story.page.url));
    // The newest may not have reached its section yet.
    let is_shared = |name: &&String| faulty.iter().all(|it| it.sections.is_empty() || it.sections.contains(name));
    let sections = oldest.sections.iter().filter(is_shared).cloned().map(Scope::Section);
    let apart = std::iter::once(folder.clone()).chain(sections).find(is_apart);

    if apart.is_some() || symptoms.contains(&Symptom::Broken) {
        return apart;
    }
    // A wall may let crawlers in where it stops newsmon, and paid stories stand among free ones.
    let is_wall = |finding: &Finding| {
        matches!(symptoms::of(finding), Some(Symptom::Refused | Symptom::Walled)) || finding.fault == Fault::LoginWall
    };
    let is_walled = faulty.iter().all(|story| story.page.findings.iter().any(is_wall));
    let is_policy = faulty.len() >= LONG_RUN || (is_walled && (faulty.len() >= WALL_RUN || sound.is_empty()));
    if is_policy && has_gone_over(&folder) {
        return Some(folder);
    }
    let alike = all.iter().filter(|story| story.symptoms().any(|symptom| symptoms.contains(&symptom))).count();
    let is_recurring = alike >= SCATTERED && (alike > faulty.len() || !has_gone_over(&folder));
    (is_walled || is_recurring).then_some(Scope::Scattered)
}

/// For the cases of one cause in an audit. The newest stories are others at each audit, so a fault of their
/// template is accepted for their folder, unless it is one that incidents about stories watch for.
pub fn audit_scope(cases: &[Finding], are_stories: bool) -> Scope {
    let mut urls: Vec<_> = cases.iter().filter_map(|case| Url::parse(&case.url).ok()).collect();
    urls.dedup();
    let is_of_template = are_stories && urls.len() >= RUN && cases.iter().all(|case| symptoms::of(case).is_none());
    if is_of_template { shared_folder(&urls) } else { Scope::pages(&urls) }
}

/// Without folders that have digits, which are dates and numbers that tomorrow's stories will not share.
fn shared_folder<'a>(urls: impl IntoIterator<Item = &'a Url>) -> Scope {
    let folders = |url: &Url| {
        let path = decoded(url.path());
        let (folders, _) = path.trim_end_matches('/').rsplit_once('/').unwrap_or_default();
        let named = folders.split('/').skip(1).take_while(|name| !name.contains(|c: char| c.is_ascii_digit()));
        named.map(|name| format!("{name}/")).collect::<Vec<_>>()
    };
    let common =
        |a: Vec<String>, b: Vec<String>| a.into_iter().zip(b).map_while(|(a, b)| (a == b).then_some(a)).collect();
    match urls.into_iter().map(folders).reduce(common) {
        Some(shared) if !shared.is_empty() => Scope::Folder(format!("/{}", shared.concat())),
        _ => Scope::Site,
    }
}
