//! A five-field crontab line, on top of the cron crate.
//!
//! That crate wants seconds first, counts Sunday as 1, requires both the day and the weekday to
//! match, and drops a time that a clock change skips. A crontab does none of these.

#[cfg(test)]
mod tests;

use std::str::FromStr;

use chrono::{NaiveDateTime, TimeDelta, TimeZone};
use chrono_tz::Tz;

use crate::core::Time;

const WEEKDAYS: [&str; 7] = ["sunday", "monday", "tuesday", "wednesday", "thursday", "friday", "saturday"];

#[derive(Clone, Debug)]
pub struct Schedule {
    /// Due when any of them is.
    rules: Vec<cron::Schedule>,
}

impl Schedule {
    /// The first time after `time` at which it is due. A local time that occurs twice is due the first
    /// time, and one that is skipped is due as soon as the clocks have changed.
    pub fn next_after(&self, time: Time, zone: Tz) -> Option<Time> {
        let wall = time.local(zone).naive_local().and_utc();
        let next = |rule: &cron::Schedule| {
            rule.after(&wall).filter_map(|due| first_instant(due.naive_utc(), zone)).find(|due| *due > time)
        };
        self.rules.iter().filter_map(next).min()
    }
}

fn first_instant(wall: NaiveDateTime, zone: Tz) -> Option<Time> {
    let mut later = (0..=24 * 60).map(|minutes| wall + TimeDelta::minutes(minutes));
    later.find_map(|wall| zone.from_local_datetime(&wall).earliest()).map(Time::from)
}

impl FromStr for Schedule {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let bad = |cause: &str| {
            format!("{text:?} {cause}; write minute, hour, day, month and weekday, like \"0 9 * * MON\", or off")
        };
        let line = match text {
            "@daily" => "0 0 * * *",
            "@weekly" => "0 0 * * SUN",
            "@monthly" => "0 0 1 * *",
            line => line,
        };
        let [minute, hour, day, month, weekday] = line.split_whitespace().collect::<Vec<_>>()[..] else {
            return Err(bad("does not have five fields"));
        };
        let weekdays = weekdays(weekday).ok_or_else(|| bad("has a weekday that is not 0-7 or SUN-SAT"))?;
        let rule = |day: &str, weekdays: &str| {
            let rule = format!("0 {minute} {hour} {day} {month} {weekdays}").parse();
            rule.map_err(|_| bad("has a field that is out of range or cannot be read"))
        };
        let rules = match day.starts_with('*') || weekday.starts_with('*') {
            true => vec![rule(day, &weekdays)?],
            false => vec![rule(day, "*")?, rule("*", &weekdays)?],
        };
        let schedule = Self { rules };
        schedule.next_after(Time::default(), Tz::UTC).map(|_| schedule).ok_or_else(|| bad("never comes"))
    }
}

/// A crontab's weekday field as a list of the crate's numbers.
fn weekdays(field: &str) -> Option<String> {
    let number = |word: &str| {
        let named = || WEEKDAYS.iter().position(|day| word.len() >= 3 && day.starts_with(&word.to_lowercase()));
        word.parse().ok().filter(|number| *number <= 7).or_else(named)
    };
    let mut days = Vec::new();
    for part in field.split(',') {
        let (range, step) = part.split_once('/').unwrap_or((part, "1"));
        let (first, last) = match range.split_once('-') {
            Some((first, last)) => (number(first)?, number(last)?),
            None if range == "*" => (0, 6),
            None if range == part => (number(range)?, number(range)?),
            None => (number(range)?, 7),
        };
        let last = if last < first { last + 7 } else { last };
        let step = step.parse().ok().filter(|step| *step > 0)?;
        days.extend((first..=last).step_by(step).map(|day| (day % 7 + 1).to_string()));
    }
    Some(days.join(","))
}
