use crate::audit::evidence::{AuditEvidence, Blocked};
use crate::audit::finding::{Finding, Proof};
use crate::audit::record::PageRecord;
use crate::core::{Channel, Fault, Incident, IncidentId, Kind, SourceId, Subject, Time};
use crate::engines::rules::evidence::{Fall, OtherIncidents, explaining};
use crate::engines::types::{IndexStatus, NotIndexed, Obstacle};
use crate::read::testing::url;
use crate::stories::story::Story;

/// Ten missing stories of twelve, the first `hidden` of them with a noindex rule.
fn evidence(hidden: usize) -> NotIndexed {
    let story = |number| {
        let found = (number < hidden).then(|| Fault::Noindex.at("/", Proof::None));
        let page = PageRecord::after(None, &url("/"), found.into_iter().collect(), false, Time::default());
        let obstacle = Some(if number < 3 { Obstacle::NotCrawled } else { Obstacle::PassedOver });
        (Story::default(), IndexStatus { obstacle, ..IndexStatus::default() }, (number < 9).then_some(page))
    };
    Fall { asked: 12, expected: 11, sample: false, missing: (0..10).map(story).collect() }.evidence()
}

fn incident<E>(kind: Kind, source: Option<i64>, evidence: E) -> Incident<E> {
    let subject = |id| Subject { id: SourceId(id), channel: Channel::Feed, url: String::new(), name: String::new() };
    Incident {
        id: IncidentId(1),
        kind,
        source: source.map(subject),
        since: Time::default(),
        opened: Time::default(),
        resolved: None,
        ending: None,
        course: Default::default(),
        notes: Vec::new(),
        evidence,
        affected: 0,
        thread: None,
        last_notice: None,
    }
}

#[test]
fn reasons_and_pages_are_counted() {
    let evidence = evidence(2);
    let reasons: Vec<_> = evidence.reasons.iter().map(|reason| (reason.obstacle.unwrap(), reason.stories)).collect();
    assert_eq!(reasons, [(Obstacle::PassedOver, 7), (Obstacle::NotCrawled, 3)]);
    assert_eq!((evidence.indexed, evidence.pages.sound, evidence.pages.unchecked), (2, 7, 1));
    assert_eq!(evidence.pages.faulty, [(Fault::Noindex, 2)]);
}

#[test]
fn only_an_incident_that_reaches_google_and_these_stories_explains_them() {
    let blocked = |crawler: &'static str| {
        let findings =
            vec![Finding { fault: Fault::Noindex, url: String::new(), agent: Some(crawler), proof: Proof::None }];
        let evidence = AuditEvidence::Blocked(Blocked { findings, count: 3, ..Blocked::default() });
        OtherIncidents { of_audit: vec![incident(Kind::Blocked, None, evidence)], ..OtherIncidents::default() }
    };
    assert_eq!(explaining(&evidence(8), &blocked("Googlebot"), 5), [Kind::Blocked]);
    assert_eq!(explaining(&evidence(8), &blocked("Yeti"), 5), []);
    assert_eq!(explaining(&evidence(2), &blocked("Googlebot"), 5), []);

    let stale = |sources| {
        let all = (0..sources).map(|source| incident(Kind::Stale, Some(source), ())).collect();
        OtherIncidents { all, ..OtherIncidents::default() }
    };
    assert_eq!(explaining(&evidence(0), &stale(2), 5), []);
    assert_eq!(explaining(&evidence(0), &stale(3), 5), [Kind::Stale]);
}
