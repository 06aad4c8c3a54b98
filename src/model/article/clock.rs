//! Whether those that state times of publication keep the right time.

use serde::{Deserialize, Serialize};

use crate::model::site::{ArticleId, SourceId};
use crate::model::time::{Span, Time};

/// Who states a time of publication.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Claimant {
    Sitemap(SourceId),
    Feed(SourceId),
    /// The stories' own pages.
    Page,
    /// A time that was stored without its source.
    Unknown,
}

/// A claimant's times are out by the same whole or half hours, story after story.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ClockOffset {
    pub claimant: Claimant,
    /// Stated less true: negative when it dates stories too early.
    pub offset: Span,
    /// How many stories in a row have shown it.
    pub stories: u32,
    /// The last of them, and the time that was stated for it.
    pub url: String,
    pub stated: Time,
}

/// An offset that is being watched, or that has proved steady.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Clock {
    pub offset: ClockOffset,
    /// In how many rounds it showed, and when last.
    pub rounds: u32,
    pub last_seen: Time,
    /// The stories to correct once it proves steady.
    pub uncorrected: Vec<ArticleId>,
    /// Stories in a row that it has since dated rightly.
    pub right: u32,
}

impl Clock {
    /// One batch of backdated stories is no fault, and neither is a chance hit or two.
    const STEADY_STORIES: u32 = 5;
    const STEADY_ROUNDS: u32 = 3;

    pub fn is_steady(&self) -> bool {
        self.offset.stories >= Self::STEADY_STORIES && self.rounds >= Self::STEADY_ROUNDS
    }
}
