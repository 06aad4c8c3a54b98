//! Summaries and `now` to verdicts. No I/O and no clock.

pub mod access;
pub mod crawls;
