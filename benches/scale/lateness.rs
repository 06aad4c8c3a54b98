//! How late polls came, as the server saw them.

use std::time::Instant;

use crate::server::Polls;

/// Seconds.
pub struct Lateness {
    /// Of each poll after a source's first, least first.
    pub polls: Vec<f64>,
    /// From the daemon's start until the last source had its first poll.
    pub first_round: f64,
    /// The longest that a source went without a poll after its first.
    pub longest_wait: f64,
}

impl Lateness {
    /// The daemon hurries first polls and spreads the later ones over the interval. So a source's schedule
    /// begins with its second poll, and is laid as late as it can be with no poll early. A skipped poll makes
    /// every later one an interval late, and one still owed at the `end` is late by what it has waited.
    pub fn of(polls: &Polls, interval: f64, start: Instant, end: Instant) -> Self {
        let end = (end - start).as_secs_f64();
        let mut lateness = Self { polls: Vec::new(), first_round: 0.0, longest_wait: 0.0 };
        for times in polls.values() {
            let mut times: Vec<f64> = times.iter().map(|at| (*at - start).as_secs_f64()).collect();
            // A second request within a round confirms the first, and is no poll.
            times.dedup_by(|later, earlier| *later - *earlier < interval / 4.0);
            lateness.first_round = lateness.first_round.max(times[0]);
            let waits = times.iter().zip(times[1..].iter().chain([&end])).map(|(from, to)| to - from);
            lateness.longest_wait = waits.fold(lateness.longest_wait, f64::max);

            let steady = &times[1..];
            let offsets = steady.iter().enumerate().map(|(round, at)| at - round as f64 * interval);
            let Some(origin) = offsets.min_by(f64::total_cmp) else { continue };
            let due = (0..).map(|round| origin + f64::from(round) * interval).take_while(|due| *due < end);
            let came = steady.iter().chain(std::iter::repeat(&end));
            lateness.polls.extend(due.zip(came).map(|(due, came)| (came - due).max(0.0)));
        }
        lateness.polls.sort_by(f64::total_cmp);
        lateness
    }

    pub fn percentile(&self, percent: usize) -> f64 {
        let rank = (self.polls.len() * percent).div_ceil(100);
        self.polls.get(rank.saturating_sub(1)).copied().unwrap_or(f64::NAN)
    }
}
