use crate::audit::finding::{Finding, Proof};
use crate::audit::rules::reason::{Case, Reason, likeliest};
use crate::core::fault::Fault;
use crate::core::{Span, Time};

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
        indexed: None,
    };
    let findings = [
        Finding { agent: Some("Yeti"), ..Fault::Disallowed.at("/1", Proof::None) },
        Fault::Noindex.at("/1", Proof::None),
    ];
    let slow = [Fault::Slow.at("/1", Proof::None)];
    for (case, reason) in [
        (Case { findings: &findings, listed: Some(false), ..sound() }, Reason::Hindered(findings[1].clone())),
        (Case { visited_from_search: true, crawled: Some(true), ..sound() }, Reason::Indexed),
        (Case { indexed: Some(true), listed: Some(false), ..sound() }, Reason::Verdict),
        (Case { indexed: Some(false), listed: Some(false), ..sound() }, Reason::Unlisted),
        (Case { indexed: Some(false), ..sound() }, Reason::Verdict),
        (Case { crawled: Some(true), ..sound() }, Reason::Crawled("Googlebot")),
        (Case { listed: Some(false), since: Some(now), ..sound() }, Reason::Unlisted),
        (Case { since: Some(now), crawled: Some(false), ..sound() }, Reason::Young(Span::ZERO)),
        (Case { crawled: Some(false), ..sound() }, Reason::NotCrawled("Googlebot")),
        (Case { findings: &slow, listed: None, ..sound() }, Reason::NothingFound),
    ] {
        assert_eq!(likeliest(&case, now), reason);
    }
}
