use std::collections::BTreeMap;

use super::*;
use crate::config::Alerts;
use crate::core::response::{FetchError, Step};
use crate::core::{SourceId, Span, Time};

/// The poll, counted from one, at which a source that always fails so opens an incident.
fn opens_at(failure: Failure, failures: u32) -> Option<usize> {
    let round = Round {
        now: Time::default(),
        zone: chrono_tz::UTC,
        interval: Span::minutes(2),
        alerts: Alerts { failures, ..Alerts::default() },
        open: &[],
        profiles: &BTreeMap::new(),
        baseline: &[],
        awaited: &BTreeMap::new(),
        also_unreachable: &[],
        arrivals: 0,
        withdrawn: &[],
    };
    let poll = Polled { failure: Some(failure), ..Polled::default() };
    let mut source =
        Watched { id: SourceId(1), stale_after: None, summary: Default::default(), poll: Some(poll.clone()) };
    (1..=LONGEST_RUN).find(|_| {
        note(&mut source.summary.health, &poll);
        judge(&mut source, &round).iter().any(|verdict| matches!(verdict.ruling, Ruling::Wrong { .. }))
    })
}

#[test]
fn failures_is_obeyed_up_to_the_most_that_the_config_accepts() {
    assert_eq!([3, 150, 1000].map(|failures| opens_at(Failure::Status(500, None), failures)), [3, 150, 1000].map(Some));
}

#[test]
fn our_own_lack_of_files_opens_no_incident() {
    let failed = |step| Failure::Fetch(FetchError::new(step, "detail"));
    assert_eq!([Step::Connect, Step::Resources].map(|step| opens_at(failed(step), 3)), [Some(3), None]);
}
