//! One story's dealings with search engines.

use crate::core::{Language, Time, Zone};
use crate::document::words::{moment, span, t};
use crate::engines::types::{EngineRecord, IndexState, IndexStatus, Obstacle};

/// Lines for a story's timeline. Google's crawl time stands in unless the access logs have `logged` one.
pub fn steps(record: &EngineRecord, published: Option<Time>, logged: bool, language: Language) -> Vec<(Time, String)> {
    let age = |at: Time| published.filter(|published| *published <= at).map(|published| span(language, at - published));
    let mut steps = Vec::new();
    steps.extend(record.indexnow.map(|sent| match sent.is_accepted() {
        true => (sent.at, t!(language, "engines-step-sent")),
        false => (sent.at, t!(language, "engines-step-refused", status = sent.status)),
    }));
    let Some(index) = &record.index else { return steps };
    if !logged && let Some(at) = index.first_crawl {
        steps.push(match age(at) {
            Some(age) => (at, t!(language, "engines-step-crawled-after", age = age)),
            None => (at, t!(language, "engines-step-crawled")),
        });
    }
    steps.extend(index.indexed_by.map(|at| match (index.indexed_after.and_then(age), age(at)) {
        (Some(min), Some(max)) => (at, t!(language, "engines-step-indexed-between", min = min, max = max)),
        (None, Some(max)) => (at, t!(language, "engines-step-indexed-within", max = max)),
        (_, None) => (at, t!(language, "engines-step-indexed")),
    }));
    steps
}

/// Google's verdict in a few sentences. `url` is the story's own.
pub fn verdict(status: &IndexStatus, url: &str, language: Language, zone: Zone) -> String {
    let at = moment(language, status.checked, zone);
    let mut sentences = vec![match status.state {
        IndexState::Indexed => t!(language, "engines-verdict-indexed", at = at),
        IndexState::NotIndexed => t!(language, "engines-verdict-not-indexed", at = at),
        IndexState::UnknownToGoogle => t!(language, "engines-verdict-unknown", at = at),
    }];
    if status.state == IndexState::NotIndexed
        && let Some(obstacle) = status.obstacle
    {
        sentences.push(format!("{}.", obstacle_words(obstacle, language)));
    }
    sentences.extend(status.coverage.as_ref().map(|words| t!(language, "engines-verdict-wording", words = words)));
    sentences
        .extend(status.last_crawl.map(|at| t!(language, "engines-verdict-crawl", at = moment(language, at, zone))));
    let other = status.canonical.as_ref().filter(|canonical| *canonical != url);
    sentences.extend(other.map(|url| t!(language, "engines-verdict-canonical", url = url)));
    sentences.join(" ")
}

pub(super) fn obstacle_words(obstacle: Obstacle, language: Language) -> String {
    match obstacle {
        Obstacle::Disallowed => t!(language, "engines-obstacle-disallowed"),
        Obstacle::Noindex => t!(language, "engines-obstacle-noindex"),
        Obstacle::Refused => t!(language, "engines-obstacle-refused"),
        Obstacle::FetchFailed => t!(language, "engines-obstacle-fetch-failed"),
        Obstacle::OtherCanonical => t!(language, "engines-obstacle-other-canonical"),
        Obstacle::PassedOver => t!(language, "engines-obstacle-passed-over"),
        Obstacle::NotCrawled => t!(language, "engines-obstacle-not-crawled"),
    }
}
