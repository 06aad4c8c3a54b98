//! Names and numbers, as every report words them.

use super::terminal::Tone;
use super::words::{span, t};
use crate::model::article::Article;
use crate::model::incident::Kind;
use crate::model::summary::Guard;
use crate::model::{Channel, Language, Span};
use crate::report::model::State;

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

pub fn state_name(language: Language, state: State) -> String {
    t!(language, &format!("report-state-{}", state.name()))
}

pub fn guard_name(language: Language, guard: Guard) -> String {
    match guard {
        Guard::Learning => t!(language, "report-guard-learning"),
        Guard::Witnesses => t!(language, "report-guard-witnesses"),
        Guard::Rhythm => t!(language, "report-guard-rhythm"),
        Guard::Fixed => t!(language, "report-guard-fixed"),
        Guard::Site => t!(language, "report-guard-site"),
    }
}

pub fn tone(state: State) -> Tone {
    match state {
        State::Ok => Tone::Good,
        State::Unknown | State::Warning => Tone::Warning,
        State::Critical => Tone::Bad,
    }
}

pub fn headline(article: &Article) -> &str {
    article.title.as_deref().filter(|title| !title.trim().is_empty()).unwrap_or(&article.url)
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
pub fn some_names<'a>(language: Language, names: impl ExactSizeIterator<Item = &'a str>, shown: usize) -> String {
    let more = names.len().saturating_sub(shown);
    let names = names.take(shown).map(|name| super::terminal::shorten(name, 40)).collect::<Vec<_>>().join(", ");
    if more == 0 { names } else { t!(language, "report-names-more", names = names, count = more) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounding_hides_neither_a_few_nor_a_shortfall() {
        let shown = [0.0, 0.0002, 0.034, 0.456, 0.9999, 1.0].map(|share| percent(Some(share)));
        assert_eq!(shown, ["0%", "<0.1%", "3.4%", "46%", "99.9%", "100%"]);
        assert_eq!(number(1_002_030), "1,002,030");
    }

    #[test]
    fn every_kind_state_and_channel_has_a_name() {
        for language in [Language::En, Language::Ko] {
            let states = [State::Ok, State::Unknown, State::Warning, State::Critical];
            let names = (Kind::ALL.map(|kind| kind_name(language, kind)).into_iter())
                .chain(states.map(|state| state_name(language, state)))
                .chain(Channel::ALL.map(|channel| channel_title(language, channel)));
            assert_eq!(names.filter(|name| name.starts_with("report-")).count(), 0);
        }
    }
}
