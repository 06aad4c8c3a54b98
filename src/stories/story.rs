//! Stories, their sightings, and the delay between the two.

use serde::{Deserialize, Serialize};

use crate::core::{Span, StoryId, Time};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Story {
    pub id: StoryId,
    pub url: String,
    pub title: Option<String>,
    pub published: Option<Time>,
    pub first_seen: Time,
    pub arrival: Arrival,
    /// As the site names them.
    pub section: Option<String>,
    pub author: Option<String>,
    /// When the CMS first told of it.
    pub announced: Option<Time>,
}

/// A story has been given a new headline.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Correction {
    pub at: Time,
    pub former_title: String,
    /// When IndexNow was told.
    pub sent: Option<Time>,
}

/// How a story was first met. Only new ones count in statistics and show freshness.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Arrival {
    #[default]
    New = 0,
    /// In a source's first poll.
    Baseline = 1,
    /// Later, but its dates show that it comes from the archive.
    Old = 2,
    /// A tag page, an advertisement or the like. Like those below it is kept, and shown in no report.
    NotStory = 3,
    /// The story may be a known story at a new address, or come from the archive.
    InDoubt = 4,
    /// The story proved to be another story, which has taken over its keys and sightings.
    Twin = 5,
    /// Staff have followed an address that nothing else names, and that leads nowhere. It may be mistyped.
    NoPage = 6,
}

impl Arrival {
    pub const ALL: [Self; 7] =
        [Self::New, Self::Baseline, Self::Old, Self::NotStory, Self::InDoubt, Self::Twin, Self::NoPage];

    pub fn is_story(self) -> bool {
        matches!(self, Self::New | Self::Baseline | Self::Old)
    }

    /// Whether the checks of its page are kept, and it can be followed.
    pub fn is_checked(self) -> bool {
        self.is_story() || self == Self::NoPage
    }
}

/// The first poll at which a source listed a story.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sighting {
    pub at: Time,
    /// The source's previous good poll; absent in its baseline.
    pub after: Option<Time>,
    /// The sighting follows a gap in polling, so its wide range stays out of the statistics.
    pub gap: bool,
    /// The link has stood in the source's own list, not only in a side box.
    pub own: bool,
}

/// From publication to being listed. Polls are apart, so it is a range.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Delay {
    pub min: Span,
    pub max: Span,
}

impl Story {
    /// Where delay is measured from: publication, or else the earliest sighting anywhere.
    pub fn came_out(&self) -> Time {
        self.published.unwrap_or(self.first_seen)
    }
}

impl Sighting {
    /// A baseline has no delay.
    pub fn delay(&self, came_out: Time) -> Option<Delay> {
        let since = |at: Time| (at - came_out).max(Span::ZERO);
        Some(Delay { min: since(self.after?.min(self.at)), max: since(self.at) })
    }
}
