//! The chance that a story of this site is indexed by a given age, when all is well.

use std::ops::Range;

use chrono::Timelike;
use chrono_tz::Tz;

use crate::core::{Span, Time};
use crate::engines::state::{IndexingRate, UsualIndexing};
use crate::engines::types::{AGES, Inspected};

/// A site's standing with Google drifts over weeks.
const HALF_LIFE: Span = Span::days(14);
/// As how many stories a wider estimate counts in a narrower one.
const PRIOR_STORIES: f32 = 4.0;
/// An hour that has not been seen yet may be one of `AGES` slower than the others, and outside these, two.
const DAYTIME: Range<u32> = 8..21;
/// Any site has runs of briefs that Google passes over, so no story is surer than this.
const SUREST: f32 = 0.8;

/// By `AGES`.
pub type Rates = [IndexingRate; AGES.len()];

/// The last of `AGES` that the story had reached at `at`.
fn stage(story: &Inspected, at: Time) -> Option<usize> {
    AGES.iter().rposition(|age| *age <= at - story.came_out)
}

fn hour(story: &Inspected) -> usize {
    (story.came_out.unix().rem_euclid(86_400) / 3600) as usize
}

/// Counts the story at each age that it has reached, but for those that a late check skipped.
pub fn count(rates: &mut Rates, story: &Inspected, now: Time) {
    let missing_at = story.status.indexed_after.and_then(|at| stage(story, at));
    let indexed_at = story.status.indexed_by.map(|at| stage(story, at).unwrap_or(0));
    for (age, rate) in rates.iter_mut().enumerate().filter(|(age, _)| AGES[*age] <= now - story.came_out) {
        match indexed_at {
            Some(indexed_at) if indexed_at <= age => {
                *rate = IndexingRate { indexed: rate.indexed + 1.0, asked: rate.asked + 1.0 }
            }
            Some(_) if missing_at < Some(age) => {}
            _ => rate.asked += 1.0,
        }
    }
}

pub fn learn(usual: &mut UsualIndexing, stories: &[Inspected], now: Time) {
    let Some(last) = stories.last() else { return };
    let passed = usual.learned_until.map_or(Span::ZERO, |until| last.first_seen - until);
    let kept = 0.5f32.powf(passed.ratio(HALF_LIFE).max(0.0) as f32);
    for rate in usual.hours.as_flattened_mut() {
        *rate = IndexingRate { indexed: rate.indexed * kept, asked: rate.asked * kept };
    }
    for story in stories {
        count(&mut usual.hours[hour(story)], story, now);
    }
    usual.learned_until = Some(last.first_seen);
}

pub fn sum<'a>(hours: impl IntoIterator<Item = &'a Rates>) -> Rates {
    let mut all = Rates::default();
    for (sum, rate) in hours.into_iter().flat_map(|rates| rates.iter().enumerate()) {
        all[sum] = IndexingRate { indexed: all[sum].indexed + rate.indexed, asked: all[sum].asked + rate.asked };
    }
    all
}

fn blended(rate: IndexingRate, wider: f32) -> f32 {
    (rate.indexed + PRIOR_STORIES * wider) / (rate.asked + PRIOR_STORIES)
}

/// A low estimate of the chance that the story would have been indexed by its last check. It goes
/// by the same hour of earlier days, then by the hours around, then by `all_day`.
pub fn chance(usual: &UsualIndexing, all_day: &Rates, story: &Inspected, zone: Tz) -> f64 {
    let Some(stage) = stage(story, story.status.checked) else { return 0.0 };
    let hours = [23, 0, 1].map(|offset| &usual.hours[(hour(story) + offset) % 24]);
    let around = sum(hours);
    let lag = if DAYTIME.contains(&story.came_out.local(zone).hour()) { 1 } else { 2 };
    let (mut before, mut by_then) = (0.0, 0.0f32);
    for age in 0..=stage {
        let unseen = age.checked_sub(lag).map_or(0.0, |sooner| blended(all_day[sooner], 0.0));
        before = by_then;
        by_then = by_then.max(blended(hours[1][age], blended(around[age], unseen)));
    }
    // Halfway to the age before, since Google has slow days.
    f64::from(f32::midpoint(before, by_then).min(SUREST))
}

/// The plain share that is usual at the story's age, for telling people.
pub fn share(all_day: &Rates, story: &Inspected, now: Time) -> f64 {
    let reached = all_day.iter().take(stage(story, now).map_or(0, |stage| stage + 1));
    reached.filter(|rate| rate.asked > 0.0).map(|rate| f64::from(rate.indexed / rate.asked)).fold(0.0, f64::max)
}
