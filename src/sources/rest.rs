//! How long a server that has answered with `Retry-After` is left alone.

use crate::core::{Span, Time};

/// A server that asks for a longer rest than this many intervals would be left unwatched.
const LONGEST_REST: i64 = 4;

/// When a rest that was asked for `at` this time ends.
pub fn rest_end(asked: Span, interval: Span, at: Time) -> Time {
    at + asked.min(interval * LONGEST_REST)
}

/// Whether `now` lies in a rest. Polls are never exactly an interval apart, so it may end a moment early.
pub fn is_within(from: Time, until: Time, now: Time) -> bool {
    from <= now && now.unix() + 1 < until.unix()
}
