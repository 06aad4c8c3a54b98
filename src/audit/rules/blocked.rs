//! The `blocked` and `needs-javascript` verdicts.

use super::findings::{self, Role};
use super::round::{AccessRound, Checked, Reply, SourcePoll};
use super::{articles, robots};
use crate::alerts::evidence::Evidence;
use crate::audit::evidence::{Blocked, NeedsJavascript};
use crate::audit::finding::Proof;
use crate::audit::state::{AccessSummary, RobotsFile, SourceAccess};
use crate::core::fault::{Fault, Severity};
use crate::core::incident::{Ruling, Verdict};
use crate::core::{Channel, Kind, Time};
use crate::read::access::{Directive, Effect, Login, PageAccess};

/// A source's incident resolves after this many good polls, so that it does not flap between servers.
const CLEAR_POLLS: u32 = 2;

/// Comes first, since the round's page checks are held against the robots.txt that it has just read.
pub fn remember(summary: &mut AccessSummary, round: &AccessRound, now: Time) {
    summary.recent.extend(round.articles.iter().cloned());
    robots::remember(summary, round, now);
}

pub fn judge(summary: &mut AccessSummary, round: &AccessRound, stories: Checked, now: Time) -> Vec<Verdict> {
    let mut verdicts = Vec::new();
    let mut memories = std::mem::take(&mut summary.sources);
    for poll in &round.sources {
        let mut memory = memories.remove(&poll.id).unwrap_or_default();
        remember_poll(&mut memory, poll);
        let ruling = rule_on_source(&mut memory, &mut summary.robots, poll, round, now);
        verdicts.extend(ruling.map(|ruling| Verdict { source: Some(poll.id), kind: Kind::Blocked, ruling }));
        verdicts.extend(rule_on_javascript(poll, round, now));
        if memory != SourceAccess::default() {
            summary.sources.insert(poll.id, memory);
        }
    }
    let ruling = articles::rule_on_site(summary, &mut verdicts, round, stories, now);
    verdicts.push(Verdict { source: None, kind: Kind::Blocked, ruling });
    for verdict in &mut verdicts {
        if let Some(blocked) = articles::evidence_of(verdict) {
            blocked.watched = round.watched.iter().map(|crawler| crawler.name.into()).collect();
        }
    }
    verdicts
}

/// A source behind a login fails its polls, and one whose links are all `nofollow` gets no fresh ones.
/// Only `blocked` names the cause, so those other verdicts go.
pub fn drop_side_effects(verdicts: &mut Vec<Verdict>, summary: &AccessSummary) {
    let is_wrong = |verdict: &Verdict| matches!(verdict.ruling, Ruling::Wrong { .. });
    for (source, memory) in summary.sources.iter().filter(|(_, it)| it.login.is_some() || it.nofollow.is_some()) {
        let says =
            |verdict: &Verdict, kind| verdict.source == Some(*source) && verdict.kind == kind && is_wrong(verdict);
        if verdicts.iter().any(|verdict| says(verdict, Kind::Blocked)) {
            let has_no_links = memory.nofollow.is_some();
            verdicts.retain(|it| {
                !(says(it, Kind::BrokenSource) && memory.login.is_some() || says(it, Kind::Stale) && has_no_links)
            });
        }
    }
}

fn remember_poll(memory: &mut SourceAccess, poll: &SourcePoll) {
    let is_page = poll.source.channel == Channel::Category;
    if let Some(listing) = poll.listing.filter(|_| is_page) {
        memory.nofollow =
            findings::of_nofollow_links(&poll.source.url, listing).filter(|it| it.fault == Fault::Nofollow);
    }
    let Reply::Answered(page) = poll.reply else {
        if poll.reply.is_good() && memory.login == Some(Login::Form) {
            memory.logins += 1;
        } else if poll.reply.is_good() {
            (memory.login, memory.logins) = (None, 0);
        }
        return;
    };
    // A password field beside links that could be read is no wall.
    let login = page.login.clone().filter(|login| *login != Login::Form || poll.rendered.is_none());
    if login.is_some() || page.is_success() {
        memory.logins = if login.is_some() { memory.logins.saturating_add(1) } else { 0 };
        memory.login = login;
        memory.moved_to.clone_from(&page.moved_to);
        let counts = |it: &&Directive| is_page && it.effect != Effect::Display;
        memory.directives = page.directives.iter().filter(counts).cloned().collect();
        memory.wordpress = page.wordpress && !memory.directives.is_empty();
    }
}

fn rule_on_source(
    memory: &mut SourceAccess,
    files: &mut [RobotsFile],
    poll: &SourcePoll,
    round: &AccessRound,
    now: Time,
) -> Option<Ruling> {
    let (url, mut blocked) = (&poll.source.url, Blocked::default());
    for url in std::iter::once(url).chain(&memory.moved_to) {
        robots::add_rules(files, url, round.watched, &mut blocked);
    }
    let access =
        PageAccess { directives: memory.directives.clone(), wordpress: memory.wordpress, ..Default::default() };
    let tags = findings::of_directives(url, &access, Role::Category, round.watched, now);
    blocked.findings.extend(tags.into_iter().filter(|finding| finding.fault.severity() == Severity::Error));
    blocked.findings.extend(memory.nofollow.clone());
    let open = round.open_incident(Some(poll.id), Kind::Blocked);
    // A login during a deployment passes, so it must last as long as a failure must.
    if let Some(login) = memory.login.as_ref().filter(|_| open.is_some() || memory.logins >= round.alerts.failures) {
        blocked.findings.push(Fault::LoginWall.at(url, Proof::Login(login.clone())));
    }

    if !blocked.findings.is_empty() {
        memory.clear = 0;
        let since = *memory.since.get_or_insert(now);
        return Some(Ruling::wrong(since, Evidence::Blocked(Blocked { url: Some(url.clone()), ..blocked })));
    }
    if memory.login.is_some() {
        memory.since.get_or_insert(now);
        return (memory.logins + 1 == round.alerts.failures).then_some(Ruling::Turning);
    }
    if !poll.reply.is_good() {
        return None;
    }
    if open.is_some() && memory.clear + 1 < CLEAR_POLLS {
        memory.clear += 1;
        return Some(Ruling::Turning);
    }
    (memory.since, memory.clear) = (None, 0);
    Some(Ruling::Right)
}

fn rule_on_javascript(poll: &SourcePoll, round: &AccessRound, now: Time) -> Option<Verdict> {
    let (source, kind) = (Some(poll.id), Kind::NeedsJavascript);
    if !poll.rendered? {
        return Some(Verdict::right(source, kind));
    }
    let since = round.open_incident(source, kind).map_or(now, |incident| incident.since);
    let evidence = Evidence::NeedsJavascript(NeedsJavascript { url: Some(poll.source.url.clone()) });
    Some(Verdict::wrong(source, kind, since, evidence))
}
