//! The evidence of `followed-story`.

use serde::{Deserialize, Serialize};

use crate::audit::evidence::Headline;
use crate::audit::finding::Finding;
use crate::core::{Owner, Time};
use crate::store::incidents::RoomEvidence;

/// Stored with the incident. A site has one at a time.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FollowedStories {
    /// Never empty.
    pub stories: Vec<StoryTrouble>,
}

impl RoomEvidence for FollowedStories {
    const OWNER: Owner = Owner::Follows;
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StoryTrouble {
    pub story: Headline,
    pub since: Time,
    /// The worst that is wrong with its page. Without one, the trouble is that no source lists it.
    pub finding: Option<Finding>,
}

impl FollowedStories {
    /// Whether another story has joined, so that people must be told again.
    pub fn has_news_since(&self, told: &Self) -> bool {
        self.stories.iter().any(|one| told.stories.iter().all(|other| other.story.id != one.story.id))
    }

    pub fn shares_story_with(&self, other: &Self) -> bool {
        self.stories.iter().any(|one| other.stories.iter().any(|other| other.story.id == one.story.id))
    }
}

impl StoryTrouble {
    /// A short, lasting name for the trouble, which an acceptance is stored under.
    pub fn name(&self) -> String {
        format!(
            "{} {}",
            self.finding.as_ref().map_or("unlisted".into(), |finding| finding.fault.name()),
            self.story.url
        )
    }
}
