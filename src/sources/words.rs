//! Failing, slow and soon-to-expire servers, in words.

#[cfg(test)]
mod tests;

use url::Position;

use super::evidence::Failing;
use super::failure::Failure;
use crate::core::plain::variant_name;
use crate::core::{Answer, CertificateFault, FetchError, Firewall, Kind, Language, Span, Step, Time};
use crate::document::diagnosis::{curl, curl_headers, describe};
use crate::document::words::{moment, span, t};
use crate::document::{Audience, Diagnosis, readable_url};
use crate::read::listing::{SyntaxFault, Unreadable};

const SITES_NAMED: usize = 8;

/// The stem of a failure's messages: `failure-…` says what happened, and `failure-…-cause` why.
fn stem(failure: &Failure) -> &'static str {
    match failure {
        Failure::Child(_, failure) => stem(failure),
        Failure::RedirectsHome(_) => "to-home",
        Failure::RedirectsToSection { .. } => "to-section",
        Failure::ForeignLinks(_) => "foreign",
        Failure::IllFormed(error) => match error.fault {
            SyntaxFault::BeforeStart | SyntaxFault::AfterEnd => "xml-stray",
            SyntaxFault::Reference | SyntaxFault::ControlCharacter => "xml-character",
            SyntaxFault::BrokenTag | SyntaxFault::Mismatch | SyntaxFault::UndeclaredPrefix => "xml-tag",
            SyntaxFault::CutOff => "xml-cut-off",
        },
        Failure::Fetch(error) => match error.step {
            Step::Dns => "dns",
            Step::Connect => "connect",
            Step::Tls => "tls",
            Step::Certificate(CertificateFault::Expired) => "expired",
            Step::Certificate(CertificateFault::NotYetValid) => "not-yet-valid",
            Step::Certificate(CertificateFault::OtherName) => "other-name",
            Step::Certificate(CertificateFault::Revoked) => "revoked",
            Step::Certificate(CertificateFault::Untrusted) => "untrusted",
            Step::Timeout => "timeout",
            Step::Transfer => "transfer",
            Step::Redirect => "redirect",
            Step::TooLarge => "too-large",
            Step::PrivateAddress => "private",
            Step::Ciphers => "ciphers",
            Step::Coding => "coding",
            Step::Resources => "resources",
        },
        Failure::Unreadable(why)
        | Failure::Status(_, Some(why @ (Unreadable::Challenge | Unreadable::Maintenance))) => match why {
            Unreadable::Challenge => "challenge",
            Unreadable::SoftNotFound => "soft-404",
            Unreadable::Maintenance => "maintenance",
            Unreadable::ConsentWall => "consent",
            Unreadable::NoLinks => "no-links",
            Unreadable::WebPage => "web-page",
            Unreadable::Malformed(_) => "malformed",
            Unreadable::OverLimit(_) => "too-large",
        },
        Failure::Status(status, _) => match status {
            429 => "rate-limit",
            502 | 504 | 520..=530 => "gateway",
            503 => "unavailable",
            500.. => "server",
            404 | 410 => "missing",
            401 | 403 => "refused",
            _ => "status",
        },
    }
}

/// What happened, in one sentence.
pub fn failure(failure: &Failure, language: Language) -> String {
    let stem = stem(failure);
    match failure {
        Failure::Child(_, failure) => self::failure(failure, language),
        Failure::Status(status, _) => t!(language, &format!("failure-{stem}"), status = status),
        Failure::RedirectsToSection { name, .. } => t!(language, "failure-to-section", name = name.as_str()),
        Failure::ForeignLinks(links) => {
            t!(language, "failure-foreign", host = &links.example[Position::BeforeHost..Position::AfterPort])
        }
        _ => t!(language, &format!("failure-{stem}"), status = 200),
    }
}

/// Whose challenge it is, in one sentence.
pub fn challenge(firewall: Firewall, language: Language) -> String {
    match firewall.name() {
        Some(name) => t!(language, "firewall-named", name = name),
        None => t!(language, "firewall-unnamed"),
    }
}

/// How to let newsmon in.
pub fn firewall_advice(firewall: Firewall, language: Language) -> String {
    t!(language, "firewall-advice", firewall = variant_name(&firewall))
}

pub fn challenge_and_advice(firewall: Firewall, language: Language) -> String {
    format!("{} {}", challenge(firewall, language), firewall_advice(firewall, language))
}

pub fn failing(failing: &Failing, url: &str, Audience { language, .. }: Audience) -> Diagnosis {
    let (failed, polls) = (failing.failed, failing.polls);
    let count = match failing.failure.kind() {
        Kind::Malformed => "failing-ill-formed",
        _ if failed == polls => "failing-in-a-row",
        _ => "failing-by-rate",
    };
    let mut evidence = vec![t!(language, count, failed = failed, polls = polls)];
    let (cause, url) = match &failing.failure {
        Failure::Child(child, cause) => {
            evidence.push(t!(language, "failing-child", url = readable_url(child.as_str())));
            (&**cause, child.as_str())
        }
        cause => {
            evidence.extend(describe(failing.answer.as_ref(), language));
            (cause, url)
        }
    };
    evidence.extend(detail(cause, language));
    let is_wordpress = failing.answer.as_ref().is_some_and(|answer| answer.wordpress);
    let mut advice = vec![t!(language, &format!("failure-{}-cause", stem(cause)))];
    if cause.is_challenge() {
        let firewall = failing.answer.as_ref().and_then(|answer| answer.firewall).unwrap_or(Firewall::Unknown);
        advice.push(challenge_and_advice(firewall, language));
    } else if is_wordpress && let Some(key) = wordpress_setting(cause) {
        advice.push(t!(language, key));
    }
    let mut diagnosis = Diagnosis {
        summary: failure(cause, language),
        evidence,
        stories: Vec::new(),
        cause: advice.join(" "),
        checks: vec![check(cause, url)],
    };
    if !failing.also_unreachable.is_empty() {
        let more = if failing.also_unreachable.len() > SITES_NAMED { ", …" } else { "" };
        let sites = failing.also_unreachable[..failing.also_unreachable.len().min(SITES_NAMED)].join(", ") + more;
        diagnosis.summary = t!(language, "blackout");
        diagnosis.cause = t!(language, "blackout-cause", sites = sites);
    }
    diagnosis
}

fn detail(failure: &Failure, language: Language) -> Option<String> {
    Some(match failure {
        Failure::Fetch(FetchError { detail, .. })
        | Failure::Unreadable(Unreadable::Malformed(detail) | Unreadable::OverLimit(detail)) => {
            t!(language, "failing-detail", detail = detail.as_str())
        }
        Failure::ForeignLinks(links) => {
            let url = readable_url(links.example.as_str());
            t!(language, "failing-foreign", count = links.count, total = links.total, url = url)
        }
        Failure::IllFormed(error) => t!(language, "failing-line", line = error.line, text = error.excerpt.as_str()),
        _ => return None,
    })
}

/// Where the usual cause is mended in WordPress.
fn wordpress_setting(failure: &Failure) -> Option<&'static str> {
    match stem(failure) {
        "to-home" | "to-section" => Some("failure-wordpress-redirect"),
        "foreign" => Some("failure-wordpress-address"),
        "xml-stray" | "malformed" => Some("failure-wordpress-output"),
        "missing" | "web-page" => Some("failure-wordpress-permalinks"),
        _ => None,
    }
}

/// A shell line that shows the fault.
fn check(failure: &Failure, url: &str) -> String {
    let body = || curl(&["-sSL", "--compressed", url]);
    match failure {
        Failure::IllFormed(_) => body() + " | xmllint --noout -",
        Failure::ForeignLinks(_) => body() + " | grep -oE 'https?://[^/<\"]+' | sort | uniq -c",
        _ => curl_headers(&[], url),
    }
}

pub fn slow(
    median: Span,
    limit: Span,
    answer: Option<&Answer>,
    url: &str,
    Audience { language, .. }: Audience,
) -> Diagnosis {
    let timings = "connect %{time_connect}s, first byte %{time_starttransfer}s, total %{time_total}s\\n";
    Diagnosis {
        summary: t!(language, "slow", limit = span(language, limit)),
        evidence: [vec![t!(language, "slow-median", median = span(language, median))], describe(answer, language)]
            .concat(),
        stories: Vec::new(),
        cause: t!(language, "slow-cause"),
        checks: vec![curl(&["-sSL", "-o", "/dev/null", "-w", timings, url])],
    }
}

pub fn certificate(host: &str, ends: Time, Audience { language, zone, now, .. }: Audience) -> Diagnosis {
    let key = if ends > now { "certificate" } else { "certificate-ended" };
    Diagnosis {
        summary: t!(language, key, host = host, ends = moment(language, ends, zone), left = span(language, ends - now)),
        evidence: Vec::new(),
        stories: Vec::new(),
        cause: t!(language, "certificate-cause"),
        checks: vec![curl(&["-sv", "-o", "/dev/null", &format!("https://{host}/")]) + " 2>&1 | grep -i 'expire date'"],
    }
}
