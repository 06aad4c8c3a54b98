//! What is kept of page checks and of daily audits.

use url::Url;

use super::finding::Finding;
use crate::core::{Fault, Kind, StoryId, Time};
use crate::stories::pages::Target;

/// What the checks of one story's own page have found.
#[derive(Clone, Debug, PartialEq)]
pub struct PageRecord {
    /// The address under which the story was listed.
    pub url: Url,
    /// The last check that gave a result.
    pub checked: Time,
    pub sound_at: Option<Time>,
    /// What keeps it out of search, worst first.
    pub findings: Vec<Finding>,
    /// The first of the checks in a row that found any.
    pub faulty_since: Option<Time>,
    /// The causes of its other findings.
    pub advice: Vec<Fault>,
    pub wordpress: bool,
}

/// One cause that the daily audit found, from the first audit that saw it to the first that did not.
#[derive(Clone, Debug, PartialEq)]
pub struct StandingFinding {
    pub fault: Fault,
    /// Each address and crawler, as of `last_seen`.
    pub cases: Vec<Finding>,
    pub first_seen: Time,
    pub last_seen: Time,
    pub fixed: Option<Time>,
}

impl PageRecord {
    /// The record after a check at `now`, which found `found`, worst first.
    pub fn after(before: Option<Self>, url: &Url, found: Vec<Finding>, wordpress: bool, now: Time) -> Self {
        let (findings, lesser): (Vec<_>, Vec<_>) = found.into_iter().partition(|finding| finding.fault.keeps_out());
        let mut advice: Vec<_> = lesser.iter().map(|finding| finding.fault).collect();
        advice.dedup();
        let (sound_at, faulty_since) = before.as_ref().map_or((None, None), |it| (it.sound_at, it.faulty_since));
        Self {
            url: url.clone(),
            checked: now,
            sound_at: if findings.is_empty() { Some(now) } else { sound_at },
            faulty_since: (!findings.is_empty()).then(|| faulty_since.map_or(now, |since| since.min(now))),
            findings,
            advice,
            // An error page does not say what made the site.
            wordpress: wordpress || before.is_some_and(|it| it.wordpress),
        }
    }

    pub fn is_sound(&self) -> bool {
        self.findings.is_empty()
    }

    pub fn fault(&self) -> Option<Fault> {
        self.findings.first().map(|finding| finding.fault)
    }
}

/// Newest first.
#[derive(Default)]
pub struct CheckedStories {
    pub judged: Vec<CheckedStory>,
    /// Those with nothing wrong but what is meant.
    pub accepted: Vec<CheckedStory>,
}

/// A story whose page has been checked.
#[derive(Clone, Debug, PartialEq)]
pub struct CheckedStory {
    pub id: StoryId,
    /// Where it is listed now.
    pub url: Url,
    pub title: Option<String>,
    pub first_seen: Time,
    pub published: Option<Time>,
    /// The story came out while the site was watched.
    pub is_new: bool,
    /// The names of the sections that list it, and its own label.
    pub sections: Vec<String>,
    pub page: PageRecord,
    /// The incidents that have counted it, latest first, without accepted ones. Filled in for faulty pages only.
    pub told: Vec<CountedIn>,
    /// The addresses of the sources that have listed it. Filled in for faulty pages only.
    pub sources: Vec<String>,
    /// No source lists it any more.
    pub unlisted: bool,
}

impl CheckedStory {
    /// For its next check. A story that never answered may since have been listed at an address that does.
    pub fn target(&self) -> Target {
        let url = if self.is_new && self.page.sound_at.is_none() { &self.url } else { &self.page.url };
        Target::again(self.id, url.clone())
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CountedIn {
    pub kind: Kind,
    /// The incident is a source's, and so ends without a look at the stories.
    pub by_source: bool,
    pub resolved: Option<Time>,
}

/// A story that may be fetched to see whether it is still there.
#[derive(Clone, Debug, PartialEq)]
pub struct EarlierStory {
    pub id: StoryId,
    /// The address under which it was listed.
    pub url: Url,
    pub first_seen: Time,
    pub checked: Option<Time>,
    pub section: Option<String>,
}
