//! Weeks of seeded publishing through the real rules and incidents, with freezes to catch.

use super::desks::{self, Paper};
use super::rig::Rig;
use crate::core::stats::percentile;
use crate::core::{Kind, Span, Time};

const LEARNING_DAYS: i64 = 7;
const SCORED_DAYS: i64 = 7;
const FREEZE: Span = Span::hours(8);
const FREEZES: usize = 8;

#[derive(Debug, Default)]
struct Score {
    /// From the first day on.
    false_alarms: Vec<String>,
    freezes: usize,
    waits: Vec<Span>,
}

struct Freeze {
    desk: usize,
    start: Time,
    caught: bool,
}

/// What the rules have to go by, besides rhythm.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Clue {
    /// Each story names its desk.
    Labels,
    /// The freezes are in a cache that can be bypassed.
    Cache,
    Neither,
}

impl Score {
    fn of(paper: &Paper, clue: Clue, seeds: std::ops::Range<u64>) -> Self {
        let mut score = Self::default();
        seeds.for_each(|seed| score.add_run(paper, clue, seed));
        score.waits.sort();
        score
    }

    fn add_run(&mut self, paper: &Paper, clue: Clue, seed: u64) {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut rig = Rig::new(paper.desks.iter().filter(|desk| desk.watched).count(), paper.interval);
        let (start, holiday) = (rig.now, LEARNING_DAYS + 2);
        rig.labelled = clue == Clue::Labels;
        for (at, desk) in paper.stories(&mut random, start, LEARNING_DAYS + SCORED_DAYS, holiday) {
            rig.publish(desk, at);
        }
        let days = (LEARNING_DAYS..LEARNING_DAYS + SCORED_DAYS).filter(|day| day % 7 < 5 && *day != holiday);
        let mut slots: Vec<_> = days.flat_map(|day| (0..paper.busy).map(move |desk| (day, desk))).collect();
        random.shuffle(&mut slots);
        let freeze = |&(day, desk): &_| Freeze {
            desk,
            start: start + Span::days(day) + Span::minutes(480 + random.i64(0..36) * 10),
            caught: false,
        };
        let mut freezes: Vec<_> = slots.iter().take(FREEZES).map(freeze).collect();

        while rig.now < start + Span::days(LEARNING_DAYS + SCORED_DAYS) {
            let now = rig.now;
            let holds = |freeze: &Freeze, desk| {
                Some(freeze.desk) == desk && (freeze.start..freeze.start + FREEZE).contains(&now)
            };
            for (desk, source) in rig.outlets.iter_mut().enumerate() {
                source.frozen = freezes.iter().find(|freeze| holds(freeze, Some(desk))).map(|freeze| freeze.start);
                source.cache_to_blame = clue == Clue::Cache && source.frozen.is_some();
            }
            for (kind, desk) in rig.round() {
                let alarm = || format!("seed {seed}, {}: {} {desk:?}", now.utc().format("%a %d %H:%M"), kind.name());
                match freezes
                    .iter_mut()
                    .find(|freeze| kind == Kind::Stale && holds(freeze, desk.or(Some(freeze.desk))) && !freeze.caught)
                {
                    Some(freeze) => {
                        freeze.caught = true;
                        self.waits.push(now - freeze.start);
                    }
                    None => self.false_alarms.push(alarm()),
                }
            }
        }
        self.freezes += freezes.len();
    }

    fn caught(&self) -> usize {
        self.waits.len() * 100 / self.freezes
    }

    fn median(&self) -> Span {
        percentile(&self.waits, 50).unwrap_or(FREEZE)
    }
}

/// Holds the sum over three seeds to rows of the table in `docs/dev/freshness.md`: the least share of
/// freezes that is caught, and the longest median wait in minutes. None has a false alarm.
#[track_caller]
fn check(paper: &Paper, rows: &[(Clue, usize, i64)]) {
    for &(clue, caught, median) in rows {
        let score = Score::of(paper, clue, 1..4);
        let holds = score.caught() >= caught && score.median() <= Span::minutes(median);
        assert!(holds && score.false_alarms.is_empty(), "{clue:?}: {}% caught, {score:?}", score.caught());
    }
}

#[test]
#[ignore = "slow in a debug build"]
fn a_metropolitan_paper_with_labels() {
    check(&desks::METRO, &[(Clue::Labels, 100, 30)]);
}

#[test]
#[ignore = "slow in a debug build"]
fn a_metropolitan_paper_without_labels() {
    check(&desks::METRO, &[(Clue::Neither, 79, 180)]);
}

#[test]
fn a_small_daily_that_closes_for_weekends_and_holidays() {
    check(&desks::SMALL_DAILY, &[(Clue::Labels, 91, 110), (Clue::Cache, 100, 90), (Clue::Neither, 45, 130)]);
}

#[test]
#[ignore = "slow in a debug build"]
fn a_round_the_clock_wire_that_publishes_in_bursts() {
    check(&desks::WIRE, &[(Clue::Labels, 100, 25), (Clue::Neither, 91, 210)]);
}
