//! Hours of the newsroom's week, and silences measured in them.

use chrono::{Datelike, Timelike};
use chrono_tz::Tz;

use crate::core::{Span, Time};
use crate::freshness::state::{HourSlot, Silence};

/// The lenient limits: a day and a late start for a source that has shown this many fresh links, and a
/// week and a day for one that may be a weekly.
const BUSY: u32 = 12;
const BUSY_LIMIT: Span = Span::hours(26);
const WEEKLY_LIMIT: Span = Span::days(8);
/// The silence must also dwarf those seen so far. By chance, one in three million is 15 times the mean.
const TIMES_LONGEST: i64 = 3;
const TIMES_MEAN: i64 = 15;

#[derive(Clone, Copy)]
pub struct Hour {
    /// Monday is 0.
    pub day: usize,
    pub slot: HourSlot,
}

impl Hour {
    pub fn of(at: Time, zone: Tz) -> Self {
        let local = at.local(zone);
        let day = local.weekday().num_days_from_monday() as usize;
        Self { day, slot: HourSlot(local.hour() as u8 + if day < 5 { 0 } else { 24 }) }
    }

    pub fn is_workday(self) -> bool {
        self.day < 5
    }
}

impl HourSlot {
    /// Another hour of the same kind of day.
    pub fn shifted(self, hours: i8) -> Self {
        Self(self.0 / 24 * 24 + (self.0 as i8 + hours).rem_euclid(24) as u8)
    }

    pub fn at_weekend(self) -> Self {
        Self(self.0 % 24 + 24)
    }
}

impl Silence {
    pub fn lengthen(&mut self, by: Span, hour: Hour) {
        self.watched = self.watched + by;
        if hour.is_workday() {
            self.on_workdays = self.on_workdays + by;
        }
    }

    pub fn end(&mut self, at: Time, harmless: bool) {
        let learned = if harmless { self.on_workdays } else { Span::ZERO };
        *self = Self {
            last_broken: Some(at),
            times_broken: self.times_broken.saturating_add(1),
            longest: self.longest.max(learned),
            total: self.total + learned,
            ..Self::default()
        };
    }

    /// The lenient limit, if it has been passed. Weekends do not count against a busy source, and
    /// one that has shown little may be a weekly.
    pub fn past_lenient_limit(&self) -> Option<Span> {
        let mean = Span::millis(self.total.as_millis() / i64::from(self.times_broken.max(1)));
        let busy = self.times_broken >= BUSY;
        let (limit, silent) = if busy { (BUSY_LIMIT, self.on_workdays) } else { (WEEKLY_LIMIT, self.watched) };
        let unheard_of = (self.longest * TIMES_LONGEST).max(mean * TIMES_MEAN);
        (silent > limit && self.on_workdays > unheard_of).then_some(limit.max(unheard_of))
    }
}
