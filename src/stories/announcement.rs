//! What a CMS says of a story that it has published.

use serde::{Deserialize, Serialize};
use url::Url;

use crate::core::Time;

/// Stored in the inbox until a round takes it in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Announcement {
    pub url: Url,
    /// Absent when it is only staff who have named the address, to follow it.
    pub received: Option<Time>,
    pub title: Option<String>,
    /// The main one first.
    pub sections: Vec<CmsSection>,
    pub published: Option<Time>,
    pub updated: Option<Time>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CmsSection {
    pub name: String,
    /// The section's own page.
    pub url: Option<Url>,
}

impl Announcement {
    /// Says only that there is a story at this address.
    pub fn of(url: Url) -> Self {
        Self { url, received: None, title: None, sections: Vec::new(), published: None, updated: None }
    }

    /// Both in one. The later has the last word, unless it is a retry of something older.
    pub fn after(self, earlier: Self) -> Self {
        let is_retry = self.updated.zip(earlier.updated).is_some_and(|(own, other)| own < other);
        let received = earlier.received.or(self.received);
        let (new, old) = if is_retry { (earlier, self) } else { (self, earlier) };
        Self {
            url: new.url,
            received,
            title: new.title.or(old.title),
            sections: if new.sections.is_empty() { old.sections } else { new.sections },
            published: new.published.or(old.published),
            updated: new.updated.or(old.updated),
        }
    }
}
