use super::*;
use crate::read::listing::SyntaxError;
use crate::sources::failure::ForeignLinks;

fn diagnosed(failure: &Failure, wordpress: bool, language: Language) -> Diagnosis {
    let audience = Audience {
        language,
        zone: crate::core::Zone::at(chrono_tz::UTC, Time::default()),
        site_url: "",
        now: Time::default(),
    };
    let answer = Some(Answer { wordpress, ..Answer::default() });
    let evidence = Failing { failure: failure.clone(), answer, failed: 3, polls: 3, also_unreachable: Vec::new() };
    failing(&evidence, "https://a.example/", audience)
}

fn foreign() -> Failure {
    Failure::ForeignLinks(ForeignLinks { example: "http://cms.a.example:8080/1".parse().unwrap(), count: 9, total: 10 })
}

#[test]
fn every_failure_has_words_of_its_own_in_both_languages() {
    use {CertificateFault::*, Step::*, SyntaxFault::*, Unreadable::*};
    let steps = [Dns, Connect, Tls, Timeout, Transfer, Redirect, TooLarge, PrivateAddress, Ciphers, Coding, Resources];
    let steps = steps.into_iter().chain([Expired, NotYetValid, OtherName, Revoked, Untrusted].map(Certificate));
    let fetches: Vec<_> = steps.map(|step| Failure::Fetch(FetchError::new(step, "detail"))).collect();
    let pages = [Challenge, SoftNotFound, Maintenance, ConsentWall, NoLinks, WebPage, Malformed("why".into())]
        .map(Failure::Unreadable);
    let statuses = [400, 403, 404, 429, 500, 502, 503].map(|status| Failure::Status(status, None));
    let syntax = [BeforeStart, Reference, Mismatch, CutOff]
        .map(|fault| Failure::IllFormed(SyntaxError { line: 1, fault, excerpt: "<br>".into() }));
    let url: url::Url = "https://a.example/".parse().unwrap();
    let astray =
        [Failure::RedirectsHome(url.clone()), Failure::RedirectsToSection { url, name: "Arts".into() }, foreign()];
    for (language, wordpress) in [(Language::En, false), (Language::En, true), (Language::Ko, true)] {
        let mut causes = std::collections::BTreeSet::new();
        for failure in fetches.iter().chain(&pages).chain(&statuses).chain(&syntax).chain(&astray) {
            let diagnosis = diagnosed(failure, wordpress, language);
            assert!(!diagnosis.summary.starts_with("failure-") && causes.insert(diagnosis.cause), "{failure:?}");
        }
    }
}

#[test]
fn a_wordpress_setting_is_named_only_for_wordpress() {
    let cause = |wordpress| diagnosed(&foreign(), wordpress, Language::En).cause;
    assert!(cause(true).contains("Settings → General") && !cause(false).contains("WordPress"));
    assert!(diagnosed(&foreign(), false, Language::En).summary.contains("cms.a.example:8080"));
}
