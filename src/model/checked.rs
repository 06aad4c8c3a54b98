//! A story with what its page checks and the site's incidents say of it.

use url::Url;

use super::access::PageRecord;
use super::kind::Kind;
use super::site::ArticleId;
use super::time::Time;

/// A story whose page has been checked.
#[derive(Clone, Debug, PartialEq)]
pub struct CheckedStory {
    pub id: ArticleId,
    /// Where it is listed now.
    pub url: Url,
    pub title: Option<String>,
    pub first_seen: Time,
    pub published: Option<Time>,
    /// It came out while the site was watched.
    pub is_new: bool,
    /// The names of the sections that list it, and its own label.
    pub sections: Vec<String>,
    pub page: PageRecord,
    /// The incidents that have counted it, latest first. Filled in for faulty pages only.
    pub told: Vec<Told>,
    /// No source lists it any more.
    pub unlisted: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Told {
    pub kind: Kind,
    /// The incident is a source's, and so ends without a look at the stories.
    pub by_source: bool,
    pub resolved: Option<Time>,
}

/// A story that may be fetched to see whether it is still there.
#[derive(Clone, Debug, PartialEq)]
pub struct EarlierStory {
    pub id: ArticleId,
    /// The address under which it was listed.
    pub url: Url,
    pub first_seen: Time,
    pub checked: Option<Time>,
    pub section: Option<String>,
}
