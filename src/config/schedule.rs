//! A five-field crontab line, on top of the cron crate.
//!
//! That crate wants seconds first, counts Sunday as 1, requires both the day and the weekday to
//! match, and drops a time that a clock change skips. A crontab does none of these.

use std::str::FromStr;

use chrono::{NaiveDateTime, TimeDelta, TimeZone};
use chrono_tz::Tz;

use crate::model::Time;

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

#[cfg(test)]
mod tests {
    use super::*;

    fn next(line: &str, zone: Tz, after: &str, count: usize) -> Vec<String> {
        let schedule: Schedule = line.parse().unwrap();
        let times = std::iter::successors(after.parse().ok(), |time| schedule.next_after(*time, zone));
        times.skip(1).take(count).map(|time| time.local(zone).format("%a %d %H:%M%z").to_string()).collect()
    }

    #[test]
    fn weekdays_are_numbered_as_in_a_crontab() {
        let days = |field: &str| -> Vec<String> {
            let times = next(&format!("0 9 * * {field}"), Tz::Asia__Seoul, "2026-03-06T00:00:00+09:00", 3);
            times.iter().map(|time| time[..3].to_string()).collect()
        };
        assert_eq!(days("1-5"), ["Fri", "Mon", "Tue"]);
        assert_eq!(days("MON"), ["Mon"; 3]);
        assert_eq!(days("0"), ["Sun"; 3]);
        assert_eq!(days("6-7"), ["Sat", "Sun", "Sat"]);
        assert_eq!(days("sat-mon"), ["Sat", "Sun", "Mon"]);
        assert_eq!(days("*/2"), ["Sat", "Sun", "Tue"]);
    }

    #[test]
    fn either_the_day_or_the_weekday_will_do() {
        let times = next("0 9 4 * MON", Tz::UTC, "2026-03-01T00:00:00Z", 3);
        assert_eq!(times, ["Mon 02 09:00+0000", "Wed 04 09:00+0000", "Mon 09 09:00+0000"]);
    }

    #[test]
    fn a_clock_change_neither_skips_nor_doubles() {
        let spring = next("30 2 * * *", Tz::America__New_York, "2026-03-07T12:00:00Z", 2);
        assert_eq!(spring, ["Sun 08 03:00-0400", "Mon 09 02:30-0400"]);
        let autumn = next("30 1 * * *", Tz::America__New_York, "2026-10-31T12:00:00Z", 2);
        assert_eq!(autumn, ["Sun 01 01:30-0400", "Mon 02 01:30-0500"]);
        assert_eq!(next("30 1 * * *", Tz::America__New_York, "2026-11-01T01:10:00-05:00", 1), ["Mon 02 01:30-0500"]);
    }

    #[test]
    fn a_line_that_cannot_work_is_refused() {
        for line in ["0 0 9 * * MON", "0 9 * *", "0 25 * * *", "0 9 * * 8", "0 9 30 2 *", "0 9 * * */0", "*/0 9 * * *"]
        {
            assert!(line.parse::<Schedule>().is_err(), "{line}");
        }
    }
}
