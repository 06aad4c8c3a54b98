//! `followed-story`, in words.

use super::evidence::{FollowedStories, StoryTrouble};
use crate::audit::finding::Proof;
use crate::audit::words::findings::{fix, proof_lines, title};
use crate::core::Language;
use crate::document::diagnosis::curl;
use crate::document::phrases::{distinct, shorten};
use crate::document::words::t;
use crate::document::{Audience, Diagnosis, Mention, readable_url};

pub fn diagnose(FollowedStories { stories }: &FollowedStories, Audience { language, .. }: Audience) -> Diagnosis {
    let findings = || stories.iter().filter_map(|trouble| trouble.finding.as_ref());
    let advice = |trouble: &StoryTrouble| match &trouble.finding {
        // No list, page or CMS has ever named it.
        Some(finding) if trouble.story.title.is_none() && matches!(finding.proof, Proof::Status(404 | 410)) => {
            format!("{}. {}", what(trouble, language), t!(language, "follow-unknown"))
        }
        Some(finding) => format!("{}. {}", what(trouble, language), fix(finding.fault, language)),
        None => format!("{}. {}", what(trouble, language), t!(language, "follow-unlisted-cause")),
    };
    let mention = |trouble: &StoryTrouble| Mention {
        title: headline(trouble),
        url: trouble.story.url.to_string(),
        note: what(trouble, language),
    };
    let causes = distinct(stories.iter().map(advice).chain([t!(language, "follow-withdrawn")]));
    Diagnosis {
        summary: match &stories[..] {
            [only] => t!(language, "follow-summary-one", title = shorten(&headline(only), 160)),
            _ => t!(language, "follow-summary-many", count = stories.len()),
        },
        evidence: distinct(findings().flat_map(|finding| proof_lines(&finding.proof, language))),
        stories: stories.iter().map(mention).collect(),
        cause: causes.join(" "),
        checks: findings()
            .take(1)
            .map(|it| format!("{} | head -n 40", curl(&["-siL", "--compressed", &it.url])))
            .collect(),
    }
}

pub fn headline(StoryTrouble { story, .. }: &StoryTrouble) -> String {
    story.title.clone().unwrap_or_else(|| readable_url(story.url.as_str()))
}

fn what(trouble: &StoryTrouble, language: Language) -> String {
    trouble.finding.as_ref().map_or_else(|| t!(language, "follow-unlisted"), |finding| title(finding.fault, language))
}
