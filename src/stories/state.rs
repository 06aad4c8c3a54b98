//! What is learned of how a site writes its addresses, marks up its stories and lays out its pages.
//! These are stored: a field may be added with a default, but not renamed.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use url::Url;

use super::claims::is_default;
use super::marks::Mark;
use crate::core::{ArticleId, SourceId, Time};
use crate::urls::{Key, decoded, is_named, without_parameters};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Habits {
    /// Parameters that have proved to say nothing about which story is meant.
    #[serde(skip_serializing_if = "is_default")]
    pub empty_parameters: BTreeSet<String>,
    /// The forms of path that have proved to name a story, though they are too short to show it.
    #[serde(skip_serializing_if = "is_default")]
    pub story_paths: BTreeSet<PathForm>,
    /// For other parameters, the stories that have been seen with two values of them.
    #[serde(skip_serializing_if = "is_default")]
    pub varied_parameters: BTreeMap<String, BTreeSet<Key>>,
    #[serde(skip_serializing_if = "is_default")]
    pub moves: Vec<Move>,
    /// The templates of URL that stories have had, oldest first.
    #[serde(skip_serializing_if = "is_default")]
    pub story_templates: Vec<Template>,
    /// Each rises with a story whose page calls itself one, or has structured data, and falls with one that does not.
    #[serde(skip_serializing_if = "is_default")]
    pub articles: u8,
    #[serde(skip_serializing_if = "is_default")]
    pub structured: u8,
    /// The pages since the last such story that were not taken for stories. If the habit ends, they were its end.
    #[serde(skip_serializing_if = "is_default")]
    pub outliers: Vec<ArticleId>,
}

/// Equal for the addresses that one template writes, whatever their section.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Template(pub u32);

/// Which segments of a path have digits: `/a/9` for `/news/123`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct PathForm(String);

impl PathForm {
    pub fn of(url: &Url) -> Self {
        let segments = url.path().split('/').filter(|segment| !segment.is_empty()).map(decoded);
        Self(segments.map(|segment| if segment.contains(|c: char| c.is_ascii_digit()) { "/9" } else { "/a" }).collect())
    }
}

/// A template together with the folders that it stands in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Pattern(pub u32);

/// Stories have moved from one pattern of address to another, and kept their slug or serial number.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Move {
    pub from: Pattern,
    pub to: Pattern,
    pub stories: u8,
}

impl Habits {
    /// The key of an address, without its empty parameters. They stay in the address itself, since a
    /// server may need them all the same.
    pub fn key(&self, url: &Url) -> Key {
        if self.empty_parameters.is_empty() {
            return Key::of(url);
        }
        let shorter = without_parameters(url, |name| self.empty_parameters.contains(name));
        let shorter = shorter.filter(|_| is_named(url) || self.story_paths.contains(&PathForm::of(url)));
        Key::of(shorter.as_ref().unwrap_or(url))
    }
}

/// An article whose page is waiting for a round with room to check it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Unchecked {
    pub id: ArticleId,
    pub since: Time,
    pub tries: u8,
    /// It counts already, so it goes before those in doubt.
    pub is_new: bool,
}

/// How far the articles of a first round, or of an earlier release, have been gone through.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Review {
    #[default]
    NotBegun,
    /// Those before this first sighting and id remain.
    Before(Time, ArticleId),
    Done,
}

/// How one block of a page has behaved.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Conduct {
    pub place: u64,
    /// Its links when it was last read, in order, as the low halves of their keys.
    pub links: Vec<u32>,
    /// Above zero while it reorders its links more often than it takes new ones in at one end.
    #[serde(skip_serializing_if = "is_default")]
    pub reshuffles: u8,
    /// The place of a much longer list that it repeats, and how often that may yet move without it.
    #[serde(skip_serializing_if = "is_default")]
    pub repeats: Option<(u64, u8)>,
    /// It has carried several other sections' stories.
    #[serde(skip_serializing_if = "is_default")]
    pub borrows: bool,
    /// Above zero while its stories sink into a longer list of the page.
    #[serde(skip_serializing_if = "is_default")]
    pub sinks: u8,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Recent {
    pub id: ArticleId,
    pub first_seen: Time,
    pub published: Option<Time>,
    /// A time of publication that was still to come when it was stated.
    pub scheduled: Option<Time>,
    /// Taken down, or kept from search on purpose, so no source is expected to list it.
    pub withdrawn: bool,
    pub marks: Vec<Mark>,
    /// The sources whose own list has shown it.
    pub listed: Vec<SourceId>,
}

impl Recent {
    pub fn time(&self) -> Time {
        self.published.unwrap_or(self.first_seen)
    }
}
