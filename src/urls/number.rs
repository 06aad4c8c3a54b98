//! The number that a story keeps when its slug is edited.

use url::Url;

use super::parameters::is_id_name;
use super::parts::{UrlParts, all_digits, digit_runs, is_date, names_a_story, slug_words, stem};

/// The story's number, if the URL plainly carries one (never a date). It survives a slug edit.
/// A number that stands under another, as in `/article/005/0001474024`, comes with it.
pub fn story_number(url: &Url) -> Option<String> {
    let UrlParts { segments, parameters } = UrlParts::of(url);
    match parameters[..] {
        [] => {}
        [(name, value)] if is_id_name(name) && all_digits(value) && !is_date(value) => return Some(value.into()),
        [parameter] => {
            let (word, number) = bare_number(url, parameter)?;
            return (is_id_name(word) && !is_date(number)).then(|| number.into());
        }
        _ => return None,
    }
    let (at, number) =
        segments.iter().enumerate().rev().take(2).find_map(|(at, segment)| Some((at, number_in(segment)?)))?;
    // A number above another one, or above a plain word, is a section's or a series'.
    if segments.get(at + 1).is_some_and(|last| slug_words(last) < 3 && last != "amp" && stem(last) != "index") {
        return None;
    }
    let above = at.checked_sub(1).map(|at| &segments[at]).filter(|above| all_digits(above) && above.len() > 2);
    Some(above.map_or_else(|| number.into(), |above| format!("{above}/{number}")))
}

/// The word and the number of a parameter without a value, as in `?article60` or `?article60/budget`.
/// Beside a path that names a story, it only defeats a cache.
pub fn bare_number<'a>(url: &Url, (name, value): (&'a str, &str)) -> Option<(&'a str, &'a str)> {
    if !value.is_empty() || names_a_story(url.path()) {
        return None;
    }
    let (word, rest) = name.split_at(name.find(|c: char| c.is_ascii_digit())?);
    let number = digit_runs(rest).next()?;
    // Digits in an escape or amid letters count nothing.
    let is_apart = !word.contains('%') && !rest[number.len()..].starts_with(|c: char| c.is_ascii_alphabetic());
    is_apart.then_some((word.trim_end_matches(['-', '_', '/']), number))
}

/// Five digits or more, alone or at one end of a slug.
fn number_in(segment: &str) -> Option<&str> {
    let name = stem(segment);
    let is_number = |word: &&str| word.len() >= 5 && all_digits(word) && !is_date(word);
    // "…-rises-to-100000" is a headline's own figure.
    let is_round = |word: &&str| word.len() < name.len() && word.ends_with("000");
    let ends = [name.rsplit(['-', '_', '.', ',']).next(), name.split(['-', '_', '.', ',']).next()];
    ends.into_iter().flatten().find(|word| is_number(word) && !is_round(word))
}
