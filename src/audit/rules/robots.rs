//! Keeps a site's robots.txt files, and tells whom they stop.

use url::Url;

use super::{AccessInputs, findings, has_good_status};
use crate::audit::evidence::{Blocked, RobotsChange};
use crate::audit::finding::Finding;
use crate::audit::state::{AccessSummary, Challenged, RobotsFile, RobotsRead};
use crate::core::{Crawler, Fault, Span, Time};
use crate::read::robots::{Difference, Outage, Robots, RobotsAnswer};

/// How many added lines, and how many removed ones, a change keeps.
const CHANGED_LINES: usize = 10;
/// After this, a change is no longer the likely reason for a new block.
const CHANGE_KEPT: Span = Span::days(2);

pub fn governs(file: &Url, url: &Url) -> bool {
    file.scheme() == url.scheme() && file.host_str() == url.host_str() && file.port() == url.port()
}

pub fn remember(summary: &mut AccessSummary, inputs: &AccessInputs, now: Time) {
    // When the whole site is down, its robots.txt failing too is no news.
    let polled = inputs.round.sources.iter().filter(|source| source.poll.is_some());
    let (good, bad): (Vec<_>, Vec<_>) = polled.partition(|source| has_good_status(source));
    let site_answers = !good.is_empty() && good.len() >= bad.len();

    let mut files = std::mem::take(&mut summary.robots);
    for RobotsRead { url, answer } in inputs.robots.iter().cloned() {
        let at = files.iter().position(|file| file.url == url).unwrap_or(files.len());
        if at == files.len() {
            files.push(RobotsFile {
                url,
                tried: now,
                rules: None,
                change: None,
                outage: None,
                challenged: None,
                failures: 0,
                blocking: false,
            });
        }
        let file = &mut files[at];
        file.tried = now;
        let since = file.challenged.take().map_or(now, |challenged| challenged.since);
        match answer {
            // All that was known of the file stands.
            RobotsAnswer::Unavailable(Outage::Firewall(firewall)) => {
                file.challenged = Some(Challenged { firewall, since });
            }
            RobotsAnswer::Rules(rules) => replace_rules(file, rules.for_known_crawlers(), now),
            RobotsAnswer::Missing(_) => replace_rules(file, Robots::default(), now),
            RobotsAnswer::Unavailable(outage) => {
                let host_fails = !good.iter().any(|source| governs(&file.url, &source.config.url))
                    && bad.iter().any(|source| governs(&file.url, &source.config.url));
                file.failures += u32::from(site_answers && !host_fails);
                file.outage = Some((outage, file.outage.as_ref().map_or(now, |(_, since)| *since)));
            }
        }
    }
    let sources = || inputs.round.sources.iter().map(|source| &source.config.url);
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
        let more = difference.truncate(CHANGED_LINES);
        if difference != Difference::default() {
            file.change = Some(RobotsChange { after: *after, by: now, difference, more });
        }
    }
    file.rules = Some((rules, now));
    file.outage = None;
    file.failures = 0;
}

/// The rules that surely keep watched crawlers from `url`, going by the files as they were last read.
pub fn forbidding(files: &[RobotsFile], url: &Url, watched: &[&'static Crawler]) -> Vec<Finding> {
    let rules = files.iter().find(|file| governs(&file.url, url)).and_then(|file| file.rules.as_ref());
    let mut found = rules.map(|(rules, _)| findings::of_rules(rules, url, url, watched)).unwrap_or_default();
    found.retain(|finding| finding.fault == Fault::Disallowed);
    found
}

/// Adds each such rule once, and returns whether there are any.
pub fn add_rules(files: &mut [RobotsFile], url: &Url, watched: &[&'static Crawler], blocked: &mut Blocked) -> bool {
    let found = forbidding(files, url, watched);
    let Some(file) = files.iter_mut().find(|file| !found.is_empty() && governs(&file.url, url)) else { return false };
    file.blocking = true;
    blocked.change = blocked.change.take().or_else(|| file.change.clone());
    for finding in found {
        if !blocked.findings.iter().any(|known| (known.agent, &known.proof) == (finding.agent, &finding.proof)) {
            blocked.findings.push(finding);
        }
    }
    true
}

/// Adds the files that keep failing, and returns since when the first has.
pub fn add_outages(files: &[RobotsFile], inputs: &AccessInputs, blocked: &mut Blocked) -> Option<Time> {
    let mut first = None;
    for file in files.iter().filter(|file| file.failures >= inputs.round.site.alerts.failures) {
        let Some((outage, since)) = &file.outage else { continue };
        // A host that is not polled may merely be out of newsmon's reach.
        if !outage.is_server_error()
            && !inputs.round.sources.iter().any(|source| governs(&file.url, &source.config.url))
        {
            continue;
        }
        let found = findings::of_outage(&file.url, outage, inputs.round.crawlers);
        for finding in found.into_iter().filter(|finding| finding.fault == Fault::RobotsDown) {
            blocked.findings.push(finding);
            blocked.reads = blocked.reads.max(file.failures);
            first = first.or(Some(*since));
        }
    }
    first
}
