//! What passes between the rules of history and the store.

use serde::{Deserialize, Serialize};
use serde_tuple::{Deserialize_tuple, Serialize_tuple};

use super::claims::{Claims, Trait};
use super::story::{Correction, Sighting, Story};
use crate::core::{SourceId, StoryId};
use crate::urls::{FileKey, Key};

/// What a key that has been seen before stands for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Known {
    Story(StoryId),
    Pruned,
}

#[derive(Clone, Debug, PartialEq)]
pub struct StoryRow {
    pub story: Story,
    /// Absent for a baseline's stories, of which there are very many.
    pub claims: Option<Box<Claims>>,
}

/// What a round changes in a site's history, to be applied in this order.
#[derive(Debug, Default)]
pub struct Writes {
    /// In the order of their ids.
    pub added: Vec<StoryRow>,
    pub updated: Vec<StoryRow>,
    pub merges: Vec<Merge>,
    /// A key stays with the first story that had it.
    pub keys: Vec<(Key, StoryId)>,
    pub traits: Vec<(Trait, StoryId)>,
    /// A source's first sighting stays, and only its `own` flag can still be raised.
    pub sightings: Vec<(StoryId, SourceId, Sighting)>,
    /// The new stories of earlier rounds among those.
    pub sighted_again: Vec<StoryId>,
    pub corrections: Vec<(StoryId, Correction)>,
    /// By source and, in an index, child.
    pub current_links: Vec<(SourceId, Option<FileKey>, Vec<CurrentLink>)>,
}

/// All that is stored of the twin goes to the other, which keeps each source's earlier sighting.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Merge {
    pub twin: StoryId,
    pub into: StoryId,
}

/// A link that a source listed when it was last read. A sitemap has thousands, so it is stored as a tuple.
#[derive(Clone, Copy, Debug, PartialEq, Serialize_tuple, Deserialize_tuple)]
pub struct CurrentLink {
    pub key: Key,
    /// Absent once that is pruned.
    pub story: Option<StoryId>,
    /// The link stood in the source's own list.
    pub own: bool,
    /// The headline that the source gave it.
    #[serde(default)]
    pub title: Option<TitleHash>,
}

/// A hash of a headline exactly as it is written, which is cheap enough for each of a sitemap's links.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct TitleHash(u32);

impl TitleHash {
    pub fn of(title: &str) -> Self {
        Self(xxhash_rust::xxh3::xxh3_64(title.as_bytes()) as u32)
    }
}
