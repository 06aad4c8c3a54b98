use super::*;
use crate::config::Site;
use crate::core::{Channel, SourceId, Time};
use crate::sources::failure::Failure;
use crate::sources::poll::Poll;
use crate::store::sites::RoundTimes;

/// The poll, counted from one, at which a source that always fails so opens an incident.
fn opens_at(failure: Failure, failures: u32) -> Option<usize> {
    let mut site = Site::with_sources([(Channel::Feed, "/feed")]);
    site.alerts.failures = failures;
    let (polls, mut states) = ([Poll::new(0, Time::default(), Err(failure))], [PollState::default()]);
    (1..=LONGEST_RUN).find(|_| {
        let round = Round::new(&site, &[], &[SourceId(1)], &states, &polls, RoundTimes::default(), Time::default());
        states[0].note(&polls[0], round.sources[0].timing, false, site.interval);
        failing(&round.sources[0], &mut states[0], &[], &[], &round).is_some_and(|verdict| verdict.is_wrong())
    })
}

#[test]
fn failures_is_obeyed_up_to_the_most_that_the_config_accepts() {
    assert_eq!([3, 150, 1000].map(|failures| opens_at(Failure::Status(500, None), failures)), [3, 150, 1000].map(Some));
}

#[test]
fn sources_that_are_gone_are_no_outage_and_so_hide_nothing_else() {
    let site = Site::with_sources(["/a", "/b", "/c"].map(|path| (Channel::Feed, path)));
    for (status, failing, expected) in [(503, 2, (true, true)), (404, 2, (false, true)), (503, 1, (false, false))] {
        let poll = |position| Poll::new(position, Time::default(), Err(Failure::Status(status, None)));
        let (polls, states) = ((0..failing).map(poll).collect::<Vec<_>>(), vec![PollState::default(); 3]);
        let round =
            Round::new(&site, &[], &[1, 2, 3].map(SourceId), &states, &polls, RoundTimes::default(), Time::default());
        assert_eq!((round.is_outage(), round.is_mostly_failing()), expected, "{failing} answer {status}");
    }
}
