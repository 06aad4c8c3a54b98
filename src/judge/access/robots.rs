//! Keeps a site's robots.txt files, and tells whom they stop.

use url::Url;

use super::{AccessRound, Look};
use crate::model::access::{AccessSummary, Barrier, Cause, RobotsChange, RobotsFile, add_barrier};
use crate::model::crawler::Crawler;
use crate::model::robots::{Robots, RobotsAnswer};
use crate::model::{Span, Time};

/// How many added lines, and how many removed ones, a change keeps.
const CHANGED_LINES: usize = 10;
/// After this, a change is no longer the likely reason for a new block.
const CHANGE_KEPT: Span = Span::days(2);

fn governs(file: &Url, url: &Url) -> bool {
    file.scheme() == url.scheme() && file.host_str() == url.host_str() && file.port() == url.port()
}

pub fn remember(summary: &mut AccessSummary, round: &mut AccessRound, now: Time) {
    // When the whole site is down, its robots.txt failing too is no news.
    let polled = round.sources.iter().filter(|poll| !matches!(poll.look, Look::NotPolled));
    let (good, bad): (Vec<_>, Vec<_>) = polled.partition(|poll| poll.look.is_good());
    let site_answers = !good.is_empty() && good.len() >= bad.len();

    let mut files = std::mem::take(&mut summary.robots);
    for read in round.robots.drain(..) {
        let at = files.iter().position(|file| file.url == read.url).unwrap_or(files.len());
        if at == files.len() {
            let (url, tried) = (read.url, now);
            files.push(RobotsFile {
                url,
                tried,
                rules: None,
                change: None,
                outage: None,
                failures: 0,
                blocking: false,
            });
        }
        let file = &mut files[at];
        file.tried = now;
        match read.answer {
            RobotsAnswer::Rules(rules) => replace_rules(file, rules.for_known_crawlers(), now),
            RobotsAnswer::Missing(_) => replace_rules(file, Robots::default(), now),
            RobotsAnswer::Unavailable(outage) => {
                let host_fails = !good.iter().any(|poll| governs(&file.url, &poll.source.url))
                    && bad.iter().any(|poll| governs(&file.url, &poll.source.url));
                file.failures += u32::from(site_answers && !host_fails);
                file.outage = Some((outage, file.outage.as_ref().map_or(now, |(_, since)| *since)));
            }
        }
    }
    let sources = || round.sources.iter().map(|poll| &poll.source.url);
    files.retain(|file| sources().chain(summary.other_pages()).any(|url| governs(&file.url, url)));
    for file in &mut files {
        if !std::mem::take(&mut file.blocking) {
            file.change.take_if(|change| now - change.by > CHANGE_KEPT);
        }
    }
    summary.robots = files;
}

fn replace_rules(file: &mut RobotsFile, rules: Robots, now: Time) {
    if let Some((old, after)) = file.rules.as_ref().filter(|(old, _)| *old != rules) {
        let mut difference = rules.difference_from(old);
        let lines = difference.added.len() + difference.removed.len();
        difference.added.truncate(CHANGED_LINES);
        difference.removed.truncate(CHANGED_LINES);
        let more = lines - difference.added.len() - difference.removed.len();
        if lines > 0 {
            file.change = Some(RobotsChange { after: *after, by: now, difference, more });
        }
    }
    (file.rules, file.outage, file.failures) = (Some((rules, now)), None, 0);
}

/// Adds the rules that keep watched crawlers from `url`, and returns whether there are any.
pub fn add_barriers(files: &mut [RobotsFile], url: &Url, watched: &[&Crawler], barriers: &mut Vec<Barrier>) -> bool {
    let Some(file) = files.iter_mut().find(|file| governs(&file.url, url)) else { return false };
    let Some((rules, _)) = &file.rules else { return false };
    let mut any = false;
    for crawler in watched {
        let decision = rules.decide(crawler, url);
        if let (false, Some(group), Some(line)) = (decision.allowed, decision.group, decision.line)
            && rules.surely_forbids(crawler, url)
        {
            let (group, line, change) = (group.into(), line.clone(), file.change.clone());
            add_barrier(barriers, Cause::Disallowed { file: file.url.clone(), group, line, change }, crawler.name);
            any = true;
        }
    }
    file.blocking |= any;
    any
}

/// Adds the files that keep failing, and returns since when the first has.
pub fn add_outages(files: &[RobotsFile], round: &AccessRound, barriers: &mut Vec<Barrier>) -> Option<Time> {
    let mut first = None;
    for file in files.iter().filter(|file| file.failures >= round.alerts.failures) {
        let Some((outage, since)) = &file.outage else { continue };
        // A host that is not polled may merely be out of newsmon's reach.
        if !outage.is_server_error() && !round.sources.iter().any(|poll| governs(&file.url, &poll.source.url)) {
            continue;
        }
        for crawler in round.watched.iter().filter(|crawler| outage.stops(crawler)) {
            let cause = Cause::RobotsDown { file: file.url.clone(), outage: outage.clone(), reads: file.failures };
            add_barrier(barriers, cause, crawler.name);
            first = first.or(Some(*since));
        }
    }
    first
}
