//! Names and numbers, as every report words them.

#[cfg(test)]
mod tests;

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::blocks::Tone;
use super::state::Condition;
use super::words::{moment, span, t};
use crate::core::plain::clean;
use crate::core::{Channel, Job, JobFailure, Kind, Language, Span, Zone};

/// Stands for a figure that is not known.
pub const NONE: &str = "–";

/// Within a sentence.
pub fn channel_name(language: Language, channel: Channel) -> String {
    t!(language, &format!("channel-{}", channel.name()))
}

/// "a category page or a feed"
pub fn places(language: Language, channels: &[Channel]) -> String {
    let places = channels.iter().map(|channel| t!(language, "report-place", channel = channel.name()));
    places.reduce(|first, second| t!(language, "report-either", first = first, second = second)).unwrap_or_default()
}

/// As a title.
pub fn channel_title(language: Language, channel: Channel) -> String {
    t!(language, &format!("report-channel-{}", channel.name()))
}

pub fn kind_name(language: Language, kind: Kind) -> String {
    t!(language, &format!("report-kind-{}", kind.name()))
}

/// "Server errors: politics, economy and 3 more"
pub fn kind_with_sources<'a>(language: Language, kind: Kind, names: impl IntoIterator<Item = &'a str>) -> String {
    let (kind, names) = (kind_name(language, kind), Vec::from_iter(names));
    if names.is_empty() { kind } else { format!("{kind}: {}", some_names(language, names, 3)) }
}

pub fn state_name(language: Language, state: Condition) -> String {
    t!(language, &format!("report-state-{}", state.name()))
}

pub fn job_failure(language: Language, failure: &JobFailure, zone: Zone) -> String {
    let job = match failure.job {
        Job::Review => t!(language, "report-job-review"),
        Job::Logs => t!(language, "report-job-logs"),
        Job::Rechecks => t!(language, "report-job-rechecks"),
        Job::Audit => t!(language, "report-job-audit"),
        Job::Discovery => t!(language, "report-job-discovery"),
        Job::SearchConsole => t!(language, "report-job-search-console"),
        Job::IndexNow => t!(language, "report-job-indexnow"),
        Job::Follows => t!(language, "report-job-follows"),
    };
    let (since, detail) = (moment(language, failure.since, zone), shorten(&failure.detail, 400));
    t!(language, "report-job-failing", job = job, since = since, detail = detail)
}

pub fn tone(state: Condition) -> Tone {
    match state {
        Condition::Ok => Tone::Good,
        Condition::Unknown | Condition::Warning => Tone::Warning,
        Condition::Critical => Tone::Bad,
    }
}

/// In at most `columns`. A name that is an address loses its start, since addresses differ at the end.
pub fn source_name(name: &str, columns: usize) -> String {
    let is_address = name.contains(['/', '=']) && !name.contains(' ');
    if !is_address || name.width() <= columns {
        return shorten(name, columns);
    }
    let mut used = 0;
    let fits = |c: &char| {
        used += c.width().unwrap_or(0).max(1);
        used < columns
    };
    let end: Vec<_> = clean(name).chars().rev().take_while(fits).collect();
    std::iter::once('…').chain(end.into_iter().rev()).collect()
}

/// "3 stories"
pub fn stories(language: Language, count: usize) -> String {
    t!(language, "report-stories", count = count, number = number(count as u64))
}

/// With thousands apart: "12,345".
pub fn number(count: u64) -> String {
    if count < 1000 { count.to_string() } else { format!("{},{:03}", number(count / 1000), count % 1000) }
}

/// Rounding never turns "some" into none, or "nearly all" into all.
pub fn percent(share: Option<f64>) -> String {
    match share.map(|share| share * 100.0) {
        None => NONE.into(),
        Some(..=0.0) => "0%".into(),
        Some(100.0..) => "100%".into(),
        Some(..0.1) => "<0.1%".into(),
        Some(value @ 10.0..=99.0) => format!("{value:.0}%"),
        Some(value) => format!("{}%", (value.min(99.9) * 10.0).round() / 10.0),
    }
}

/// For a table, where "3.3 min" lines up better than "3 min 20 s".
pub fn length(language: Language, length: Option<Span>) -> String {
    match length.map(|length| (length, length.as_seconds())) {
        None => NONE.into(),
        Some((_, seconds @ 60..600)) => t!(language, "unit-minutes", n = (seconds as f64 / 6.0).round() / 10.0),
        Some((length, _)) => span(language, length),
    }
}

/// The first few names, and how many more there are.
pub fn some_names<'a>(language: Language, names: impl IntoIterator<Item = &'a str>, shown: usize) -> String {
    let mut names = names.into_iter();
    let first = names.by_ref().take(shown).map(|name| source_name(name, 40)).collect::<Vec<_>>().join(", ");
    match names.count() {
        0 => first,
        more => t!(language, "report-names-more", names = first, count = more),
    }
}

/// Cleaned, and cut with an ellipsis to at most `columns`.
pub fn shorten(text: &str, columns: usize) -> String {
    // Characters of no width must not make the result long.
    let text: String = clean(text).chars().take(columns * 4 + 1).collect();
    if text.width() <= columns {
        return text;
    }
    let mut used = 0;
    let fits = |c: &char| {
        used += c.width().unwrap_or(0);
        used < columns
    };
    text.chars().take_while(fits).collect::<String>().trim_end().to_owned() + "…"
}

/// Each item once, in the order of first appearance.
pub fn distinct<T: PartialEq>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut kept = Vec::new();
    for item in items {
        if !kept.contains(&item) {
            kept.push(item);
        }
    }
    kept
}
