//! What is remembered of a site's stories: the latest ones, and how it writes, marks up and lays them out.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use serde::{Deserialize, Serialize};
use url::Url;

use super::marks::Mark;
use super::pages::NoResult;
use super::rests::PageRests;
use super::rules::clocks::{Claimant, ClockOffset, WatchedOffset};
use crate::core::{SourceId, StoryId, Time};
use crate::read::listing::Shapes;
use crate::store::states::{Remembered, is_default};
use crate::urls::{Key, decoded, is_named, without_parameters};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct StoriesState {
    /// The new stories of the last few hours, in the order of their ids.
    pub(super) recent: Vec<Recent>,
    /// By place in the page template: above zero once sibling pages have shared its links.
    pub(super) boxes: BTreeMap<u64, i8>,
    pub(super) shapes: Shapes,
    /// Above zero while page checks succeed.
    pub(super) pages_answer: u8,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) clocks: BTreeMap<Claimant, WatchedOffset>,
    /// When a source last replaced most of its links with ones of another shape.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) addresses_changed: Option<Time>,
    pub(super) habits: Habits,
    pub(super) review: Review,
    /// The queue of pages, in the order in which they are to be checked.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) unchecked: Vec<Unchecked>,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) page_rests: PageRests,
    /// Why the latest checks all had no result.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) no_result: Option<NoResult>,
    /// When a canonical link to another address last led to a page. Absent once one has not.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) canonical_answered: Option<Time>,
    /// By source: the latest new stories that it lists at another address than their own, oldest first.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) other_addresses: BTreeMap<SourceId, VecDeque<ListedAddress>>,
    /// A story's page has said that the site runs WordPress.
    pub(super) wordpress: bool,
}

impl Remembered for StoriesState {
    const NAME: &str = "stories";
}

impl StoriesState {
    pub fn recent(&self) -> &[Recent] {
        &self.recent
    }

    pub fn shapes(&self) -> &Shapes {
        &self.shapes
    }

    pub fn pages_answer(&self) -> bool {
        self.pages_answer > 0
    }

    pub fn addresses_changed(&self) -> Option<Time> {
        self.addresses_changed
    }

    pub fn no_result(&self) -> Option<NoResult> {
        self.no_result
    }

    /// The new stories whose pages have been asked for in vain, newest first.
    pub fn unseen(&self) -> impl Iterator<Item = &Unchecked> {
        self.unchecked.iter().filter(|waiting| waiting.is_new && waiting.no_result.is_some())
    }

    pub fn other_addresses(&self) -> &BTreeMap<SourceId, VecDeque<ListedAddress>> {
        &self.other_addresses
    }

    pub fn page_rests(&self) -> &PageRests {
        &self.page_rests
    }

    /// Without what it has learned of the site's ways. The stories that it is in the middle of stay.
    pub fn relearning(self) -> Self {
        let Self { recent, review, unchecked, page_rests, no_result, other_addresses, .. } = self;
        Self { recent, review, unchecked, page_rests, no_result, other_addresses, ..Self::default() }
    }

    pub fn is_under_review(&self) -> bool {
        matches!(self.review, Review::Before(..))
    }

    pub fn is_wordpress(&self) -> bool {
        self.wordpress
    }

    /// The steady offsets, for which times of publication are being corrected.
    pub fn clock_offsets(&self) -> impl Iterator<Item = &ClockOffset> {
        self.clocks.values().filter(|clock| clock.is_steady()).map(|clock| &clock.offset)
    }

    pub(super) fn recent_mut(&mut self, id: StoryId) -> Option<&mut Recent> {
        let position = self.recent.binary_search_by_key(&id, |story| story.id).ok()?;
        self.recent.get_mut(position)
    }
}

/// What is remembered of a page with several blocks that could be its own list.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct PageBlocks {
    pub(super) blocks: Vec<BlockHistory>,
}

impl Remembered for PageBlocks {
    const NAME: &str = "blocks";
}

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
    pub outliers: Vec<StoryId>,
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
        match without_parameters(url, |name| self.empty_parameters.contains(name)) {
            Some(shorter) if is_named(url) || self.story_paths.contains(&PathForm::of(url)) => Key::of(&shorter),
            _ => Key::of(url),
        }
    }
}

/// A story whose page is waiting for a check with a result.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Unchecked {
    pub id: StoryId,
    pub since: Time,
    pub tries: u8,
    /// The story counts already, so it goes before those in doubt.
    pub is_new: bool,
    /// The last try. Absent when the next is due at once.
    #[serde(default)]
    pub tried: Option<Time>,
    #[serde(default)]
    pub no_result: Option<NoResult>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ListedAddress {
    pub story: StoryId,
    pub url: Url,
}

/// How far the stories of a first round, or of an earlier release, have been gone through.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Review {
    #[default]
    NotBegun,
    /// Those before this first sighting and id remain.
    Before(Time, StoryId),
    Done,
}

/// How one block of a page has behaved.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct BlockHistory {
    pub place: u64,
    /// The block's links when it was last read, in order, as the low halves of their keys.
    pub links: Vec<u32>,
    /// Above zero while it reorders its links more often than it takes new ones in at one end.
    #[serde(skip_serializing_if = "is_default")]
    pub reshuffles: u8,
    /// The place of a much longer list that it repeats, and how often that may yet move without it.
    #[serde(skip_serializing_if = "is_default")]
    pub repeats: Option<(u64, u8)>,
    /// The block has carried several other sections' stories.
    #[serde(skip_serializing_if = "is_default")]
    pub borrows: bool,
    /// Above zero while its stories sink into a longer list of the page.
    #[serde(skip_serializing_if = "is_default")]
    pub sinks: u8,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Recent {
    pub id: StoryId,
    pub first_seen: Time,
    pub published: Option<Time>,
    /// A time of publication that was still to come when it was stated.
    pub scheduled: Option<Time>,
    /// Taken down, or kept from search on purpose, so no source is expected to list it.
    pub withdrawn: bool,
    /// The CMS has told of it, and its page is not there yet.
    #[serde(skip_serializing_if = "is_default")]
    pub lacks_page: bool,
    pub marks: Vec<Mark>,
    /// The sources whose own list has shown it.
    pub listed: Vec<SourceId>,
}

impl Recent {
    /// Whether a healthy source could be expected to list it.
    pub fn is_live(&self, at: Time) -> bool {
        let is_nowhere = self.lacks_page && self.listed.is_empty();
        !self.withdrawn && !is_nowhere && self.scheduled.is_none_or(|time| time <= at)
    }

    pub fn is_announced(&self) -> bool {
        self.marks.contains(&Mark::Announced)
    }

    pub fn time(&self) -> Time {
        self.published.unwrap_or(self.first_seen)
    }
}
