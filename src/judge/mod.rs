//! Summaries and `now` to verdicts. No I/O and no clock.

pub mod access;
pub mod boxes;
mod calendar;
pub mod children;
pub mod crawls;
mod errors;
mod freshness;
pub mod identity;
pub mod indexing;
pub mod marks;
pub mod markup;
mod origin;
mod peers;
mod quiet;
mod rhythm;
mod round;
#[cfg(test)]
mod simulation;
pub mod sources;
mod tallies;
#[cfg(test)]
mod timelines;
mod warnings;
mod witnesses;

use std::collections::VecDeque;

pub use round::{Doubt, Judgement, Polled, Round, Timing, Watched, judge};

/// Appends to a list that keeps only its last `length` items.
fn remember<T>(list: &mut VecDeque<T>, item: T, length: usize) {
    list.push_back(item);
    list.drain(..list.len().saturating_sub(length));
}
