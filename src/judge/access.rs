//! The `blocked` and `needs-javascript` verdicts.

mod articles;
pub mod findings;
pub mod reason;
mod robots;

use url::Url;

use crate::config::{Alerts, Source};
use crate::model::access::{
    AccessSummary, Barrier, Blocked, Cause, Directive, Effect, Login, NeedsJavascript, PageAccess, RobotsFile,
    RobotsRead, SourceAccess, add_barrier,
};
use crate::model::crawler::Crawler;
use crate::model::incident::{Evidence, Incident, Kind, Ruling, Verdict};
use crate::model::{Channel, SourceId, Time};

/// A source's incident resolves after this many good polls, so that it does not flap between servers.
const CLEAR_POLLS: u32 = 2;

pub struct AccessRound<'a> {
    pub watched: &'a [&'static Crawler],
    pub alerts: Alerts,
    pub robots: Vec<RobotsRead>,
    /// Every source of the site, polled in this round or not: one robots.txt shuts them all at once.
    pub sources: Vec<SourcePoll<'a>>,
    /// The new articles of this round, with their titles.
    pub articles: Vec<(Url, Option<String>)>,
    /// The pages of new articles that were looked at, oldest first.
    pub pages: Vec<(Url, Option<String>, PageAccess)>,
    pub open: &'a [Incident],
}

pub struct SourcePoll<'a> {
    pub id: SourceId,
    pub source: &'a Source,
    pub look: Look<'a>,
    /// Whether its links came only from rendering. Absent when no links were read.
    pub rendered: Option<bool>,
}

#[derive(Clone, Copy)]
pub enum Look<'a> {
    NotPolled,
    NoAnswer,
    /// A 304.
    Unchanged,
    /// Any other status.
    Answered(&'a PageAccess),
}

impl AccessRound<'_> {
    fn open_incident(&self, source: Option<SourceId>, kind: Kind) -> Option<&Incident> {
        self.open.iter().find(|incident| incident.kind == kind && incident.source_id() == source)
    }
}

impl Look<'_> {
    fn is_good(self) -> bool {
        matches!(self, Self::Unchanged) || matches!(self, Self::Answered(page) if page.is_success())
    }
}

pub fn judge(summary: &mut AccessSummary, mut round: AccessRound, now: Time) -> Vec<Verdict> {
    articles::remember(summary, &mut round, now);
    robots::remember(summary, &mut round, now);

    let mut verdicts = Vec::new();
    let mut memories = std::mem::take(&mut summary.sources);
    for poll in &round.sources {
        let mut memory = memories.remove(&poll.id).unwrap_or_default();
        remember(&mut memory, poll);
        let ruling = rule_on_source(&mut memory, &mut summary.robots, poll, &round, now);
        verdicts.extend(ruling.map(|ruling| Verdict { source: Some(poll.id), kind: Kind::Blocked, ruling }));
        verdicts.extend(rule_on_javascript(poll, &round, now));
        if memory != SourceAccess::default() {
            summary.sources.insert(poll.id, memory);
        }
    }
    let ruling = articles::rule_on_site(summary, &mut verdicts, &round);
    verdicts.push(Verdict { source: None, kind: Kind::Blocked, ruling });
    verdicts
}

fn remember(memory: &mut SourceAccess, poll: &SourcePoll) {
    let Look::Answered(page) = poll.look else {
        if poll.look.is_good() && memory.login == Some(Login::Form) {
            memory.logins += 1;
        } else if poll.look.is_good() {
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
        // Feeds and sitemaps are often kept out of the index on purpose, and are read all the same.
        let counts = |it: &&Directive| poll.source.channel == Channel::Category && it.effect != Effect::Display;
        memory.directives = page.directives.iter().filter(counts).cloned().collect();
    }
}

fn rule_on_source(
    memory: &mut SourceAccess,
    files: &mut [RobotsFile],
    poll: &SourcePoll,
    round: &AccessRound,
    now: Time,
) -> Option<Ruling> {
    let mut barriers = Vec::new();
    for url in std::iter::once(&poll.source.url).chain(&memory.moved_to) {
        robots::add_barriers(files, url, round.watched, &mut barriers);
    }
    let stops = |directive: &&Directive| directive.hides(now) || directive.effect == Effect::Nofollow;
    add_directives(memory.directives.iter().filter(stops), round.watched, &mut barriers);
    let open = round.open_incident(Some(poll.id), Kind::Blocked);
    // A login during a deployment passes, so it must last as long as a failure must.
    if let Some(login) = memory.login.as_ref().filter(|_| open.is_some() || memory.logins >= round.alerts.failures) {
        add_login(login, round.watched, &mut barriers);
    }

    if !barriers.is_empty() {
        memory.clear = 0;
        let since = *memory.since.get_or_insert(now);
        let blocked = Blocked { url: Some(poll.source.url.clone()), barriers, ..Blocked::default() };
        return Some(Ruling::wrong(since, Evidence::Blocked(blocked)));
    }
    if memory.login.is_some() {
        memory.since.get_or_insert(now);
        return (memory.logins + 1 == round.alerts.failures).then_some(Ruling::Turning);
    }
    if !poll.look.is_good() {
        return None;
    }
    if open.is_some() && memory.clear + 1 < CLEAR_POLLS {
        memory.clear += 1;
        return Some(Ruling::Turning);
    }
    (memory.since, memory.clear) = (None, 0);
    Some(Ruling::Right)
}

fn add_directives<'a>(
    directives: impl Iterator<Item = &'a Directive>,
    watched: &[&Crawler],
    barriers: &mut Vec<Barrier>,
) {
    for directive in directives {
        for crawler in watched.iter().filter(|crawler| directive.binds(crawler)) {
            add_barrier(barriers, Cause::Directive(directive.clone()), crawler.name);
        }
    }
}

fn add_login(login: &Login, watched: &[&Crawler], barriers: &mut Vec<Barrier>) {
    for crawler in watched {
        add_barrier(barriers, Cause::Login(login.clone()), crawler.name);
    }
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

#[cfg(test)]
mod tests;
