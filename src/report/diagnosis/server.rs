//! Failing, slow and soon-to-expire servers, in words.

use super::{Diagnosis, Setting, curl, curl_headers, describe};
use crate::model::incident::Failing;
use crate::model::listing::Unreadable;
use crate::model::poll::{Answer, Failure};
use crate::model::response::{CertificateFault, FetchError, Step};
use crate::model::{Language, Span, Time};
use crate::report::words::{moment, span, t};

const SITES_NAMED: usize = 8;

/// The stem of a failure's messages: `failure-…` says what happened, and `failure-…-cause` why.
fn stem(failure: &Failure) -> &'static str {
    match failure {
        Failure::Child(_, failure) => stem(failure),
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
        _ => t!(language, &format!("failure-{stem}"), status = 200),
    }
}

pub fn failing(failing: &Failing, url: &str, Setting { language, .. }: Setting) -> Diagnosis {
    let (failed, polls) = (failing.failed, failing.polls);
    let mut evidence = vec![t!(
        language,
        if failed == polls { "failing-in-a-row" } else { "failing-by-rate" },
        failed = failed,
        polls = polls
    )];
    let (cause, url) = match &failing.failure {
        Failure::Child(child, cause) => {
            evidence.push(t!(language, "failing-child", url = child.as_str()));
            (&**cause, child.as_str())
        }
        cause => {
            evidence.extend(describe(failing.answer.as_ref(), language));
            (cause, url)
        }
    };
    if let Failure::Fetch(FetchError { detail, .. })
    | Failure::Unreadable(Unreadable::Malformed(detail) | Unreadable::OverLimit(detail)) = cause
    {
        evidence.push(t!(language, "failing-detail", detail = detail.as_str()));
    }
    let mut diagnosis = Diagnosis {
        summary: failure(cause, language),
        evidence,
        articles: Vec::new(),
        cause: t!(language, &format!("failure-{}-cause", stem(cause))),
        checks: vec![curl_headers(&[], url)],
    };
    if !failing.also_dark.is_empty() {
        let more = if failing.also_dark.len() > SITES_NAMED { ", …" } else { "" };
        let sites = failing.also_dark[..failing.also_dark.len().min(SITES_NAMED)].join(", ") + more;
        diagnosis.summary = t!(language, "blackout");
        diagnosis.cause = t!(language, "blackout-cause", sites = sites);
    }
    diagnosis
}

pub fn slow(
    median: Span,
    limit: Span,
    answer: Option<&Answer>,
    url: &str,
    Setting { language, .. }: Setting,
) -> Diagnosis {
    let timings = "connect %{time_connect}s, first byte %{time_starttransfer}s, total %{time_total}s\\n";
    Diagnosis {
        summary: t!(language, "slow", limit = span(language, limit)),
        evidence: [vec![t!(language, "slow-median", median = span(language, median))], describe(answer, language)]
            .concat(),
        articles: Vec::new(),
        cause: t!(language, "slow-cause"),
        checks: vec![curl(&["-sSL", "--globoff", "-o", "/dev/null", "-w", timings, url])],
    }
}

pub fn certificate(host: &str, ends: Time, Setting { language, zone, now, .. }: Setting) -> Diagnosis {
    let key = if ends > now { "certificate" } else { "certificate-ended" };
    Diagnosis {
        summary: t!(language, key, host = host, ends = moment(language, ends, zone), left = span(language, ends - now)),
        evidence: Vec::new(),
        articles: Vec::new(),
        cause: t!(language, "certificate-cause"),
        checks: vec![curl(&["-sv", "-o", "/dev/null", &format!("https://{host}/")]) + " 2>&1 | grep -i 'expire date'"],
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_failure_has_words_of_its_own_in_both_languages() {
        use {CertificateFault::*, Step::*, Unreadable::*};
        let steps = [Dns, Connect, Tls, Timeout, Transfer, Redirect, TooLarge, PrivateAddress];
        let steps = steps.into_iter().chain([Expired, NotYetValid, OtherName, Revoked, Untrusted].map(Certificate));
        let fetches: Vec<_> = steps.map(|step| Failure::Fetch(FetchError::new(step, "detail"))).collect();
        let pages = [Challenge, SoftNotFound, Maintenance, ConsentWall, NoLinks, WebPage, Malformed("why".into())]
            .map(Failure::Unreadable);
        let statuses = [400, 403, 404, 429, 500, 502, 503].map(|status| Failure::Status(status, None));
        for language in [Language::En, Language::Ko] {
            let setting = Setting { language, zone: chrono_tz::UTC, site_url: "", now: Time::default() };
            let mut causes = std::collections::BTreeSet::new();
            for failure in fetches.iter().chain(&pages).chain(&statuses) {
                let evidence =
                    Failing { failure: failure.clone(), answer: None, failed: 3, polls: 3, also_dark: Vec::new() };
                let diagnosis = failing(&evidence, "https://a.example/", setting);
                assert!(!diagnosis.summary.starts_with("failure-") && causes.insert(diagnosis.cause), "{failure:?}");
            }
        }
    }
}

pub fn malformed(_: &crate::model::poll::Malformed, _url: &str, _: Setting) -> Diagnosis {
    todo!()
}
