use super::*;
use crate::document::{self, Screen};

fn weeks(now: (u64, u64), before: (u64, u64)) -> MarkupWeeks {
    let week = |(count, checked)| MarkupCounts { checked, faults: [(Fault::ArticleDateNoZone, count)].into() };
    MarkupWeeks { now: week(now), before: week(before) }
}

#[test]
fn a_template_that_broke_yesterday_is_told_and_chance_is_not() {
    let told = |now, before| weeks(now, before).worsened().len();
    assert_eq!([told((100, 700), (0, 700)), told((10, 10), (0, 10))], [1, 1]);
    assert_eq!([told((3, 10), (1, 10)), told((700, 700), (0, 0)), told((0, 700), (700, 700))], [0, 0, 0]);
}

#[test]
fn only_a_true_change_gets_an_arrow() {
    let text = |now, before| document::text(&weeks(now, before).section(Language::En).unwrap().blocks, Screen::PLAIN);
    assert!(text((350, 700), (0, 700)).contains("50%  (▲ was 0%)"));
    assert!(text((0, 700), (700, 700)).contains("0%  (▼ was 100%)"));
    assert!(text((3, 10), (1, 10)).contains("30%  (was 10%)"));
    assert!(weeks((0, 0), (5, 9)).section(Language::Ko).is_none());
}
