//! What search engines say of stories, and what they were told.

use serde::{Deserialize, Serialize};

use crate::core::{Fault, Kind, Span, StoryId, Time};

/// The ages at which Google is asked about a story, until it is indexed. Most news is indexed by
/// the first or the second, and after three days it is no longer news.
pub const AGES: [Span; 7] =
    [Span::minutes(30), Span::hours(1), Span::hours(2), Span::hours(4), Span::hours(8), Span::days(1), Span::days(3)];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum IndexState {
    Indexed,
    NotIndexed,
    #[default]
    UnknownToGoogle,
}

/// Why a story is not in the index, going by the enums of Google's answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Obstacle {
    Disallowed,
    Noindex,
    /// 401, 403 or another 4xx.
    Refused,
    /// The page is missing or broken, or the server failed.
    FetchFailed,
    OtherCanonical,
    /// Fetched without trouble, and still left out.
    PassedOver,
    NotCrawled,
}

/// One answer of URL Inspection.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Inspection {
    pub state: IndexState,
    pub obstacle: Option<Obstacle>,
    /// Google's own wording, which is shown and never decided on.
    pub coverage: Option<String>,
    pub last_crawl: Option<Time>,
    /// The one that Google chose.
    pub canonical: Option<String>,
}

/// Google's last answer about a story, and what earlier answers showed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct IndexStatus {
    pub state: IndexState,
    pub checked: Time,
    pub obstacle: Option<Obstacle>,
    pub coverage: Option<String>,
    pub canonical: Option<String>,
    pub last_crawl: Option<Time>,
    /// The last check that found it missing, before any found it indexed.
    pub indexed_after: Option<Time>,
    /// The first check that found it indexed.
    pub indexed_by: Option<Time>,
    /// The earliest crawl that Google has reported. The very first may have been sooner.
    pub first_crawl: Option<Time>,
}

impl IndexStatus {
    /// `earlier`, brought up to date by an answer at `now`.
    pub fn after(earlier: Option<Self>, answer: Inspection, now: Time) -> Self {
        let Inspection { state, obstacle, coverage, last_crawl, canonical } = answer;
        let earlier = earlier.unwrap_or_default();
        let indexed_by = earlier.indexed_by.or((state == IndexState::Indexed).then_some(now));
        Self {
            checked: now,
            indexed_after: if indexed_by.is_some() { earlier.indexed_after } else { Some(now) },
            indexed_by,
            first_crawl: earlier.first_crawl.into_iter().chain(last_crawl).min(),
            state,
            obstacle,
            coverage,
            canonical,
            last_crawl,
        }
    }

    pub fn is_indexed(&self) -> bool {
        self.state == IndexState::Indexed
    }
}

/// A story of the sample that Google has answered about.
#[derive(Clone, Debug, PartialEq)]
pub struct Inspected {
    pub id: StoryId,
    pub came_out: Time,
    pub first_seen: Time,
    pub status: IndexStatus,
}

/// IndexNow's final answer about a story.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Submission {
    pub at: Time,
    pub status: u16,
}

impl Submission {
    pub fn is_accepted(self) -> bool {
        (200..300).contains(&self.status)
    }
}

/// One story's dealings with search engines. Flattened into its JSON.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct EngineRecord {
    pub index: Option<IndexStatus>,
    pub indexnow: Option<Submission>,
}

/// The evidence of `not-indexed`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct NotIndexed {
    /// Of the stories asked about since the trouble began, how many are indexed and usually would be.
    pub asked: u32,
    pub indexed: u32,
    pub expected: u32,
    /// The budget covered only some of the new stories.
    pub sample: bool,
    /// The commonest first.
    pub reasons: Vec<GoogleReason>,
    /// Those that have waited longest.
    pub examples: Vec<Unindexed>,
    /// What newsmon's own checks made of the missing stories' pages.
    pub pages: PageCounts,
    /// The incidents that account for it, which then stand for it in mail.
    pub explained_by: Vec<Kind>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct GoogleReason {
    pub obstacle: Option<Obstacle>,
    pub coverage: Option<String>,
    pub stories: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Unindexed {
    pub url: String,
    pub title: Option<String>,
    pub came_out: Time,
    pub first_seen: Time,
    pub last_crawl: Option<Time>,
    /// What newsmon's own check found wrong with its page.
    pub fault: Option<Fault>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct PageCounts {
    pub sound: u32,
    pub unchecked: u32,
    pub faulty: Vec<(Fault, u32)>,
}
