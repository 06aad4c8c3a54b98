use crate::audit::finding::{Finding, Proof};
use crate::audit::rules::reason::{Reason, ReasonInputs, likeliest};
use crate::core::{Fault, Span, Time};

#[test]
fn the_earliest_broken_step_is_the_reason() {
    let now = Time::from_unix(1_000_000);
    let since = Some(now - Span::hours(5));
    let sound = || ReasonInputs {
        findings: &[],
        crawler: "Googlebot",
        listed: Some(true),
        is_unknown: false,
        is_source: false,
        frozen: &[],
        is_site_frozen: false,
        since,
        crawled: None,
        visited_from_search: false,
        indexed: None,
    };
    let findings = [
        Finding { agent: Some("Yeti"), ..Fault::Disallowed.at("/1", Proof::None) },
        Fault::Noindex.at("/1", Proof::None),
    ];
    let slow = [Fault::Slow.at("/1", Proof::None)];
    for (case, reason) in [
        (ReasonInputs { findings: &findings, listed: Some(false), ..sound() }, Reason::Hindered(findings[1].clone())),
        (ReasonInputs { visited_from_search: true, crawled: Some(true), ..sound() }, Reason::Indexed),
        (ReasonInputs { indexed: Some(true), listed: Some(false), ..sound() }, Reason::Verdict),
        (ReasonInputs { indexed: Some(false), listed: Some(false), ..sound() }, Reason::Unlisted),
        (ReasonInputs { indexed: Some(false), ..sound() }, Reason::Verdict),
        (ReasonInputs { crawled: Some(true), ..sound() }, Reason::Crawled("Googlebot")),
        (ReasonInputs { listed: Some(false), since: Some(now), ..sound() }, Reason::Young(Span::ZERO)),
        (ReasonInputs { listed: Some(false), since: Some(now - Span::minutes(10)), ..sound() }, Reason::Unlisted),
        (ReasonInputs { since: Some(now), crawled: Some(false), ..sound() }, Reason::Young(Span::ZERO)),
        (ReasonInputs { crawled: Some(false), ..sound() }, Reason::NotCrawled("Googlebot")),
        (ReasonInputs { findings: &slow, listed: None, ..sound() }, Reason::NothingFound),
    ] {
        assert_eq!(likeliest(&case, now), reason);
    }
}
