//! The `blocked` and `needs-javascript` incidents, in words.

use url::Url;

use super::findings::{login_words, outage_words, proof_lines};
use super::robots::{LINES_SHOWN, changed_lines};
use super::stories::mention;
use crate::audit::evidence::{Blocked, NeedsJavascript, RobotsChange};
use crate::audit::finding::{Finding, Proof};
use crate::core::{Fault, Incident};
use crate::document::diagnosis::curl;
use crate::document::phrases::distinct;
use crate::document::words::{moment, t};
use crate::document::{Audience, Diagnosis};
use crate::read::robots::robots_url;

pub fn diagnose_blocked(evidence: &Blocked, incident: &Incident, audience: Audience) -> Diagnosis {
    let language = audience.language;
    // No robots.txt or tag lets a crawler past a login, so that is said first.
    let mut in_order: Vec<_> = evidence.findings.iter().collect();
    in_order.sort_by_key(|finding| finding.fault != Fault::LoginWall);
    let Some(first) = in_order.first() else { return Diagnosis::default() };
    let count = evidence.count.max(incident.affected as usize);
    let section = evidence.pages.as_ref().and_then(|pages| pages.section.as_ref());
    let what = match (&evidence.url, section) {
        (Some(_), _) => t!(language, "access-this-address"),
        (None, Some(section)) => t!(language, "access-section-articles", count = count, section = section),
        (None, None) => t!(language, "access-new-articles", count = count),
    };
    let stopped = crawlers(evidence, |finding| topic(finding) == topic(first));
    let summary = t!(language, &format!("access-summary-{}", topic(first)), crawlers = stopped, what = what);

    // WordPress's setting writes one tag with both rules, so its nofollow needs no words of its own.
    let by_wordpress = |finding: &Finding| matches!(finding.proof, Proof::WordPressRule(_));
    let any_by_wordpress = evidence.findings.iter().any(by_wordpress);
    let findings =
        || in_order.iter().copied().filter(|finding| !(any_by_wordpress && finding.fault == Fault::Nofollow));

    let mut facts = distinct(findings().map(|finding| fact(finding, evidence, audience)));
    if let Some(change) = &evidence.change {
        facts.extend(changes(change, audience));
    }
    if evidence.url.is_some() && count > 0 {
        facts.push(t!(language, "access-articles-too", count = count));
    }
    let causes = distinct(findings().map(|finding| match by_wordpress(finding) {
        true => t!(language, "audit-wordpress-noindex"),
        false if topic(finding) == "staging" && first.fault == Fault::LoginWall => t!(language, "access-cause-private"),
        false => t!(language, &format!("access-cause-{}", topic(finding))),
    }));
    Diagnosis {
        summary,
        evidence: facts,
        stories: evidence.stories.iter().map(|story| mention(story, audience)).collect(),
        cause: causes.join(" "),
        checks: distinct(findings().map(check)),
    }
}

/// The last part of the keys of a finding's messages.
fn topic(finding: &Finding) -> &'static str {
    match (finding.fault, &finding.proof) {
        (_, Proof::Rule { line, .. }) if line.text.ends_with(" /") || line.text.ends_with(":/") => "staging",
        (Fault::Disallowed, _) => "disallow",
        (Fault::RobotsDown, _) => "robots-down",
        (Fault::Nofollow, Proof::Several { .. }) => "nofollow-links",
        (Fault::Nofollow, _) => "nofollow",
        (Fault::Expired, _) => "expired",
        (Fault::LoginWall, _) => "login",
        _ => "noindex",
    }
}

/// The crawlers that these findings stop.
fn crawlers(evidence: &Blocked, is_meant: impl Fn(&Finding) -> bool) -> String {
    let mut names: Vec<&str> = Vec::new();
    for finding in evidence.findings.iter().filter(|finding| is_meant(finding)) {
        match finding.agent {
            Some(name) => names.push(name),
            None => names.extend(evidence.watched.iter().map(String::as_str)),
        }
    }
    distinct(names).join(", ")
}

fn robots_file(finding: &Finding) -> String {
    Url::parse(&finding.url).map_or_else(|_| finding.url.clone(), |url| robots_url(&url).into())
}

fn is_header(written: &str) -> bool {
    !written.starts_with('<')
}

fn fact(finding: &Finding, evidence: &Blocked, Audience { language, .. }: Audience) -> String {
    let proof = proof_lines(&finding.proof, language).join(" ");
    match &finding.proof {
        Proof::Rule { .. } => {
            let crawlers = crawlers(evidence, |other| other.proof == finding.proof);
            t!(language, "access-fact-rule", file = robots_file(finding), rule = proof, crawlers = crawlers)
        }
        Proof::Outage(outage) => {
            let (file, answer) = (&finding.url, outage_words(outage, language));
            t!(language, "access-fact-robots-down", file = file, reads = evidence.reads, answer = answer)
        }
        Proof::Quote(written) | Proof::WordPressRule(written) => {
            t!(language, if is_header(written) { "access-fact-header" } else { "access-fact-tag" }, written = written)
        }
        Proof::Login(login) => login_words(login, language),
        _ => proof,
    }
}

fn changes(change: &RobotsChange, Audience { language, zone, .. }: Audience) -> Vec<String> {
    let (after, by) = (moment(language, change.after, zone), moment(language, change.by, zone));
    let mut lines = vec![t!(language, "access-changed", after = after, by = by)];
    lines.extend(changed_lines(&change.difference, LINES_SHOWN, language));
    if change.more > 0 {
        lines.push(t!(language, "access-more-changes", count = change.more));
    }
    lines
}

fn check(finding: &Finding) -> String {
    let page = |pattern: &str| format!("{} | grep -aoiE '{pattern}'", curl(&["-siL", "--compressed", &finding.url]));
    match &finding.proof {
        Proof::Rule { .. } | Proof::Outage(_) => curl(&["-siL", "--compressed", &robots_file(finding)]),
        Proof::Quote(written) if is_header(written) => page("^x-robots-tag.*"),
        Proof::Several { .. } => page("<a [^>]*nofollow[^>]*>"),
        Proof::Login(_) => curl(&["-si", "--compressed", &finding.url]),
        _ => page("<meta[^>]*(noindex|nofollow|none|unavailable_after)[^>]*>"),
    }
}

pub fn diagnose_javascript(evidence: &NeedsJavascript, audience: Audience) -> Diagnosis {
    let language = audience.language;
    let page = evidence.url.as_ref().map_or(audience.site_url, Url::as_str);
    Diagnosis {
        summary: t!(language, "access-summary-javascript"),
        evidence: vec![t!(language, "access-fact-javascript"), t!(language, "access-fact-rendering")],
        stories: Vec::new(),
        cause: t!(language, "access-cause-javascript"),
        checks: vec![format!("{} | grep -aoi '<a [^>]*>'", curl(&["-sL", "--compressed", page]))],
    }
}
