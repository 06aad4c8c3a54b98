//! `broken-articles`, `wrong-canonical` and `lost-articles`, in words.

#[cfg(test)]
mod tests;

use super::findings::{proof_lines, title};
use crate::audit::evidence::{FaultyStories, Headline};
use crate::audit::finding::{Finding, Proof};
use crate::core::{Fault, Incident, Kind, Language};
use crate::document::diagnosis::curl;
use crate::document::words::{moment, t};
use crate::document::{Audience, Diagnosis, Mention, readable_url};
use crate::read::listing::Unreadable;

pub fn diagnose_stories(evidence: &FaultyStories, incident: &Incident, audience: Audience) -> Diagnosis {
    let language = audience.language;
    let findings = || evidence.examples.iter().flat_map(|(_, findings)| findings);
    let Some(first) = findings().next() else { return Diagnosis::default() };
    let count = incident.affected.max(evidence.hit);
    let what = match &evidence.section {
        Some(section) => t!(language, "access-section-articles", count = count, section = section),
        None => t!(language, "access-new-articles", count = count),
    };
    let is_lost = incident.kind == Kind::LostArticles;
    let topic = match &evidence.listed_by {
        Some(_) => "dead-addresses",
        None if is_lost => "lost",
        None if evidence.only_announced => "never-came",
        None => topic(first),
    };
    let source = evidence.listed_by.as_deref().map(readable_url).unwrap_or_default();
    let host = first.target().and_then(|url| url.host_str().map(String::from)).unwrap_or_default();
    let status = if let Proof::Status(status) = first.proof { status.to_string() } else { String::new() };
    let key = format!("stories-summary-{topic}");
    let summary = t!(language, &key, what = what, count = count, host = host, status = status, source = source);

    let mut facts: Vec<String> = Vec::new();
    for (place, finding) in findings().enumerate() {
        if findings().take(place).all(|earlier| earlier.fault != finding.fault || is_other_status(earlier, finding)) {
            facts.push(fact(finding, language));
        }
    }
    facts.push(t!(language, if is_lost { "stories-sampled" } else { "stories-checked-twice" }));
    if (1..count).contains(&evidence.left) {
        facts.push(t!(language, "stories-left", left = evidence.left));
    }

    let mut causes = vec![t!(language, &format!("stories-cause-{topic}"))];
    if evidence.wordpress
        && evidence.listed_by.is_none()
        && let Some(key) = wordpress_setting(first, is_lost)
    {
        causes.push(t!(language, key));
    }
    let check = match incident.kind {
        Kind::WrongCanonical => {
            format!("{} | grep -aoiE '<[^<]*canonical[^>]*>?'", curl(&["-siL", "--compressed", &first.url]))
        }
        _ => format!("{} | head -n 40", curl(&["-siL", "--compressed", &first.url])),
    };
    Diagnosis {
        summary,
        evidence: facts,
        stories: evidence.examples.iter().map(|(story, _)| mention(story, audience)).collect(),
        cause: causes.join(" "),
        checks: vec![check],
    }
}

pub(super) fn mention(story: &Headline, Audience { language, zone, .. }: Audience) -> Mention {
    Mention {
        title: story.title.clone().unwrap_or_else(|| story.url.to_string()),
        url: story.url.to_string(),
        note: t!(language, "access-article-seen", time = moment(language, story.seen, zone)),
    }
}

fn is_other_status(a: &Finding, b: &Finding) -> bool {
    a.fault == Fault::ErrorStatus && a.proof != b.proof
}

fn fact(finding: &Finding, language: Language) -> String {
    let proof = proof_lines(&finding.proof, language).join(" ");
    match (finding.fault, &finding.proof) {
        (_, Proof::None) => format!("{}.", title(finding.fault, language)),
        (_, Proof::Instead(_)) => proof,
        (Fault::WrongPage | Fault::LeavesSite, _) => t!(language, "stories-fact-redirect", url = readable_url(&proof)),
        _ if finding.fault.code() == Fault::OtherCanonical.code() => {
            t!(language, "stories-fact-canonical", story = readable_url(&finding.url), url = readable_url(&proof))
        }
        _ => format!("{}: {proof}", title(finding.fault, language)),
    }
}

/// The last part of the keys of a finding's messages.
fn topic(finding: &Finding) -> &'static str {
    match (finding.fault, &finding.proof) {
        (_, Proof::Status(404 | 410)) => "missing",
        (_, Proof::Status(500..)) => "error",
        (_, Proof::Status(401..=403 | 406 | 429 | 451)) => "refused",
        // Ghost answers 400 when a template fails.
        (_, Proof::Status(_)) => "status",
        (_, Proof::Instead(Unreadable::Challenge)) => "challenge",
        (_, Proof::Instead(Unreadable::ConsentWall)) => "consent",
        (_, Proof::Instead(Unreadable::SoftNotFound)) => "soft-404",
        (Fault::WrongPage, _) => "other-page",
        (Fault::LeavesSite, _) => "leaves",
        (Fault::BlankPage, _) => "blank",
        (Fault::NotHtml, _) => "not-html",
        (Fault::SamePage, _) => "same-page",
        (Fault::NoText, _) => "no-text",
        (Fault::DeadCanonical, _) => "dead-canonical",
        (Fault::SyndicatedCopy, _) => "copies",
        (Fault::SentHome, _) => "home",
        (Fault::EndlessRedirects, _) => "loop",
        (Fault::SharedCanonical, _) => "shared-canonical",
        (Fault::OtherHostCanonical | Fault::OtherCanonical, _) => "host-canonical",
        _ => "no-answer",
    }
}

fn wordpress_setting(finding: &Finding, is_lost: bool) -> Option<&'static str> {
    Some(match topic(finding) {
        "error" | "status" | "blank" | "no-text" | "not-html" => "stories-wordpress-plugins",
        _ if is_lost => "stories-wordpress-redirects",
        "missing" | "soft-404" | "home" | "loop" => "stories-wordpress-permalinks",
        "host-canonical" | "leaves" => "stories-wordpress-address",
        "shared-canonical" => "stories-wordpress-canonical",
        _ => return None,
    })
}
