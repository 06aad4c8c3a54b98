//! Spending a day's inspections evenly, on a fair sample.

use crate::core::{Span, StoryId, Time};
use crate::engines::types::AGES;

const DAY: Span = Span::days(1);
/// One part in this many of the budget may be spent at once, for the morning's rush.
const BURST_PARTS: u32 = 8;
/// The sample is sized for this much of the budget. The rest is for trouble, when every story takes more.
const PLANNED: f64 = 0.8;
/// What a story is taken to cost until the site's own have shown theirs, and as how many stories that counts.
const ASSUMED_COST: f64 = 2.5;
const ASSUMED_STORIES: f64 = 3.0;
/// Between two inspections of a story that staff follow. One that is never indexed takes about 30 in its day.
pub const FOLLOWED_WAIT: std::ops::Range<Span> = Span::minutes(15)..Span::hours(1);

/// How many inspections may be made now. `spent` holds the times of the last day's, oldest first.
///
/// A token bucket whose size and daily flow add up to the budget, so no 24 hours can exceed it.
/// The allowance is replayed from `spent`, and so survives restarts.
pub fn allowance(spent: &[Time], budget: u32, now: Time) -> usize {
    let size = f64::from((budget / BURST_PARTS).max(1));
    let flow = (f64::from(budget) - size).max(0.0);
    let refilled = |level: f64, from: Time, to: Time| (level + flow * (to - from).ratio(DAY).max(0.0)).min(size);
    let (level, last) =
        spent.iter().fold((size, now - DAY), |(level, last), at| (refilled(level, last, *at) - 1.0, *at));
    (refilled(level, last, now) as usize).min((budget as usize).saturating_sub(spent.len()))
}

/// What a property's stories ask of its budget.
#[derive(Clone, Copy, Debug, Default)]
pub struct Demand {
    /// New stories in the last day, or in `watched` if that is shorter.
    pub stories: u32,
    pub watched: Span,
    /// Some stories that have had time to be indexed, and the inspections that they took.
    pub measured: u32,
    pub inspections: u32,
    /// Inspections are waiting for budget.
    pub strained: bool,
}

impl Demand {
    /// The share of new stories to ask about.
    pub fn sample_share(self, budget: u32) -> f64 {
        let a_day = f64::from(self.stories) * DAY.ratio(self.watched.clamp(Span::hours(1), DAY));
        let cost = (f64::from(self.inspections) + ASSUMED_COST * ASSUMED_STORIES)
            / (f64::from(self.measured) + ASSUMED_STORIES);
        let share = (PLANNED * f64::from(budget) / (a_day * cost)).min(1.0);
        // Asking about a few stories to the end tells more than asking once about many.
        if self.strained { share / 2.0 } else { share }
    }
}

/// Multiples of the golden ratio spread evenly, and fall in step with no rota of desks.
pub fn is_chosen(story: StoryId, share: f64) -> bool {
    const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;
    (story.0.cast_unsigned().wrapping_mul(GOLDEN) >> 32) as f64 / 2f64.powi(32) < share
}

pub fn first_due(came_out: Time) -> Time {
    came_out + AGES[0]
}

/// After an answer that it is not indexed. An age that a late check has nearly reached is passed over.
pub fn next_due(came_out: Time, now: Time) -> Option<Time> {
    AGES.into_iter().find(|age| (now - came_out) * 4 <= *age * 3).map(|age| came_out + age)
}

/// After no answer. The wait grows, so that a story that always fails holds up no others.
pub fn retry_due(came_out: Time, now: Time) -> Option<Time> {
    let age = now - came_out;
    (age < AGES[AGES.len() - 1]).then(|| now + Span::millis(age.as_millis() / 4))
}

pub fn followed_first_due(came_out: Time, now: Time) -> Time {
    now.max(came_out + FOLLOWED_WAIT.start)
}

/// After any answer but "indexed".
pub fn followed_due(came_out: Time, now: Time) -> Time {
    now + Span::millis((now - came_out).as_millis() / 4).clamp(FOLLOWED_WAIT.start, FOLLOWED_WAIT.end)
}

/// When the budget is short, the stories of the last hours go first, since an alert rests on them.
pub fn can_wait(came_out: Time, now: Time) -> bool {
    now - came_out >= AGES[3]
}
