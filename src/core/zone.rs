//! How a reader tells the time.

use std::fmt;

use chrono::Datelike;
use chrono_tz::Tz;

use super::Time;

/// A time zone, and the year that it is there now. A date in that year is written without it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Zone {
    tz: Tz,
    year: i32,
}

impl Zone {
    pub fn at(tz: Tz, now: Time) -> Self {
        Self { tz, year: now.local(tz).year() }
    }

    /// For dates that are kept as midnight UTC.
    pub fn in_utc(self) -> Self {
        Self { tz: Tz::UTC, ..self }
    }

    pub fn name(self) -> &'static str {
        self.tz.name()
    }

    pub fn is_this_year(self, at: Time) -> bool {
        at.local(self).year() == self.year
    }
}

impl From<Zone> for Tz {
    fn from(zone: Zone) -> Self {
        zone.tz
    }
}

impl fmt::Display for Zone {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.name())
    }
}
