//! `not-indexed`, in words that tell "Google has a problem" from "we have".

use super::story::obstacle_words;
use crate::audit::words::findings::title;
use crate::core::{Incident, Language};
use crate::document::phrases::kind_name;
use crate::document::words::{moment, span, t};
use crate::document::{Audience, Diagnosis, Mention};
use crate::engines::types::{GoogleReason, NotIndexed, Obstacle, Unindexed};

pub fn diagnose_not_indexed(evidence: &NotIndexed, _: &Incident, audience: Audience) -> Diagnosis {
    let language = audience.language;
    let NotIndexed { asked, indexed, expected, pages, .. } = evidence;
    let mut lines: Vec<_> = evidence.reasons.iter().map(|reason| reason_line(reason, language)).collect();
    if pages.sound > 0 {
        lines.push(t!(language, "engines-pages-sound", count = pages.sound));
    }
    for (fault, count) in &pages.faulty {
        lines.push(t!(language, "engines-pages-faulty", count = count, fault = title(*fault, language)));
    }
    if pages.unchecked > 0 {
        lines.push(t!(language, "engines-pages-unchecked", count = pages.unchecked));
    }
    if evidence.sample {
        lines.push(t!(language, "engines-incident-sample"));
    }
    Diagnosis {
        summary: match (indexed, expected) {
            (0, 0) => t!(language, "engines-incident-never", asked = asked),
            _ => t!(language, "engines-incident", indexed = indexed, asked = asked, expected = expected),
        },
        evidence: lines,
        stories: evidence.examples.iter().map(|story| mention(story, audience)).collect(),
        cause: cause(evidence, language),
        ..Diagnosis::default()
    }
}

fn reason_line(reason: &GoogleReason, language: Language) -> String {
    let meaning = obstacle_words(reason.obstacle.unwrap_or(Obstacle::NotCrawled), language);
    match &reason.coverage {
        Some(words) => t!(language, "engines-reason-worded", count = reason.stories, words = words, meaning = meaning),
        None => t!(language, "engines-reason", count = reason.stories, meaning = meaning),
    }
}

fn mention(story: &Unindexed, Audience { language, zone, .. }: Audience) -> Mention {
    let (out, listed) = (moment(language, story.came_out, zone), span(language, story.first_seen - story.came_out));
    let note = match story.last_crawl.map(|at| moment(language, at, zone)) {
        Some(crawled) => t!(language, "engines-example-crawled", out = out, listed = listed, crawled = crawled),
        None => t!(language, "engines-example", out = out, listed = listed),
    };
    let note = story.fault.map_or(note.clone(), |fault| format!("{note}; {}", title(fault, language)));
    Mention { title: story.title.clone().unwrap_or_else(|| story.url.clone()), url: story.url.clone(), note }
}

fn cause(evidence: &NotIndexed, language: Language) -> String {
    if !evidence.explained_by.is_empty() {
        let kinds: Vec<_> = evidence.explained_by.iter().map(|kind| kind_name(language, *kind)).collect();
        return t!(language, "engines-cause-explained", problems = kinds.join(", "));
    }
    let mostly_sound = evidence.pages.sound * 2 > evidence.asked.saturating_sub(evidence.indexed);
    match evidence.reasons.first().and_then(|reason| reason.obstacle) {
        Some(Obstacle::Disallowed) => t!(language, "engines-cause-disallowed"),
        Some(Obstacle::Noindex) => t!(language, "engines-cause-noindex"),
        Some(Obstacle::OtherCanonical) => t!(language, "engines-cause-canonical"),
        Some(Obstacle::Refused | Obstacle::FetchFailed) if mostly_sound => t!(language, "engines-cause-only-google"),
        Some(Obstacle::Refused | Obstacle::FetchFailed) => t!(language, "engines-cause-pages"),
        _ if !mostly_sound => t!(language, "engines-cause-unclear"),
        _ if evidence.indexed == 0 && evidence.expected == 0 => t!(language, "engines-cause-never"),
        Some(Obstacle::PassedOver) => t!(language, "engines-cause-passed-over"),
        Some(Obstacle::NotCrawled) | None => t!(language, "engines-cause-not-crawled"),
    }
}
