//! Summaries and `now` to verdicts. No I/O and no clock.

pub mod access;
mod baseline;
mod calendar;
pub mod children;
mod errors;
mod freshness;
mod hidden;
pub mod marks;
pub mod markup;
mod origin;
mod peers;
mod quiet;
mod rhythm;
mod round;
mod shares;
mod silence;
mod site;
pub mod sources;
#[cfg(test)]
mod tests;
mod unclaimed;
mod view;
mod warnings;
mod witnesses;

use std::collections::VecDeque;

pub use self::baseline::{OwnList, baseline};
pub use self::round::{Doubt, HEADLINES, Judgement, Polled, Profile, Round, Timing, Unmet, Watched};
pub use self::site::judge;

/// Appends to a list that keeps only its last `length` items.
fn remember<T>(list: &mut VecDeque<T>, item: T, length: usize) {
    list.push_back(item);
    list.drain(..list.len().saturating_sub(length));
}
