//! The message catalogues in `locales/`, and times in words.

#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use chrono::Datelike;
use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource};

use crate::core::{Language, Span, Time, Zone};

macro_rules! catalogue {
    ($language:literal) => {
        catalogue!($language: "common", "incidents", "freshness", "engines", "markup", "daemon", "access", "crawls", "reports", "setup", "delivery", "staff", "steps", "cms", "releases", "demo")
    };
    ($language:literal: $($file:literal),*) => {
        concat!($(include_str!(concat!("../../locales/", $language, "/", $file, ".ftl")), "\n"),*)
    };
}

const ENGLISH: &str = catalogue!("en");
const KOREAN: &str = catalogue!("ko");

/// `t!(language, "key", name = value, …)`: a message as plain text.
macro_rules! t {
    ($language:expr, $key:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::document::words::message($language, $key, [$((stringify!($name), ::fluent_bundle::FluentValue::from($value))),*].into_iter().collect::<Vec<(&str, ::fluent_bundle::FluentValue)>>().into_iter().collect())
    };
}
pub(crate) use t;

fn bundle(language: &str, text: &str) -> FluentBundle<FluentResource> {
    let mut bundle = FluentBundle::new_concurrent(language.parse().into_iter().collect());
    bundle.set_use_isolating(false);
    bundle.add_resource_overriding(FluentResource::try_new(text.into()).unwrap_or_else(|(readable, _)| readable));
    bundle
}

pub fn message(language: Language, key: &str, values: FluentArgs) -> String {
    static EN: LazyLock<FluentBundle<FluentResource>> = LazyLock::new(|| bundle("en", ENGLISH));
    static KO: LazyLock<FluentBundle<FluentResource>> = LazyLock::new(|| bundle("ko", KOREAN));
    let bundle = match language {
        Language::En => &*EN,
        Language::Ko => &*KO,
    };
    let mut errors = Vec::new();
    let pattern = bundle.get_message(key).and_then(|message| message.value());
    let text = pattern.map(|pattern| bundle.format_pattern(pattern, Some(&values), &mut errors).into_owned());
    debug_assert!(text.is_some() && errors.is_empty(), "message {key} in {language:?}: {errors:?}");
    text.unwrap_or_else(|| key.into())
}

/// A length of time in at most two units: "45 s", "1 h 20 min", "3 d 4 h".
pub fn span(language: Language, length: Span) -> String {
    let length = length.max(Span::ZERO);
    let seconds = length.as_seconds();
    let (days, hours, minutes) = (seconds / 86_400, seconds / 3600 % 24, seconds / 60 % 60);
    let unit = |key: &str, count: i64| t!(language, key, n = count);
    let pair =
        |large: String, key: &str, count: i64| if count == 0 { large } else { format!("{large} {}", unit(key, count)) };
    match seconds {
        0 if length > Span::ZERO => unit("unit-millis", length.as_millis()),
        0..10 => t!(language, "unit-seconds", n = (length.as_millis() / 100) as f64 / 10.0),
        10..60 => unit("unit-seconds", seconds),
        60..600 => pair(unit("unit-minutes", minutes), "unit-seconds", seconds % 60),
        600..3600 => unit("unit-minutes", minutes),
        3600..86_400 => pair(unit("unit-hours", hours), "unit-minutes", minutes),
        _ => pair(unit("unit-days", days), "unit-hours", hours),
    }
}

/// A moment in the site's zone: "Tue 3 Mar 10:20", "3월 3일(화) 10:20".
pub fn moment(language: Language, at: Time, zone: Zone) -> String {
    format!("{} {}", day(language, at, zone), at.local(zone).format("%H:%M"))
}

/// "Tue 3 Mar", "3월 3일(화)".
pub fn day(language: Language, at: Time, zone: Zone) -> String {
    let (weekday, date) = (at.local(zone).weekday(), date(language, at, zone));
    match language {
        Language::En => format!("{weekday} {date}"),
        Language::Ko => {
            let weekday = ["월", "화", "수", "목", "금", "토", "일"][weekday.num_days_from_monday() as usize];
            format!("{date}({weekday})")
        }
    }
}

/// "3 Mar", "3월 3일", and in another year "3 Mar 2025".
pub fn date(language: Language, at: Time, zone: Zone) -> String {
    let form = match (language, zone.is_this_year(at)) {
        (Language::En, true) => "%-d %b",
        (Language::En, false) => "%-d %b %Y",
        (Language::Ko, true) => "%-m월 %-d일",
        (Language::Ko, false) => "%Y년 %-m월 %-d일",
    };
    at.local(zone).format(form).to_string()
}
