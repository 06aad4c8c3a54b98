//! Dates as sites write them. What cannot be read for certain is unknown.

use chrono::{DateTime, NaiveDate, NaiveDateTime, NaiveTime, TimeDelta, TimeZone};
use chrono_tz::{OffsetName, Tz};

use super::listing::{Precision, Stated};
use crate::core::Time;

/// 1980 to 2100. An unset date tends to come out as 1970 or the year 1.
const PLAUSIBLE: std::ops::Range<i64> = 315_532_800..4_102_444_800;

/// `zone` is for a time that is written without one.
pub fn parse(text: &str, zone: Tz) -> Option<Stated> {
    let text = text.trim();
    // RFC 2822 takes zone names for American ones or for UTC, so only its numeric offsets are trusted.
    let numeric = text.ends_with(|c: char| c.is_ascii_digit());
    let standard = DateTime::parse_from_rfc3339(text).ok();
    let standard = standard.or_else(|| numeric.then(|| DateTime::parse_from_rfc2822(text).ok())?);
    let stamp = match standard {
        Some(at) => moment(at.into(), true, at.time() == NaiveTime::MIN),
        None if text.len() > 100 => return None,
        None => unix(text).or_else(|| Parts::of(&spaced(text).to_lowercase())?.stamp(zone))?,
    };
    PLAUSIBLE.contains(&stamp.at.unix()).then_some(stamp)
}

fn moment(at: Time, zoned: bool, is_midnight: bool) -> Stated {
    Stated { at, zoned, precision: if is_midnight { Precision::Midnight } else { Precision::Moment } }
}

fn unix(text: &str) -> Option<Stated> {
    if !text.starts_with('1') || !matches!(text.len(), 10 | 13) {
        return None;
    }
    let count: i64 = text.parse().ok()?;
    Some(moment(Time::from_unix(if text.len() == 13 { count / 1000 } else { count }), true, false))
}

/// Puts the separators into `20260303090000`, `20260303T0900` and the like.
fn spaced(text: &str) -> String {
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    if !matches!(digits(text), 8 | 12 | 14) {
        return text.into();
    }
    let rest = text[8..].trim_start_matches(['T', ' ']);
    let clock = match digits(rest) {
        4 => format!("{}:{}", &rest[..2], &rest[2..]),
        6 => format!("{}:{}:{}", &rest[..2], &rest[2..4], &rest[4..]),
        _ => rest.into(),
    };
    format!("{}-{}-{} {clock}", &text[..4], &text[4..6], &text[6..8])
}

#[derive(Default)]
struct Parts<'a> {
    /// The numbers of the date, as written.
    numbers: Vec<&'a str>,
    month: Option<u32>,
    dotted: bool,
    clock: Option<TimeOfDay>,
    afternoon: Option<bool>,
    /// Minutes east of UTC.
    offset: Option<i64>,
    zone_name: Option<&'a str>,
}

/// As written: the hour may be 24, or on a twelve-hour clock.
#[derive(Clone, Copy)]
struct TimeOfDay {
    hour: u32,
    minute: u32,
    second: u32,
}

/// Splits off the leading characters that pass `test`.
fn take<'a>(rest: &mut &'a str, test: impl Fn(char) -> bool) -> &'a str {
    let (head, tail) = rest.split_at(rest.find(|c| !test(c)).unwrap_or(rest.len()));
    *rest = tail;
    head
}

fn digits<'a>(rest: &mut &'a str) -> &'a str {
    take(rest, |c| c.is_ascii_digit())
}

/// The number after one of `signs`, if that is what comes next.
fn number_after(rest: &mut &str, signs: &[char]) -> Option<u32> {
    let mut tail = rest.strip_prefix(signs)?.trim_start();
    let number = digits(&mut tail).parse().ok()?;
    *rest = tail;
    Some(number)
}

impl<'a> Parts<'a> {
    fn of(mut rest: &'a str) -> Option<Self> {
        let mut parts = Self::default();
        while let Some(next) = rest.chars().next() {
            if next.is_ascii_digit() {
                parts.number(&mut rest)?;
            } else if next.is_alphabetic() {
                parts.word(take(&mut rest, char::is_alphabetic), rest);
            } else {
                rest = &rest[next.len_utf8()..];
                let is_offset = matches!(next, '+' | '-' | '−') && rest.starts_with(|c: char| c.is_ascii_digit());
                let has_date = parts.numbers.len() + usize::from(parts.month.is_some()) >= 3;
                // `ctime` puts the year after the offset.
                let is_padded = rest.starts_with(['0', '1']) && digits(&mut { rest }).len() == 4;
                if is_offset && (next == '+' || (parts.clock.is_some() && (has_date || is_padded))) {
                    parts.offset = Some(offset(&mut rest)? * if next == '+' { 1 } else { -1 });
                }
            }
        }
        Some(parts)
    }

    fn number(&mut self, rest: &mut &'a str) -> Option<()> {
        let number = digits(rest);
        let is_clock = rest.starts_with([':', '시', '時', '时']) || (rest.starts_with('h') && self.numbers.len() >= 2);
        if is_clock && self.clock.is_none() {
            let minute = number_after(rest, &[':', '시', '時', '时', 'h']);
            let second = number_after(rest, &[':', '분', '分']);
            if second.is_some() && !rest.starts_with(". ") && !rest.starts_with(", ") {
                // The fraction of a second is of no use.
                *rest = rest
                    .strip_prefix(['.', ',', ':'])
                    .map_or(*rest, |tail| tail.trim_start_matches(|c: char| c.is_ascii_digit()));
            }
            self.clock = Some(TimeOfDay {
                hour: number.parse().ok()?,
                minute: minute.unwrap_or(0),
                second: second.unwrap_or(0),
            });
        } else if let Some(tail) = rest.strip_prefix(['월', '月']) {
            self.month = Some(number.parse().ok()?);
            *rest = tail;
        } else {
            self.dotted |= self.numbers.is_empty() && rest.starts_with('.');
            self.numbers.push(number);
        }
        Some(())
    }

    fn word(&mut self, word: &'a str, rest: &str) {
        let has = |names: [&str; 3]| names.iter().any(|name| word.ends_with(name));
        let dotted = |letter: &str| word == letter && rest.starts_with(".m");
        if word == "am" && self.clock.is_some() || dotted("a") || has(["오전", "午前", "上午"]) {
            self.afternoon = Some(false);
        } else if word == "pm" || dotted("p") || has(["오후", "午後", "下午"]) {
            self.afternoon = Some(true);
        } else if let Some(month) = month_named(word) {
            // The last one counts, since "mar" is also Tuesday.
            self.month = Some(month);
        } else if self.clock.is_some() && word.is_ascii() && !matches!(word, "m" | "h" | "hs" | "hrs" | "uhr" | "uur") {
            self.zone_name = self.zone_name.or(Some(word));
        }
    }

    fn date(&self) -> Option<NaiveDate> {
        let value = |text: &str| text.parse::<u32>().ok();
        let (year, month, day) = match (self.month, &self.numbers[..]) {
            (Some(month), &[year, day]) if year.len() == 4 => (year, month, value(day)?),
            (Some(month), &[day, year]) => (year, month, value(day)?),
            (None, &[year, month, day]) if year.len() == 4 => (year, value(month)?, value(day)?),
            // The sitemap protocol allows a month.
            (None, &[year, month]) if year.len() == 4 && month.len() == 2 && self.clock.is_none() => {
                (year, value(month)?, 1)
            }
            (None, &[first, second, year]) if year.len() == 4 => match (value(first)?, value(second)?) {
                (day, month) if self.dotted || day > 12 || day == month => (year, month, day),
                (month, day @ 13..) => (year, month, day),
                // 03/04/2026 is March in one country and April in the next.
                _ => return None,
            },
            _ => return None,
        };
        let year = match (year.len(), year.parse().ok()?) {
            (2, year @ 70..) => 1900 + year,
            (2, year) => 2000 + year,
            (4, year) => year,
            _ => return None,
        };
        NaiveDate::from_ymd_opt(year, month, day)
    }

    fn stamp(&self, zone: Tz) -> Option<Stated> {
        let midnight = self.date()?.and_time(NaiveTime::MIN);
        let day =
            || in_zone(midnight, zone).map(|at| Stated { at: at.into(), zoned: false, precision: Precision::Day });
        let Some(TimeOfDay { hour, minute, second }) = self.clock else { return day() };
        let hour = match self.afternoon {
            Some(true) if hour < 12 => hour + 12,
            Some(false) if hour == 12 => 0,
            _ => hour,
        };
        if minute > 59 || second > 60 || hour > 24 || (hour == 24 && minute + second > 0) {
            return None;
        }
        let local = midnight + TimeDelta::seconds((hour * 3600 + minute * 60 + second).into());
        let at_site = in_zone(local, zone);
        let is_sites = |name: &str| {
            at_site.as_ref().and_then(|at| at.offset().abbreviation()).is_some_and(|own| own.eq_ignore_ascii_case(name))
        };
        let offset = match (self.offset, self.zone_name) {
            (Some(offset), _) => offset,
            (None, Some(name)) if !is_sites(name) => match zone_offset(name) {
                Some(offset) => offset,
                // Zones have local names in every language, and a site writes its own. But this is a guess.
                None if is_zone_like(name) => return at_site.map(|at| moment(at.into(), false, local == midnight)),
                None => return day(),
            },
            (None, name) => return at_site.map(|at| moment(at.into(), name.is_some(), local == midnight)),
        };
        Some(moment((local - TimeDelta::minutes(offset)).and_utc().into(), true, local == midnight))
    }
}

/// A time that the clocks skipped is read as the hour after it.
fn in_zone(local: NaiveDateTime, zone: Tz) -> Option<DateTime<Tz>> {
    let at = |local| zone.from_local_datetime(&local).earliest();
    at(local).or_else(|| at(local + TimeDelta::hours(1)))
}

/// `9`, `09:00` or `0900`, in minutes.
fn offset(rest: &mut &str) -> Option<i64> {
    let written = digits(rest);
    let number: u32 = written.parse().ok()?;
    let (hours, minutes) = if written.len() > 2 {
        (number / 100, number % 100)
    } else {
        (number, number_after(rest, &[':']).unwrap_or(0))
    };
    (hours <= 14 && minutes < 60).then(|| (hours * 60 + minutes).into())
}

/// Whether an unknown word has the form of a zone's abbreviation, and is none that stands for several zones.
fn is_zone_like(name: &str) -> bool {
    (3..=5).contains(&name.len()) && name.ends_with('t') && !matches!(name, "ist" | "bst" | "ast" | "gst" | "amt")
}

/// Names with several meanings (IST, BST) count only when they are the site's own.
fn zone_offset(name: &str) -> Option<i64> {
    let hours = match name {
        "z" | "ut" | "utc" | "gmt" | "wet" | "wez" => 0,
        "cet" | "met" | "mez" | "west" | "wesz" | "wat" => 1,
        "cest" | "mest" | "mesz" | "oez" | "eet" | "sast" => 2,
        "eest" | "oesz" | "msk" | "eat" => 3,
        "wib" | "ict" => 7,
        "hkt" | "sgt" | "pht" | "awst" | "wita" => 8,
        "kst" | "jst" => 9,
        "aest" => 10,
        "aedt" => 11,
        "nzst" => 12,
        "nzdt" => 13,
        "brt" => -3,
        "edt" => -4,
        "est" | "cdt" => -5,
        "cst" | "mdt" => -6,
        "mst" | "pdt" => -7,
        "pst" | "akdt" => -8,
        "akst" => -9,
        "hst" => -10,
        _ => return None,
    };
    Some(hours * 60)
}

/// How the months' names begin in the larger European languages, Indonesian and Turkish.
const MONTHS: [&[&str]; 12] = [
    &["jan", "jän", "ene", "gen", "янв", "oca"],
    &["feb", "fev", "fév", "фев", "şub"],
    &["mar", "mär", "mrz", "mrt", "maa", "мар"],
    &["apr", "abr", "avr", "апр", "nis"],
    &["may", "mai", "mag", "mei", "maj", "мая", "май"],
    &["jun", "juin", "giu", "июн", "haz"],
    &["jul", "juil", "lug", "июл", "tem"],
    &["aug", "ago", "aoû", "aou", "agu", "авг", "ağu"],
    &["sep", "set", "сен", "eyl"],
    &["oct", "okt", "out", "ott", "окт", "eki"],
    &["nov", "ноя", "kas"],
    &["dec", "déc", "dez", "dic", "des", "дек", "ara"],
];

fn month_named(word: &str) -> Option<u32> {
    (1..).zip(MONTHS).find(|(_, names)| names.iter().any(|name| word.starts_with(name))).map(|(month, _)| month)
}
