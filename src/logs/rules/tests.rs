use super::*;

fn start() -> Time {
    "2026-03-02T00:00:00Z".parse().unwrap()
}

/// From the visits and 403s of each slot.
fn judge_errors(slots: &[(i64, i64)]) -> Reckoning<Erring> {
    let at = |index: usize| start() + SLOT * index as i64;
    let came = slots.iter().enumerate().filter(|(_, (visits, _))| *visits > 0);
    let visits: Vec<_> =
        came.map(|(index, &(visits, refused))| (at(index), Counts { visits, refused, ..Counts::default() })).collect();
    errors(CrawlerRecord { crawler: "Googlebot", visits: &visits, traffic: &[], until: at(slots.len() - 1) })
}

/// From the visits and the readers of each hour. An hour with neither is missing from the log.
fn judge_rate(hours: &[(i64, i64)], usual_before: usize) -> Reckoning<Dropped> {
    let at = |index: usize| start() + Span::hours(index as i64);
    let logged = || hours.iter().enumerate().filter(|(_, hour)| **hour != (0, 0));
    let visits: Vec<_> =
        logged().map(|(index, &(visits, _))| (at(index), Counts { visits, ..Counts::default() })).collect();
    let traffic: Vec<_> = logged()
        .map(|(index, &(_, readers))| (at(index), RequestTotals { readers, ..RequestTotals::default() }))
        .collect();
    rate(
        CrawlerRecord { crawler: "Googlebot", visits: &visits, traffic: &traffic, until: at(hours.len()) },
        at(usual_before),
    )
}

fn week_then(hours: &[(i64, i64)]) -> Vec<(i64, i64)> {
    [&[(100, 900); 168], hours].concat()
}

#[test]
fn errors_open_at_a_quarter_and_resolve_under_a_tenth() {
    let Reckoning::Wrong { since, evidence } = judge_errors(&[(40, 0), (40, 0), (40, 0), (40, 0), (40, 40)]) else {
        panic!()
    };
    assert_eq!((since, evidence.counts.visits, evidence.counts.refused), (start() + SLOT * 4, 160, 40));
    assert_eq!(judge_errors(&[(40, 6); 4]), Reckoning::Unknown);
    assert_eq!(judge_errors(&[(40, 40), (40, 3), (40, 3), (40, 3), (40, 3)]), Reckoning::Right);
}

#[test]
fn a_few_errors_or_past_ones_are_no_incident() {
    assert_eq!(judge_errors(&[(9, 9)]), Reckoning::Unknown);
    assert_eq!(judge_errors(&[(40, 40), (5, 0)]), Reckoning::Unknown);
}

#[test]
fn a_crawler_that_seldom_comes_is_judged_over_more_time() {
    let hourly = [(1, 1), (0, 0), (0, 0), (0, 0), (0, 0), (0, 0)].repeat(12);
    assert!(matches!(judge_errors(&hourly), Reckoning::Wrong { .. }));
}

#[test]
fn a_drop_opens_under_a_quarter_and_resolves_from_half() {
    let Reckoning::Wrong { evidence, .. } = judge_rate(&week_then(&[(10, 900); 3]), 171) else { panic!() };
    assert_eq!((evidence.window, evidence.visits, evidence.usual), (Span::hours(3), 30, 300));
    assert_eq!(judge_rate(&week_then(&[(40, 900); 3]), 171), Reckoning::Unknown);
    assert_eq!(judge_rate(&week_then(&[(50, 900); 3]), 171), Reckoning::Right);
}

#[test]
fn a_hole_in_the_log_is_unknown() {
    assert_eq!(judge_rate(&week_then(&[(0, 0), (0, 0), (20, 2000)]), 171), Reckoning::Unknown);
    assert_eq!(judge_rate(&week_then(&[(10, 90); 3]), 171), Reckoning::Unknown);
}

#[test]
fn a_long_drop_does_not_become_usual() {
    assert!(matches!(judge_rate(&week_then(&[(0, 900); 120]), 168), Reckoning::Wrong { .. }));
}

#[test]
fn the_first_day_is_enough_to_see_a_crawler_vanish() {
    let hours = [&[(100, 900); 12][..], &[(0, 900); 3]].concat();
    assert!(matches!(judge_rate(&hours, 15), Reckoning::Wrong { .. }));
    assert_eq!(judge_rate(&hours[8..], 7), Reckoning::Unknown);
}

#[test]
fn nights_weekends_and_noise_raise_no_alarm_in_two_months() {
    let mut random = fastrand::Rng::with_seed(6);
    let hours: Vec<_> = (0..24 * 60)
        .map(|hour| {
            let busy = if hour % 24 < 6 { 60 } else { 300 } / if hour / 24 % 7 >= 5 { 2 } else { 1 };
            (random.i64(busy / 2..busy * 3 / 2), busy * 10)
        })
        .collect();
    for length in 1..hours.len() {
        assert!(!matches!(judge_rate(&hours[..length], length), Reckoning::Wrong { .. }), "hour {length}");
    }
}
