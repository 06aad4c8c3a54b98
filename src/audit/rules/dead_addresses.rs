//! A source that lists sound stories at dead addresses.

use super::rechecks::has_passed;
use super::symptoms::SECOND_CHECK;
use crate::audit::state::AddressTrial;
use crate::core::{Span, Time};

/// Other addresses that lead to their stories, as shortlinks do, are tried no more often than this.
const TRUSTED_FOR: Span = Span::hours(6);

pub fn is_due(trial: Option<&AddressTrial>, now: Time) -> bool {
    trial.is_none_or(|trial| {
        let pause = |since: Time| Span::millis((now - since).as_millis() / 12).clamp(SECOND_CHECK, Span::hours(1));
        has_passed(trial.tried, trial.dead_since.map_or(TRUSTED_FOR, pause), now)
    })
}

impl AddressTrial {
    pub fn after(earlier: Option<&Self>, are_dead: bool, now: Time) -> Self {
        Self { tried: now, dead_since: are_dead.then(|| earlier.and_then(|it| it.dead_since).unwrap_or(now)) }
    }

    /// Since when they have been dead, once a second trial has borne that out.
    pub fn confirmed(&self) -> Option<Time> {
        self.dead_since.filter(|since| self.tried - *since >= SECOND_CHECK)
    }
}
