//! How much time periods cover, and so how long incidents have lasted.

use std::ops::Range;

use super::incident::Incident;
use super::time::{Span, Time};

/// Joins the periods that overlap, and sorts them.
pub fn joined(mut periods: Vec<Range<Time>>) -> Vec<Range<Time>> {
    periods.sort_by_key(|period| period.start);
    periods.dedup_by(|next, last| {
        let overlaps = next.start <= last.end;
        if overlaps {
            last.end = last.end.max(next.end);
        }
        overlaps
    });
    periods
}

/// The time that the periods cover, where overlaps count once.
fn joined_length(periods: Vec<Range<Time>>) -> Span {
    joined(periods).iter().fold(Span::ZERO, |sum, period| sum + (period.end - period.start).max(Span::ZERO))
}

/// The time that the periods cover, without the `gaps` in polling.
pub fn watched_length(periods: Vec<Range<Time>>, gaps: &[Range<Time>]) -> Span {
    joined_length([&periods, gaps].concat()) - joined_length(gaps.to_vec())
}

/// For how long any of these troubles is known to have been there.
pub fn lasted<'a, E: 'a>(incidents: impl Iterator<Item = &'a Incident<E>>, gaps: &[Range<Time>], now: Time) -> Span {
    watched_length(incidents.flat_map(|incident| incident.spells(now)).collect(), gaps)
}
