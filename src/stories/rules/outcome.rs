//! What the rules of history are given, and what they hand back.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use rustc_hash::FxHashSet;

use crate::core::{SourceId, StoryId, Time};
use crate::sources::round::Round;
use crate::stories::announcement::Announcement;
use crate::stories::claims::Trait;
use crate::stories::pages::{PageCheck, Target};
use crate::stories::rows::{CurrentLink, Known, StoryRow, Writes};
use crate::stories::story::{Sighting, Story};
use crate::urls::{FileKey, Key};

/// One site's history as it was before the round. Each question costs the same however long that is.
pub trait Stored {
    fn look_up(&self, key: Key) -> Result<Option<Known>>;
    fn row(&self, id: StoryId) -> Result<Option<StoryRow>>;
    /// The newest first.
    fn with_trait(&self, shared: Trait, limit: u32) -> Result<Vec<StoryId>>;
    /// By first sighting and id, the newest first.
    fn rows_before(&self, before: (Time, StoryId), limit: u32) -> Result<Vec<StoryRow>>;
    fn sightings(&self, id: StoryId) -> Result<Vec<(SourceId, Sighting)>>;
    fn current_links(&self, source: SourceId, child: Option<FileKey>) -> Result<Vec<CurrentLink>>;
    /// The highest that any site's story has had.
    fn last_id(&self) -> Result<StoryId>;
}

pub enum RecordStep<T = StoriesOutcome> {
    /// These pages should be checked before the round is recorded.
    Check(Vec<Target>),
    Done(Box<T>),
}

#[derive(Debug, Default)]
pub struct StoriesOutcome {
    pub writes: Writes,
    pub news: RoundNews,
    /// The sources in which links both came and went.
    pub turned_over: Vec<SourceId>,
}

/// What a round has shown of the site's stories, for the other rooms.
#[derive(Debug, Default)]
pub struct RoundNews {
    /// The stories that have come to count as new.
    pub arrivals: Vec<Story>,
    /// How many new stories a source has shown for the first time. The CMS may have told of them before.
    pub shown: usize,
    /// Those that no source need list any more: taken down, merged away, or found to be old or no story.
    pub withdrawn: Vec<StoryId>,
    /// By source: the new stories that stand in its own list for the first time.
    pub(super) listed: BTreeMap<SourceId, Vec<Story>>,
    /// By source whose own document was read: the story in its own list that was met last.
    pub newest: BTreeMap<SourceId, StoryId>,
    /// The sources of which nearly the whole list was replaced, so stories may have come and gone unseen.
    pub overflowed: BTreeSet<SourceId>,
}

impl RoundNews {
    pub fn listed_by(&self, source: SourceId) -> &[Story] {
        self.listed.get(&source).map_or(&[], Vec::as_slice)
    }
}

/// What there is to take in besides a round's documents.
#[derive(Clone, Copy, Default)]
pub struct Work<'a> {
    /// The pages that have been checked so far.
    pub checks: &'a [PageCheck],
    pub announcements: &'a [Announcement],
    /// Whether more can still be asked for.
    pub may_ask: bool,
    /// Whether to take the next step of the review.
    pub review: bool,
}

/// The keys of the home page and of the sources, which are no stories whoever lists them.
pub(super) fn own_keys(round: &Round) -> FxHashSet<Key> {
    round.site.urls().map(Key::of).collect()
}
