//! The `blocked` and `needs-javascript` verdicts.

use super::findings::{self, Role};
use super::{AccessInputs, Checked, acceptance, has_good_status, robots, shut_out};
use crate::audit::evidence::{AuditEvidence, Blocked, NeedsJavascript};
use crate::audit::finding::{Finding, Proof};
use crate::audit::state::{AccessSummary, RobotsFile, SourceAccess};
use crate::core::{Channel, Fault, Kind, Ruling, Severity, Time, Verdict, incident};
use crate::read::access::{Directive, Login, PageAccess};
use crate::sources::poll::Part;
use crate::sources::round::RoundSource;

/// Comes first, since the round's page checks are held against the robots.txt that it has just read.
pub fn remember(summary: &mut AccessSummary, inputs: &AccessInputs, now: Time) {
    summary.recent.extend(inputs.stories.iter().cloned());
    robots::remember(summary, inputs, now);
}

pub fn judge(
    summary: &mut AccessSummary,
    inputs: &AccessInputs,
    stories: Checked,
    now: Time,
) -> Vec<Verdict<AuditEvidence>> {
    let mut verdicts = Vec::new();
    let mut memories = std::mem::take(&mut summary.sources);
    for source in &inputs.round.sources {
        let mut memory = memories.remove(&source.id).unwrap_or_default();
        remember_poll(&mut memory, source);
        let ruling = rule_on_source(&mut memory, &mut summary.robots, source, inputs, now);
        verdicts.extend(ruling.map(|ruling| Verdict { source: Some(source.id), kind: Kind::Blocked, ruling }));
        verdicts.extend(rule_on_javascript(source, inputs, now));
        if memory != SourceAccess::default() {
            summary.sources.insert(source.id, memory);
        }
    }
    let ruling = shut_out::rule_on_site(summary, &mut verdicts, inputs, stories);
    verdicts.push(Verdict { source: None, kind: Kind::Blocked, ruling });
    for verdict in &mut verdicts {
        if let Some(blocked) = shut_out::evidence_of(verdict) {
            blocked.watched = inputs.round.crawlers.iter().map(|crawler| crawler.name.into()).collect();
        }
    }
    verdicts
}

/// A source behind a login fails its polls, and one whose links are all `nofollow` gets no fresh ones.
/// Only `blocked` names the cause, so those other verdicts go.
pub fn drop_side_effects<E>(verdicts: &mut Vec<Verdict<E>>, summary: &AccessSummary) {
    for (source, memory) in &summary.sources {
        let says = |verdict: &Verdict<E>, kind| {
            verdict.source == Some(*source) && verdict.kind == kind && verdict.finds_trouble()
        };
        if verdicts.iter().any(|verdict| says(verdict, Kind::Blocked)) {
            let (is_walled, has_no_links) = (memory.login.is_some(), memory.nofollow.is_some());
            verdicts.retain(|it| !(is_walled && says(it, Kind::BrokenSource) || has_no_links && says(it, Kind::Stale)));
        }
    }
}

/// Whether its links came only from rendering. Absent when no links were read.
fn is_rendered(source: &RoundSource) -> Option<bool> {
    source.poll?.outcome.as_ref().ok()?.rendered
}

fn remember_poll(memory: &mut SourceAccess, source: &RoundSource) {
    let is_page = source.config.channel == Channel::Category;
    if is_page && let Some(Part { listing, .. }) = source.parts().first() {
        memory.nofollow =
            findings::of_nofollow_links(&source.config.url, listing).filter(|it| it.fault == Fault::Nofollow);
    }
    let Some(page) = source.poll.and_then(|poll| poll.access.as_ref()) else {
        if has_good_status(source) && memory.login == Some(Login::Form) {
            memory.logins += 1;
        } else if has_good_status(source) {
            memory.login = None;
            memory.logins = 0;
        }
        return;
    };
    // A password field beside links that could be read is no wall.
    let login = page.login.clone().filter(|login| *login != Login::Form || is_rendered(source).is_none());
    if login.is_some() || page.is_success() {
        memory.logins = if login.is_some() { memory.logins.saturating_add(1) } else { 0 };
        memory.login = login;
        memory.moved_to.clone_from(&page.moved_to);
        let counts = |it: &&Directive| is_page && !it.effect.limits_display();
        memory.directives = page.directives.iter().filter(counts).cloned().collect();
        memory.wordpress = page.wordpress && !memory.directives.is_empty();
    }
}

fn rule_on_source(
    memory: &mut SourceAccess,
    files: &mut [RobotsFile],
    source: &RoundSource,
    inputs: &AccessInputs,
    now: Time,
) -> Option<Ruling<AuditEvidence>> {
    let (url, mut blocked) = (&source.config.url, Blocked::default());
    for url in std::iter::once(url).chain(&memory.moved_to) {
        robots::add_rules(files, url, inputs.round.crawlers, &mut blocked);
    }
    let access =
        PageAccess { directives: memory.directives.clone(), wordpress: memory.wordpress, ..Default::default() };
    let tags = findings::of_directives(url, &access, Role::Category, inputs.round.crawlers, now);
    blocked.findings.extend(tags.into_iter().filter(|finding| finding.fault.severity() == Severity::Error));
    blocked.findings.extend(memory.nofollow.clone());
    let open = incident::find(inputs.open, Some(source.id), Kind::Blocked);
    let section = std::slice::from_ref(&source.config.name);
    let counts = |finding: &Finding| !acceptance::is_covered(finding, section, &inputs.round.accepted);
    // A login during a deployment passes, so by itself it must last as long as a failure must.
    if let Some(login) = &memory.login
        && (open.is_some() || memory.logins >= inputs.round.site.alerts.failures || blocked.findings.iter().any(counts))
    {
        blocked.findings.push(Fault::LoginWall.at(url, Proof::Login(login.clone())));
    }

    let found = blocked.findings.len();
    blocked.findings.retain(counts);
    if !blocked.findings.is_empty() {
        let since = *memory.since.get_or_insert(open.map_or(now, |incident| incident.since));
        return Some(Ruling::wrong(since, AuditEvidence::Blocked(Blocked { url: Some(url.clone()), ..blocked })));
    } else if found > 0 {
        memory.since = None;
        return Some(Ruling::Accepted);
    }
    if memory.login.is_some() {
        memory.since.get_or_insert(now);
        return (memory.logins + 1 == inputs.round.site.alerts.failures).then_some(Ruling::Turning);
    }
    if !has_good_status(source) {
        return None;
    }
    memory.since = None;
    Some(Ruling::Right)
}

fn rule_on_javascript(source: &RoundSource, inputs: &AccessInputs, now: Time) -> Option<Verdict<AuditEvidence>> {
    let (id, kind) = (Some(source.id), Kind::NeedsJavascript);
    if !is_rendered(source)? {
        return Some(Verdict::right(id, kind));
    }
    let since = incident::find(inputs.open, id, kind).map_or(now, |incident| incident.since);
    let evidence = AuditEvidence::NeedsJavascript(NeedsJavascript { url: Some(source.config.url.clone()) });
    Some(Verdict::wrong(id, kind, since, evidence))
}
