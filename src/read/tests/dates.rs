use chrono_tz::{America, Asia, Europe};

use super::*;
use crate::read::date::parse;
use crate::read::listing::Stated;

#[test]
fn one_moment_in_many_spellings_and_without_a_zone_in_the_sites() {
    for text in [
        "2026-03-03T21:05:00+09:00",
        "2026-03-03T12:05:00.123Z",
        "2026-03-03T21:05+09:00",
        "2026-03-03T21:05:00.000+0900",
        "2026-03-03 21:05:00",
        "2026-03-03KST21:05:00",
        "2026.03.03 21:05",
        "2026. 3. 3. 오후 9:05",
        "2026/3/3 21:05:00",
        "20260303210500",
        "202603032105",
        "20260303T120500Z",
        "Tue, 03 Mar 2026 21:05:00 KST",
        "Mon, 3 March 2026 21:05:00+0900",
        "Tue, 03 Mar 26 07:05:00 EST",
        "Tue, 03 Mar 2026 21:05:00 GMT+9",
        "Tue, 03 Mar 2026 21:05:00",
        "Tue Mar 03 21:05:00 KST 2026",
        "Tue Mar 03 07:05:00 -0500 2026",
        "Tue Mar 03 2026 21:05:00 GMT+0900 (Korean Standard Time)",
        "March 3rd, 2026 at 9:05 p.m.",
        "Tuesday, March 3, 2026 - 21:05",
        "화, 03 3월 2026 21:05:00 +0900",
        "2026년 3월 3일 오후 9:05",
        "2026년 03월 03일 (화)요일 21시 05분",
        "2026年3月3日 21時05分",
        "Ter, 03 Mar 2026 09:05:00 -0300",
        "Di, 03 Mär 2026 13:05:00 MEZ",
        "03.03.2026 21:05 Uhr",
        "1772539500",
    ] {
        assert_eq!(parse(text, Asia::Seoul).and_then(Stated::moment), at("2026-03-03T12:05:00Z"), "{text}");
    }
}

#[test]
fn a_date_without_a_certain_time_is_only_a_day() {
    for text in ["2026-03-03", "20260303", "3 Mar 2026", "2026년 3월 3일", "2026-03-03+09:00", "3 Mar 2026 10:00 XYZ"]
    {
        assert_eq!(parse(text, Asia::Seoul).and_then(Stated::day), at("2026-03-03T00:00:00+09:00"), "{text}");
    }
}

#[test]
fn what_is_ambiguous_or_unset_is_unknown() {
    for text in [
        "",
        "yesterday",
        "3시간 전",
        "03/04/2026 10:00",
        "0000-00-00 00:00:00",
        "1970-01-01T00:00:00Z",
        "2026-02-30",
        "2026-03-03 25:00",
    ] {
        assert_eq!(parse(text, Asia::Seoul), None, "{text}");
    }
}

#[test]
fn the_site_settles_a_zone_name_and_a_change_of_clocks() {
    let read = |text, zone| parse(text, zone).and_then(Stated::moment);
    assert_eq!(read("3 Mar 2026 08:00 CST", Asia::Shanghai), at("2026-03-03T00:00:00Z"));
    assert_eq!(read("3 Mar 2026 08:00 CST", Asia::Seoul), at("2026-03-03T14:00:00Z"));
    assert_eq!(read("3 Mar 2026 05:30 IST", Asia::Kolkata), at("2026-03-03T00:00:00Z"));
    assert_eq!(read("2026-03-08 02:30", America::New_York), at("2026-03-08T07:30:00Z"));
    assert_eq!(read("mar, 22 sep 2026 12:30 am", Europe::Madrid), at("2026-09-21T22:30:00Z"));
}

#[test]
fn a_local_name_for_a_zone_keeps_the_time_of_day() {
    let read = |text, zone| parse(text, zone).map(|stated| (Some(stated.at), stated.zoned));
    assert_eq!(read("12 May 2026 09:20 MEST", Asia::Seoul), Some((at("2026-05-12T07:20:00Z"), true)));
    assert_eq!(read("12 May 2026 09:20 NPT", Asia::Kathmandu), Some((at("2026-05-12T03:35:00Z"), false)));
}
