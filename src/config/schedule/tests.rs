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
    for line in ["0 0 9 * * MON", "0 9 * *", "0 25 * * *", "0 9 * * 8", "0 9 30 2 *", "0 9 * * */0", "*/0 9 * * *"] {
        assert!(line.parse::<Schedule>().is_err(), "{line}");
    }
}
