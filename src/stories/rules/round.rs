//! What the rules of history are given, and what they hand back.

use anyhow::Result;
use chrono_tz::Tz;
use rustc_hash::FxHashSet;
use url::Url;

use crate::core::{ArticleId, Channel, SourceId, Span, Time};
use crate::read::listing::Listing;
use crate::stories::article::{Article, Sighting};
use crate::stories::claims::Trait;
use crate::stories::pages::{PageCheck, Target};
use crate::stories::rows::{ArticleRow, CurrentLink, Known, Writes};
use crate::urls::{FileKey, Key};

pub struct Round<'a> {
    pub now: Time,
    pub zone: Tz,
    pub interval: Span,
    pub home: &'a Url,
    /// Whether an address is on the site, so that its page may be checked.
    pub may_visit: &'a dyn Fn(&Url) -> bool,
    /// All of the site's, polled or not.
    pub sources: Vec<Source<'a>>,
    pub checks: &'a [PageCheck],
    /// Whether the round can still ask for page checks.
    pub may_check: bool,
}

pub struct Source<'a> {
    pub id: SourceId,
    pub channel: Channel,
    pub url: &'a Url,
    /// The config says which of its links are stories.
    pub is_selected: bool,
    /// What this round read of it.
    pub documents: Vec<Document<'a>>,
}

#[derive(Clone, Copy)]
pub struct Document<'a> {
    /// The key of the index's child; absent for the source's own document.
    pub child: Option<FileKey>,
    /// A child that the index has long named, read for the first time.
    pub archive: bool,
    pub listing: &'a Listing,
}

/// One site's history as it was before the round. Each question costs the same however long that is.
pub trait Stored {
    fn look_up(&self, key: Key) -> Result<Option<Known>>;
    fn row(&self, id: ArticleId) -> Result<Option<ArticleRow>>;
    /// The newest first.
    fn with_trait(&self, shared: Trait, limit: u32) -> Result<Vec<ArticleId>>;
    /// By first sighting and id, the newest first.
    fn rows_before(&self, before: (Time, ArticleId), limit: u32) -> Result<Vec<ArticleRow>>;
    fn sightings(&self, id: ArticleId) -> Result<Vec<(SourceId, Sighting)>>;
    fn current_links(&self, source: SourceId, child: Option<FileKey>) -> Result<Vec<CurrentLink>>;
    /// The highest that any site's article has had.
    fn last_id(&self) -> Result<ArticleId>;
}

pub enum Step {
    /// These pages should be checked before the round is recorded.
    Check(Vec<Target>),
    Done(Box<Outcome>),
}

#[derive(Debug, Default)]
pub struct Outcome {
    pub writes: Writes,
    /// The articles that have come to count as new.
    pub arrivals: Vec<Article>,
    /// Those that no source need list any more: taken down, merged away, or found to be old or no story.
    pub withdrawn: Vec<ArticleId>,
    /// The sources in which links both came and went.
    pub turned_over: Vec<SourceId>,
}

impl Round<'_> {
    /// The keys of the home page and of the sources, which are no stories whoever lists them.
    pub(super) fn own_keys(&self) -> FxHashSet<Key> {
        self.sources.iter().map(|source| source.url).chain([self.home]).map(Key::of).collect()
    }
}
