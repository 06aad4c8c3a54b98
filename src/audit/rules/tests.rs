mod blocked;
mod mixed_newsroom;
mod reason;
mod stories;
mod versions;

use crate::audit::finding::Finding;
use crate::audit::record::{CheckedStory, PageRecord};
use crate::core::{StoryId, Time};
use crate::read::testing::url;

/// A new story whose page was checked when it was first seen.
fn story(number: i64, found: Vec<Finding>, now: Time) -> CheckedStory {
    let url = url(&format!("/news/{number}"));
    CheckedStory {
        id: StoryId(number),
        title: None,
        first_seen: now,
        published: None,
        is_new: true,
        sections: Vec::new(),
        page: PageRecord::after(None, &url, found, false, now),
        url,
        told: Vec::new(),
        sources: Vec::new(),
        unlisted: false,
    }
}
