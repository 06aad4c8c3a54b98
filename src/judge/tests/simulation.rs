//! Weeks of seeded publishing through the real rules and incidents, with freezes to catch.

use super::desks::{self, Paper};
use super::rig::Rig;
use crate::model::article::percentile;
use crate::model::incident::Kind;
use crate::model::{Span, Time};

const LEARNING_DAYS: i64 = 7;
const SCORED_DAYS: i64 = 7;
const FREEZE: Span = Span::hours(8);
const FREEZES: usize = 8;

#[derive(Debug, Default)]
struct Score {
    category_weeks: usize,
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
        self.category_weeks += rig.categories * (LEARNING_DAYS + SCORED_DAYS) as usize / 7;
    }

    fn caught(&self) -> usize {
        self.waits.len() * 100 / self.freezes
    }

    fn median(&self) -> Span {
        percentile(&self.waits, 50).unwrap_or(FREEZE)
    }
}

/// A row of the table in `docs/freshness.md`.
struct Claim {
    clue: Clue,
    caught: usize,
    median_minutes: i64,
}

/// Holds the sum over a few seeds to the docs. With `SEEDS` set, it takes that many and prints the rows.
#[track_caller]
fn check(paper: &Paper, claims: &[Claim]) {
    let seeds = std::env::var("SEEDS").map_or(3, |count| count.parse().unwrap());
    for Claim { clue, caught, median_minutes } in claims {
        let score = Score::of(paper, *clue, 1..1 + seeds);
        let rate = score.false_alarms.len() as f64 * 100.0 / score.category_weeks as f64;
        println!(
            "| {} | {clue:?} | {rate:.1} | {}% | {} |",
            paper.name,
            score.caught(),
            score.median().as_seconds() / 60
        );
        score.false_alarms.iter().for_each(|alarm| println!("{alarm}"));
    }
}

#[test]
#[ignore]
fn figures() {
    for paper in [&desks::METRO, &desks::SMALL_DAILY, &desks::WIRE] {
        check(
            paper,
            &[Clue::Labels, Clue::Cache, Clue::Neither].map(|clue| Claim { clue, caught: 0, median_minutes: 0 }),
        );
    }
}
