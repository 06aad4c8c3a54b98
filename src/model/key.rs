//! One article, many URLs: the key that its spellings share.

use serde::{Deserialize, Serialize};
use url::Url;

/// A stable hash of a URL's identifying parts. It is stored, so its value must never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Key(pub i64);

impl Key {
    pub fn of(_url: &Url) -> Self {
        todo!()
    }

    /// The key of a feed entry's `guid`, apart from the keys of URLs.
    pub fn of_guid(_guid: &str) -> Self {
        todo!()
    }
}

/// The story's number, if the URL plainly carries one (never a date). It survives a slug edit.
pub fn story_number(_url: &Url) -> Option<String> {
    todo!()
}

/// The day that the URL's path spells out, as in `/2026/03/03/` or `/20260303/`.
pub fn day_in_path(_url: &Url) -> Option<chrono::NaiveDate> {
    todo!()
}

/// Whether two URLs are of one site: the same registrable domain, or for an IP address or a bare
/// name the same host and port.
pub fn same_site(_a: &Url, _b: &Url) -> bool {
    todo!()
}
