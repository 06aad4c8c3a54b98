//! What stories' pages have lost, in words: for `changed` and for `compare`.

use crate::audit::evidence::{Changed, Loss, PageExample};
use crate::audit::rules::features::Feature;
use crate::core::Language;
use crate::document::diagnosis::curl;
use crate::document::phrases::{distinct, some_names};
use crate::document::words::{moment, t};
use crate::document::{Audience, Diagnosis, Mention};

/// By `Feature::name`.
pub fn feature_name(feature: &str, language: Language) -> String {
    t!(language, "changed-feature", feature = feature)
}

pub fn cost_and_fix(feature: Feature, language: Language) -> String {
    t!(language, "changed-cost", feature = feature.name())
}

/// What one page has of a feature, or in its place.
pub fn shown(feature: Feature, shown: Option<&str>, language: Language) -> String {
    match (feature, shown) {
        (Feature::Text, Some(length)) => t!(language, "changed-letters", length = length),
        (_, Some(shown)) => format!("“{shown}”"),
        (Feature::Snippet | Feature::Preview, None) => t!(language, "changed-no-limit"),
        (_, None) => t!(language, "changed-none"),
    }
}

/// " in Politics", or nothing for the whole site.
pub fn within(sections: &[String], language: Language) -> String {
    let named: Vec<_> = sections.iter().map(String::as_str).filter(|name| !name.is_empty()).collect();
    if named.is_empty() { String::new() } else { format!(" ({})", some_names(language, named, 3)) }
}

pub fn diagnose(Changed { losses }: &Changed, Audience { language, zone, .. }: Audience) -> Diagnosis {
    let name = |loss: &Loss| {
        let sections = if loss.is_of_site { &[] } else { &loss.sections[..] };
        feature_name(&loss.feature.name(), language) + &within(sections, language)
    };
    let fact = |loss: &Loss| {
        let of_page =
            |page: Option<&PageExample>| shown(loss.feature, page.and_then(|it| it.shown.as_deref()), language);
        let (before, after) = (of_page(loss.before.as_ref()), of_page(Some(&loss.after)));
        let (count, since) = (loss.count, moment(language, loss.since, zone));
        t!(language, "changed-fact", what = name(loss), count = count, since = since, before = before, after = after)
    };
    let mention = |page: &PageExample, note: String| {
        let url = page.story.url.to_string();
        Mention { title: page.story.title.clone().unwrap_or_else(|| url.clone()), url, note }
    };
    let (first, count) = (&losses[0], losses.iter().map(|loss| loss.count).max().unwrap_or(0));
    let before = first.before.iter().map(|page| mention(page, t!(language, "changed-before")));
    let costs = distinct(losses.iter().map(|loss| cost_and_fix(loss.feature, language)));
    let what = distinct(losses.iter().map(name)).join(", ");
    let pages = first.before.iter().chain([&first.after]);
    Diagnosis {
        summary: t!(language, "changed-summary", count = count, what = what),
        evidence: losses.iter().map(fact).collect(),
        stories: before.chain([mention(&first.after, t!(language, "changed-after"))]).collect(),
        cause: format!("{} {}", t!(language, "changed-cause"), costs.join(" ")),
        checks: pages
            .map(|page| format!("{} | head -n 60", curl(&["-siL", "--compressed", page.story.url.as_str()])))
            .collect(),
    }
}
