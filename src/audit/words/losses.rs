//! What stories' pages have lost, in words: for `changed` and for `compare`.

use crate::audit::evidence::{Changed, Loss, PageExample};
use crate::audit::rules::features::Feature;
use crate::core::Language;
use crate::document::diagnosis::curl;
use crate::document::phrases::{distinct, shorten, some_names};
use crate::document::words::{moment, t};
use crate::document::{Audience, Diagnosis, Mention, readable_url};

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
        (_, Some(shown)) => {
            format!("“{}”", shorten(&if shown.starts_with("http") { readable_url(shown) } else { shown.into() }, 160))
        }
        (Feature::Snippet | Feature::Preview, None) => t!(language, "changed-no-limit"),
        (_, None) => t!(language, "changed-none"),
    }
}

/// " (Politics)", or nothing for the whole site.
pub fn within(sections: &[String], language: Language) -> String {
    let named: Vec<_> = sections.iter().map(String::as_str).filter(|name| !name.is_empty()).collect();
    if named.is_empty() { String::new() } else { format!(" ({})", some_names(language, named, 3)) }
}

/// "canonical (Politics)", for each loss.
pub fn names(Changed { losses }: &Changed, language: Language) -> Vec<String> {
    distinct(losses.iter().map(|loss| name(loss, language)))
}

fn name(loss: &Loss, language: Language) -> String {
    feature_name(&loss.feature.name(), language) + &within(if loss.is_of_site { &[] } else { &loss.sections }, language)
}

pub fn diagnose(changed: &Changed, Audience { language, zone, .. }: Audience) -> Diagnosis {
    let fact = |loss: &Loss| {
        let of_page =
            |page: Option<&PageExample>| shown(loss.feature, page.and_then(|it| it.shown.as_deref()), language);
        let (before, after) = (of_page(loss.before.as_ref()), of_page(Some(&loss.after)));
        let (what, since) = (name(loss, language), moment(language, loss.since, zone));
        t!(language, "changed-fact", what = what, count = loss.count, since = since, before = before, after = after)
    };
    let (losses, first) = (&changed.losses, &changed.losses[0]);
    let before =
        first.before.iter().map(|page| t!(language, "changed-before", url = readable_url(page.story.url.as_str())));
    let url = first.after.story.url.to_string();
    let newest =
        Mention { title: first.after.story.title.clone().unwrap_or_else(|| url.clone()), url, note: String::new() };
    let costs = distinct(losses.iter().map(|loss| cost_and_fix(loss.feature, language)));
    let check =
        |page: &PageExample| format!("{} | head -n 60", curl(&["-siL", "--compressed", page.story.url.as_str()]));
    Diagnosis {
        summary: t!(language, "changed-summary", what = names(changed, language).join(", ")),
        evidence: losses.iter().map(fact).chain(before).collect(),
        stories: vec![newest],
        cause: format!("{} {}", t!(language, "changed-cause"), costs.join(" ")),
        checks: vec![check(&first.after)],
    }
}
