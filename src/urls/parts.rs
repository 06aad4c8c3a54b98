//! The one parser of a URL's parts: its segments and parameters, and the numbers, dates and slugs in them.

use std::borrow::Cow;

use chrono::NaiveDate;
use url::Url;

use super::decoded;
use super::parameters::identifying;

pub struct UrlParts<'a> {
    /// Decoded, and none empty.
    pub segments: Vec<Cow<'a, str>>,
    /// Those that may tell one page from another, as names and values.
    pub parameters: Vec<(&'a str, &'a str)>,
}

impl<'a> UrlParts<'a> {
    pub fn of(url: &'a Url) -> Self {
        Self {
            segments: url.path().split('/').filter(|segment| !segment.is_empty()).map(decoded).collect(),
            parameters: identifying(url.path(), url.query().unwrap_or_default()).collect(),
        }
    }
}

pub fn digit_runs(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(|c: char| !c.is_ascii_digit()).filter(|run| !run.is_empty())
}

/// Five digits or more in a row, which are no date.
pub fn has_long_number(text: &str) -> bool {
    digit_runs(text).any(|run| run.len() >= 5 && !is_date(run))
}

/// The last hash or base-36 id in it. Those switch between letters and digits, as words do not.
pub fn hash_in(text: &str) -> Option<&str> {
    text.rsplit(|c: char| !c.is_ascii_alphanumeric()).find(|word| {
        let switches = word.as_bytes().windows(2).filter(|pair| pair[0].is_ascii_digit() != pair[1].is_ascii_digit());
        word.len() >= 8 && switches.count() >= 3
    })
}

/// Whether the path alone is plainly one story's.
pub(super) fn names_a_story(path: &str) -> bool {
    let mut segments = path.rsplit('/').filter(|segment| !matches!(*segment, "" | "amp" | "index.html" | "index.htm"));
    let last = decoded(segments.next().unwrap_or_default());
    let name = stem(&last);
    let is_script = matches!(&last[name.len()..], ".php" | ".asp" | ".aspx" | ".jsp" | ".do");
    let is_dated = || path_day(path).is_some() && slug_words(name) >= 2;
    has_long_number(name) || (!is_script && (slug_words(name) >= 3 || is_dated()))
}

/// A path segment without the extension of a web page.
pub fn stem(segment: &str) -> &str {
    match segment.rsplit_once('.') {
        Some((name, end)) if (2..=5).contains(&end.len()) && end.bytes().all(|byte| byte.is_ascii_alphabetic()) => name,
        _ => segment,
    }
}

/// How many words a decoded segment has, numbers apart.
pub fn slug_words(segment: &str) -> usize {
    stem(segment).split(['-', '_', '+', ' ', ',']).filter(|word| word.chars().any(char::is_alphabetic)).count()
}

pub fn all_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether digits spell a day (`20260303`) or a month (`202603`).
pub fn is_date(digits: &str) -> bool {
    all_digits(digits)
        && match digits.len() {
            6 => day(&digits[..4], &digits[4..], "1").is_some(),
            8 => day(&digits[..4], &digits[4..6], &digits[6..]).is_some(),
            _ => false,
        }
}

/// The day that the URL's path spells out, as in `/2026/03/03/` or `/20260303/`.
pub fn day_in_path(url: &Url) -> Option<NaiveDate> {
    path_day(url.path())
}

pub fn path_day(path: &str) -> Option<NaiveDate> {
    let starts = path.match_indices('/').map(|(at, _)| &path[at + 1..]);
    starts.filter(|rest| rest.starts_with("20") || rest.starts_with("19")).find_map(|rest| {
        let mut parts = rest.split(['/', '-', '_', '.']);
        let first = parts.next().filter(|first| all_digits(first))?;
        match first.len() {
            // Alone at the end, eight digits may be a serial number.
            8 if !stem(rest.trim_end_matches('/')).eq(first) => day(&first[..4], &first[4..6], &first[6..]),
            8 if rest.ends_with('/') => day(&first[..4], &first[4..6], &first[6..]),
            6 => day(&first[..4], &first[4..], parts.next()?),
            4 => match parts.next()? {
                both if both.len() == 4 && all_digits(both) && parts.next().is_some_and(|more| !more.is_empty()) => {
                    if rest.as_bytes().get(9) == Some(&b'/') {
                        day(first, &both[..2], &both[2..])
                    } else {
                        None
                    }
                }
                month => {
                    // In `/2026/03/10-best-films` the last number belongs to the slug.
                    let date = parts.next()?;
                    let after = rest.as_bytes().get(first.len() + month.len() + date.len() + 2);
                    let in_slug = rest.as_bytes()[4] == b'/' && after.is_some_and(|byte| *byte != b'/');
                    if in_slug { None } else { day(first, month, date) }
                }
            },
            _ => None,
        }
    })
}

fn day(year: &str, month: &str, day: &str) -> Option<NaiveDate> {
    const MONTHS: [&str; 12] = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
    let small = |text: &str| if text.len() <= 2 && all_digits(text) { text.parse().ok() } else { None };
    let named = || (1..).zip(MONTHS).find(|(_, name)| month.eq_ignore_ascii_case(name)).map(|(number, _)| number);
    let year = year.parse().ok().filter(|year| (1990..2100).contains(year))?;
    NaiveDate::from_ymd_opt(year, small(month).or_else(named)?, small(day)?)
}
