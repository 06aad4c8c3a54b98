use crate::core::{Span, StoryId, Time};
use crate::engines::rules::plan::*;

#[test]
fn greed_never_exceeds_the_budget_in_any_day_nor_runs_dry_for_long() {
    for budget in [1, 7, 96, 1500] {
        let mut spent: Vec<Time> = Vec::new();
        for now in (0..4 * 96).map(|quarter| Time::from_unix(quarter * 900)) {
            let day = spent.partition_point(|at| *at <= now - Span::days(1));
            spent.extend(std::iter::repeat_n(now, allowance(&spent[day..], budget, now)));
            assert!(spent.len() - day <= budget as usize, "{budget} at {now}");
            assert!(budget < 96 || now - spent[spent.len() - 1] <= Span::hours(1), "{budget} at {now}");
        }
        assert!(spent.len() * 10 >= budget as usize * 4 * 8, "{budget}: {}", spent.len());
    }
}

#[test]
fn a_sample_takes_its_share_of_every_desk_in_a_rota() {
    for desks in [2, 3, 4, 5, 10] {
        for desk in 0..desks {
            let chosen = (0..400).filter(|turn| is_chosen(StoryId(turn * desks + desk), 0.25)).count();
            assert!((92..=108).contains(&chosen), "desk {desk} of {desks}: {chosen}");
        }
    }
    assert!((0..1000).all(|id| is_chosen(StoryId(id), 1.0)));
}

#[test]
fn only_a_paper_that_outruns_the_budget_is_sampled() {
    let share = |stories, watched| {
        Demand { stories, watched, measured: 97, inspections: 193, strained: false }.sample_share(1500)
    };
    assert_eq!([share(0, Span::ZERO), share(500, Span::days(9))], [1.0, 1.0]);
    assert!((share(2400, Span::days(9)) - 0.25).abs() < 0.01);
    assert_eq!(share(600, Span::hours(6)), share(2400, Span::days(9)));
}

#[test]
fn intervals_grow_and_end() {
    let out = Time::from_unix(0);
    let checks = std::iter::successors(Some(first_due(out)), |now| next_due(out, *now + Span::minutes(4)));
    assert_eq!(checks.map(|at| at.unix() / 60).collect::<Vec<_>>(), [30, 60, 120, 240, 480, 1440, 4320]);
    assert_eq!(next_due(out, out + Span::minutes(55)), Some(out + Span::hours(2)));
    assert_eq!(retry_due(out, out + Span::days(3)), None);
}
