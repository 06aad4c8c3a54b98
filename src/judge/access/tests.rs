mod blocked;
mod reason;
mod stories;

use crate::model::access::testing::url;
use crate::model::access::{Finding, PageRecord};
use crate::model::checked::CheckedStory;
use crate::model::{ArticleId, Time};

/// A new story whose page was checked when it was first seen.
fn story(number: i64, found: Vec<Finding>, now: Time) -> CheckedStory {
    let url = url(&format!("/news/{number}"));
    CheckedStory {
        id: ArticleId(number),
        title: None,
        first_seen: now,
        published: None,
        is_new: true,
        sections: Vec::new(),
        page: PageRecord::after(None, &url, found, false, now),
        url,
        told: Vec::new(),
        unlisted: false,
    }
}
