//! Moments and lengths of time.

#[cfg(test)]
mod tests;

use std::fmt;
use std::ops::{Add, Mul, Sub};
use std::str::FromStr;

use chrono::{DateTime, SecondsFormat, TimeZone, Utc};
use chrono_tz::Tz;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A moment, to the second. RFC 3339 in JSON, Unix seconds in storage.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Time(i64);

/// A length of time, to the millisecond. Seconds in JSON.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span(i64);

impl Time {
    /// Clamped to the years 1 to 9999, which RFC 3339 can write in any zone.
    pub fn from_unix(seconds: i64) -> Self {
        Self(seconds.clamp(-62_135_510_400, 253_402_214_399))
    }

    pub fn unix(self) -> i64 {
        self.0
    }

    pub fn utc(self) -> DateTime<Utc> {
        DateTime::from_timestamp(self.0, 0).unwrap_or_default()
    }

    pub fn local(self, zone: impl Into<Tz>) -> DateTime<Tz> {
        let zone = zone.into();
        self.utc().with_timezone(&zone)
    }

    /// The start of this moment's hour, in UTC.
    pub fn hour(self) -> Self {
        Self(self.0 - self.0.rem_euclid(3600))
    }
}

impl<Z: TimeZone> From<DateTime<Z>> for Time {
    fn from(at: DateTime<Z>) -> Self {
        Self::from_unix(at.timestamp())
    }
}

impl FromStr for Time {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        DateTime::parse_from_rfc3339(text.trim())
            .map(Self::from)
            .map_err(|_| "write a time with its zone, like 2026-03-03T10:00:00+09:00".into())
    }
}

impl fmt::Display for Time {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.utc().to_rfc3339_opts(SecondsFormat::Secs, true))
    }
}

impl fmt::Debug for Time {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

impl Serialize for Time {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        if to.is_human_readable() { to.collect_str(self) } else { to.serialize_i64(self.0) }
    }
}

impl<'de> Deserialize<'de> for Time {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        if from.is_human_readable() {
            String::deserialize(from)?.parse().map_err(serde::de::Error::custom)
        } else {
            i64::deserialize(from).map(Self::from_unix)
        }
    }
}

impl Span {
    pub const ZERO: Self = Self(0);

    pub const fn millis(count: i64) -> Self {
        Self(count)
    }

    pub const fn seconds(count: i64) -> Self {
        Self(count.saturating_mul(1000))
    }

    pub const fn minutes(count: i64) -> Self {
        Self(count.saturating_mul(60_000))
    }

    pub const fn hours(count: i64) -> Self {
        Self(count.saturating_mul(3_600_000))
    }

    pub const fn days(count: i64) -> Self {
        Self(count.saturating_mul(86_400_000))
    }

    pub const fn as_millis(self) -> i64 {
        self.0
    }

    pub const fn as_seconds(self) -> i64 {
        self.0 / 1000
    }

    /// This span as a multiple of `unit`.
    pub fn ratio(self, unit: Self) -> f64 {
        self.0 as f64 / unit.0 as f64
    }

    /// Negative spans become zero.
    pub fn std(self) -> std::time::Duration {
        std::time::Duration::from_millis(self.0.max(0).unsigned_abs())
    }
}

impl From<std::time::Duration> for Span {
    fn from(length: std::time::Duration) -> Self {
        Self(i64::try_from(length.as_millis()).unwrap_or(i64::MAX))
    }
}

/// Reads `400ms`, `5 min`, `1h 30m`, `1.5 hours` or `10분`.
impl FromStr for Span {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let bad = || format!("{text:?} is not a length of time; write a number and a unit, like 30s, 5m, 2h or 3d");
        let in_number = |c: char| c.is_ascii_digit() || c == '.';
        let mut rest = text.trim();
        let mut millis = 0.0;
        loop {
            let (number, tail) = rest.split_at(rest.find(|c| !in_number(c)).ok_or_else(bad)?);
            let (unit, tail) = tail.split_at(tail.find(in_number).unwrap_or(tail.len()));
            let unit = match unit.trim().to_lowercase().as_str() {
                "ms" | "msec" | "millisecond" | "milliseconds" => Self::millis(1),
                "s" | "sec" | "secs" | "second" | "seconds" | "초" => Self::seconds(1),
                "m" | "min" | "mins" | "minute" | "minutes" | "분" => Self::minutes(1),
                "h" | "hr" | "hrs" | "hour" | "hours" | "시간" => Self::hours(1),
                "d" | "day" | "days" | "일" => Self::days(1),
                "w" | "week" | "weeks" | "주" => Self::days(7),
                "y" | "year" | "years" | "년" => Self::days(365),
                _ => return Err(bad()),
            };
            millis += number.parse::<f64>().map_err(|_| bad())? * unit.0 as f64;
            if millis > Self::days(36_500).0 as f64 {
                return Err(format!("{text:?} is over 100 years; write a shorter time"));
            }
            if tail.is_empty() {
                return Ok(Self(millis.round() as i64));
            }
            rest = tail;
        }
    }
}

/// As a config writes it, in the largest unit that fits exactly.
impl fmt::Display for Span {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let units = [(86_400_000, "d"), (3_600_000, "h"), (60_000, "m"), (1000, "s")];
        let (size, unit) = units.into_iter().find(|(size, _)| self.0 != 0 && self.0 % size == 0).unwrap_or((1, "ms"));
        write!(out, "{}{unit}", self.0 / size)
    }
}

impl Serialize for Span {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        if self.0 % 1000 == 0 { to.serialize_i64(self.as_seconds()) } else { to.serialize_f64(self.0 as f64 / 1000.0) }
    }
}

impl<'de> Deserialize<'de> for Span {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        f64::deserialize(from).map(|seconds| Self((seconds * 1000.0).round() as i64))
    }
}

impl Add<Span> for Time {
    type Output = Time;
    fn add(self, span: Span) -> Time {
        Time::from_unix(self.0 + span.as_seconds())
    }
}

impl Sub<Span> for Time {
    type Output = Time;
    fn sub(self, span: Span) -> Time {
        Time::from_unix(self.0 - span.as_seconds())
    }
}

impl Sub for Time {
    type Output = Span;
    fn sub(self, earlier: Time) -> Span {
        Span::seconds(self.0 - earlier.0)
    }
}

impl Add for Span {
    type Output = Span;
    fn add(self, other: Span) -> Span {
        Span(self.0.saturating_add(other.0))
    }
}

impl Sub for Span {
    type Output = Span;
    fn sub(self, other: Span) -> Span {
        Span(self.0.saturating_sub(other.0))
    }
}

impl Mul<i64> for Span {
    type Output = Span;
    fn mul(self, times: i64) -> Span {
        Span(self.0.saturating_mul(times))
    }
}
