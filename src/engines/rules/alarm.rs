//! Has the share indexed fallen far below the usual one? A CUSUM over the stories, in their order.

use chrono_tz::Tz;

use super::usual::{self, Rates};
use crate::core::{Span, Time};
use crate::engines::state::UsualIndexing;
use crate::engines::types::{AGES, Inspected};

/// "Far below": the share of the usual chance that is left to a story in the trouble looked for.
const LEFT: f64 = 0.15;
/// The log of the odds that opens or resolves the incident: three million to one, or eleven sure stories missing.
const THRESHOLD: f64 = 15.0;
/// Stories that come out this close together, such as a wire's batch, may share their fate, so they count as a few.
const TOGETHER: Span = Span::minutes(10);
const COUNT_AS: f64 = 4.0;
/// By this age a story has had all the checks that are learned from.
const SETTLED: Span = Span::hours(25);
/// This many stories that are all missing after eight hours, and some after a day, are no slow day.
const NEVER_INDEXED: f32 = 10.0;
/// Bounds the work, however long an incident lasts.
const LOOK_BACK: Span = Span::days(7);

#[derive(Debug, PartialEq)]
pub enum Assessment<'a> {
    AsUsual,
    /// The stories since the trouble began, and how many of them would usually be indexed by now.
    Fallen {
        stories: &'a [Inspected],
        expected: u32,
    },
    /// An incident is open, and nothing is known that bears on it.
    Unknown,
}

/// `assess` needs the stories first seen from then on.
pub fn judged_from(usual: &UsualIndexing, now: Time) -> Time {
    let unlearned = usual.learned_until.filter(|until| *until <= now).map(|until| until + Span::seconds(1));
    unlearned.unwrap_or_default().max(now - LOOK_BACK)
}

/// `open` says since when an open incident has lasted. Stories that are settled, and were no part of
/// any trouble, pass into `usual`.
pub fn assess<'a>(
    usual: &mut UsualIndexing,
    stories: &'a [Inspected],
    open: Option<Time>,
    zone: Tz,
    now: Time,
) -> Assessment<'a> {
    match open {
        None => watch(usual, stories, zone, now),
        Some(since) => follow(usual, stories, since, zone, now),
    }
}

fn watch<'a>(usual: &mut UsualIndexing, stories: &'a [Inspected], zone: Tz, now: Time) -> Assessment<'a> {
    let mut all_day = usual::sum(&usual.hours);
    let (mut odds, mut run, mut settled) = (0.0, 0..0, 0);
    for (story, say) in stories.iter().zip(says(stories)) {
        odds += say * weight(usual, &all_day, story, zone);
        run.end += 1;
        if odds <= 0.0 {
            for story in &stories[run.clone()] {
                usual::count(&mut all_day, story, now);
            }
            odds = 0.0;
            run.start = run.end;
            if story.first_seen <= now - SETTLED {
                settled = run.end;
            }
        }
    }
    // Stories that were first seen together are learned together, or `judged_from` would lose some.
    let cut =
        stories.get(settled).map_or(settled, |next| stories.partition_point(|it| it.first_seen < next.first_seen));
    usual::learn(usual, &stories[..cut], now);
    match odds >= THRESHOLD {
        true => fallen(&stories[run], &all_day, now),
        false if is_never_indexed(&all_day) && cut < stories.len() => fallen(&stories[cut..], &all_day, now),
        false => Assessment::AsUsual,
    }
}

/// With nothing ever indexed there is no usual share to fall from, and none is needed.
fn is_never_indexed(all_day: &Rates) -> bool {
    let asked_at = |age: Span| AGES.iter().position(|own| *own == age).map_or(0.0, |stage| all_day[stage].asked);
    all_day.iter().all(|rate| rate.indexed == 0.0)
        && asked_at(Span::hours(8)) >= NEVER_INDEXED
        && asked_at(Span::days(1)) >= 1.0
}

/// The incident ends when the newest stories are indexed as usual, or when the missing ones have been.
fn follow<'a>(usual: &mut UsualIndexing, stories: &'a [Inspected], since: Time, zone: Tz, now: Time) -> Assessment<'a> {
    let (before, during) = stories.split_at(stories.partition_point(|story| story.first_seen < since));
    let Some(newest) = during.last() else { return Assessment::Unknown };
    // Learned at once, as they would otherwise slip out of sight during a long incident.
    usual::learn(usual, before, now);
    let all_day = usual::sum(&usual.hours);
    let (mut fall, mut recovery) = (0.0, 0.0f64);
    for weight in during.iter().zip(says(during)).map(|(story, say)| say * weight(usual, &all_day, story, zone)) {
        fall += weight;
        recovery = (recovery - weight).max(0.0);
    }
    if recovery < THRESHOLD && fall >= 0.0 {
        return fallen(during, &all_day, now);
    }
    usual.learned_until = Some(newest.first_seen);
    Assessment::AsUsual
}

fn fallen<'a>(stories: &'a [Inspected], all_day: &Rates, now: Time) -> Assessment<'a> {
    let expected: f64 = stories.iter().map(|story| usual::share(all_day, story, now)).sum();
    Assessment::Fallen { stories, expected: expected.round() as u32 }
}

/// How much say each story has: all of it, unless it came out in a crowd.
fn says(stories: &[Inspected]) -> impl Iterator<Item = f64> {
    let mut times: Vec<_> = stories.iter().map(|story| story.came_out).collect();
    times.sort_unstable();
    stories.iter().map(move |story| {
        let until = |end: Time| times.partition_point(|at| *at < end);
        (COUNT_AS / (until(story.came_out + TOGETHER) - until(story.came_out - TOGETHER)) as f64).min(1.0)
    })
}

/// The log of how much likelier the story's fate is in trouble than when all is well.
fn weight(usual: &UsualIndexing, all_day: &Rates, story: &Inspected, zone: Tz) -> f64 {
    if story.status.indexed_by.is_some() {
        return LEFT.ln();
    }
    let chance = usual::chance(usual, all_day, story, zone);
    ((1.0 - LEFT * chance) / (1.0 - chance)).ln()
}
