//! The likeliest reason why a story is not in search yet.

use crate::model::access::{Fault, Finding, Reason, Severity};
use crate::model::{Span, Time};

/// Search engines often need this long, even when all is well.
const USUAL_WAIT: Span = Span::hours(1);

pub struct Case<'a> {
    /// Worst first.
    pub findings: &'a [Finding],
    /// The first watched crawler, whose search the question is about.
    pub crawler: &'static str,
    /// Whether any source has listed it. Absent when that could not be told.
    pub listed: Option<bool>,
    /// The stale sources that it is missing from.
    pub frozen: &'a [String],
    /// When it was first listed, or else published.
    pub since: Option<Time>,
    /// Whether that crawler has fetched it. Absent without access logs.
    pub crawled: Option<bool>,
    pub visited_from_search: bool,
}

pub fn likeliest(case: &Case, now: Time) -> Reason {
    let first =
        |wanted: &dyn Fn(&Finding) -> bool| case.findings.iter().find(|it| wanted(it)).cloned().map(Reason::Hindered);
    let is_error = |finding: &Finding| finding.fault.severity() == Severity::Error;
    let keeps_out = |finding: &Finding| {
        matches!(finding.fault, Fault::SentHome | Fault::LeavesSite | Fault::OtherCanonical | Fault::TextNeedsScript)
    };
    let age = case.since.map(|since| now - since);
    first(&|finding| is_error(finding) && finding.concerns(case.crawler))
        .or_else(|| first(&is_error))
        .or(case.visited_from_search.then_some(Reason::Indexed))
        .or_else(|| first(&keeps_out))
        .or((case.crawled == Some(true)).then_some(Reason::Crawled(case.crawler)))
        .or((!case.frozen.is_empty()).then(|| Reason::Frozen(case.frozen.to_vec())))
        .or((case.listed == Some(false)).then_some(Reason::Unlisted))
        .or(age.filter(|age| *age < USUAL_WAIT).map(Reason::Young))
        .or((case.crawled == Some(false)).then_some(Reason::NotCrawled(case.crawler)))
        .unwrap_or(Reason::NothingFound)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::access::Proof;

    #[test]
    fn the_earliest_broken_step_is_the_reason() {
        let now = Time::from_unix(1_000_000);
        let since = Some(now - Span::hours(5));
        let sound = || Case {
            findings: &[],
            crawler: "Googlebot",
            listed: Some(true),
            frozen: &[],
            since,
            crawled: None,
            visited_from_search: false,
        };
        let findings = [
            Finding { agent: Some("Yeti"), ..Fault::Disallowed.at("/1", Proof::None) },
            Fault::Noindex.at("/1", Proof::None),
        ];
        let slow = [Fault::Slow.at("/1", Proof::None)];
        for (case, reason) in [
            (Case { findings: &findings, listed: Some(false), ..sound() }, Reason::Hindered(findings[1].clone())),
            (Case { visited_from_search: true, crawled: Some(true), ..sound() }, Reason::Indexed),
            (Case { crawled: Some(true), ..sound() }, Reason::Crawled("Googlebot")),
            (Case { listed: Some(false), since: Some(now), ..sound() }, Reason::Unlisted),
            (Case { since: Some(now), crawled: Some(false), ..sound() }, Reason::Young(Span::ZERO)),
            (Case { crawled: Some(false), ..sound() }, Reason::NotCrawled("Googlebot")),
            (Case { findings: &slow, listed: None, ..sound() }, Reason::NothingFound),
        ] {
            assert_eq!(likeliest(&case, now), reason);
        }
    }
}
