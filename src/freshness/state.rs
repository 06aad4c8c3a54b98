//! What the rules on freshness remember.

use std::collections::{BTreeMap, VecDeque};

use serde::{Deserialize, Serialize};
use serde_tuple::{Deserialize_tuple, Serialize_tuple};

use super::evidence::Missing;
use crate::core::{Span, StoryId, Time};
use crate::sources::rules::warnings::TimedSample;
use crate::store::states::{Remembered, is_default};
use crate::stories::marks::Mark;
use crate::urls::Key;

/// What the site as a whole publishes: how fast, and whether it shows.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Output {
    pub counted: Option<Time>,
    pub learned: BTreeMap<HourSlot, HourlyRate>,
    /// Hours of the present silence, learned only if it ends without an incident.
    pub pending: BTreeMap<HourSlot, f32>,
    pub silence: Silence,
    /// Stories that would usually have come in the present silence, and in the worst harmless one.
    pub expected: f32,
    pub most_expected: f32,
    /// Stories that came in the last hours, and that usually do. A holiday shows in their ratio.
    pub lately: f32,
    pub usually: f32,
    /// A running total of the stories that were due by the clock, at the pace of their day.
    pub due: f64,
    #[serde(skip_serializing_if = "is_default")]
    pub probe: Probe,
    #[serde(skip_serializing_if = "is_default")]
    pub unclaimed: Unclaimed,
    /// When a source last chose to leave out a story that its marks expected.
    pub last_skip: Option<Time>,
    /// How long the promptest source may take to list a story.
    pub allowance: Span,
    /// How many announced stories are newer than all that the lists show, and older than `missing_after`.
    pub waiting: usize,
    /// Every list is an old copy that no request gets past, at an hour whose usual output is not yet known.
    pub is_hidden_by_cache: bool,
}

impl Remembered for Output {
    const NAME: &str = "freshness";
}

/// The requests past the cache in the site's present silence.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Probe {
    pub asked: Option<Time>,
    /// Moves on to another source when one cannot be asked past its cache.
    pub turn: u8,
    /// A cache answered the last one.
    pub still_cached: bool,
    pub suspicion: Option<Suspicion>,
}

/// The origin has listed stories that no channel shows.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Suspicion {
    pub since: Time,
    pub probes: u8,
    /// A later probe has borne the first one out.
    pub confirmed: bool,
    /// Those of the last probe, and how many there have been in all.
    pub links: Vec<Key>,
    pub count: u32,
    /// Kept from probe to probe, since a short feed soon drops them.
    pub oldest: Vec<Missing>,
}

/// How often the site's stories reach no section. Such a story is unclaimed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Unclaimed {
    pub counted_up_to: StoryId,
    pub started: Option<Time>,
    pub stories: f32,
    pub unclaimed: f32,
    pub worst: Option<WorstRun>,
    /// Learned only if it was no freeze.
    pub run: UnclaimedRun,
}

/// The stories since unclaimed stories became commoner than usual.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct UnclaimedRun {
    pub surprise: f32,
    pub peak: f32,
    pub stories: f32,
    /// The newest unclaimed stories, and how many there have been in all.
    pub unclaimed: Vec<StoryId>,
    pub count: u32,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct HourlyRate {
    pub stories: f32,
    pub hours: f32,
}

/// An hour of a working day (0 to 23) or of a weekend day (24 to 47), in the site's zone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct HourSlot(pub u8);

/// The time since something new was last shown. Only time under watch counts.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Silence {
    pub last_broken: Option<Time>,
    pub times_broken: u32,
    pub watched: Span,
    /// The part of `watched` that fell on working days.
    pub on_workdays: Span,
    /// The longest that ended without an incident, and the sum of all such, in working time.
    pub longest: Span,
    pub total: Span,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Freshness {
    pub guard: Guard,
    /// The source is a section's page, and most of its last stories named no section.
    pub unlabelled: bool,
    pub newest: Newest,
    pub silence: Silence,
    /// The first good poll after the last gap.
    pub resumed: Time,
    /// For each recent poll with fresh links: how long one of them had surely been missing.
    pub lags: VecDeque<Span>,
    /// For each recent poll with fresh links: its time, their median delay, and whether an earlier
    /// poll had lacked them.
    pub delays: VecDeque<TimedSample>,
    /// When the last short freeze ended.
    pub short_freeze: Option<Time>,
    #[serde(skip_serializing_if = "is_default")]
    pub witnesses: Witnesses,
    pub rhythm: Rhythm,
    #[serde(skip_serializing_if = "is_default")]
    pub desks: Desks,
    #[serde(skip_serializing_if = "is_default")]
    pub copies: Copies,
}

/// Which sections' stories a feed or sitemap carries.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Desks {
    pub counted_up_to: StoryId,
    pub records: BTreeMap<Mark, DeskRecord>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct DeskRecord {
    /// Its stories that were listed in a row.
    pub listed: u16,
    #[serde(skip_serializing_if = "is_default")]
    pub lacking: Option<Lacking>,
}

/// A section's stories that a source has since passed over, all of them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lacking {
    pub first: Time,
    pub last: Time,
    pub count: u32,
    pub oldest: Vec<StoryId>,
}

/// Whether a source's answers come from servers or caches that are hours apart.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Copies {
    /// The newest story of its last answer.
    pub shown: StoryId,
    /// The newest story of the last answer that was old.
    pub old: Option<StoryId>,
    /// Whether each of its last answers was old. Empty while none was.
    pub answers: VecDeque<bool>,
}

impl Freshness {
    pub fn last_fresh_link(&self) -> Option<Time> {
        self.silence.last_broken
    }
}

impl Remembered for Freshness {
    const NAME: &str = "freshness";
}

impl Freshness {
    /// Nothing on its stories tells that they belong here, so a freeze in the CMS is left to rhythm.
    pub fn lacks_labels(&self) -> bool {
        self.unlabelled && matches!(self.guard, Guard::Rhythm | Guard::Learning)
    }
}

/// How far a source's own list has got. What is older was listed, skipped or pushed off.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Newest {
    pub id: StoryId,
    pub time: Time,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Witnesses {
    pub records: BTreeMap<Mark, MarkRecord>,
    /// Misses of the present silence, learned only if it was no freeze.
    pub pending: BTreeMap<Mark, u16>,
    pub learned_up_to: StoryId,
    /// The source's baseline showed a choice among its own desk's stories.
    pub selective: bool,
    /// The marks of the last stories that it listed.
    pub examples: VecDeque<Vec<Mark>>,
    /// Stories that its marks expect, and that it has yet to list.
    pub awaited: Vec<Awaited>,
    /// The overdue story for which the cache was last bypassed.
    pub probed: Option<StoryId>,
    /// When the cache was last bypassed.
    pub asked: Time,
}

/// How often stories with one mark ended up on one source.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct MarkRecord {
    pub hits: u16,
    pub misses: u16,
    /// When the hits began, and whether they have gone on for long enough to be no accident.
    pub first_hit: Option<Time>,
    pub lasting: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Awaited {
    pub id: StoryId,
    /// The story's time of publication, or else of first sighting.
    pub time: Time,
    /// When it could first have been listed.
    pub start: Time,
    pub noticed: Time,
    pub mark: Mark,
    /// No source lists it, so there is only the CMS's word for it.
    #[serde(default)]
    pub unlisted: bool,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Rhythm {
    #[serde(skip_serializing_if = "is_default")]
    pub learned: HourlyCounts,
    /// The present silence, learned only if it was no freeze.
    #[serde(skip_serializing_if = "is_default")]
    pub pending: HourlyCounts,
    pub counted_up_to: StoryId,
    pub counted: LastCount,
    pub started: Option<Time>,
    pub aged: Time,
    /// Of its own stories, those that would show as unclaimed if it froze.
    pub exposed: f32,
    #[serde(skip_serializing_if = "is_default")]
    pub signs: Signs,
    #[serde(skip_serializing_if = "is_default")]
    pub pace: Paces,
    #[serde(skip_serializing_if = "is_default")]
    pub peaks: Peaks,
}

/// The evidence in the present silence, as natural logarithms of odds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Signs {
    /// The links that did not come, going by the clock and going by the site's output.
    pub by_clock: f32,
    pub by_output: f32,
    pub unclaimed: f32,
    /// Plain counts of the links that were expected, in all and in the last hour or so, and of the
    /// unclaimed stories that were.
    pub expected: f32,
    pub expected_lately: f32,
    pub expected_unclaimed: f32,
    /// The unclaimed stories that another section has listed since.
    pub claimed_late: f32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct HourlyCounts {
    pub by_slot: BTreeMap<HourSlot, StoryCounts>,
    /// Monday first.
    pub by_day: [StoryCounts; 7],
}

/// The site's stories, this source's part of them, and those that no section of the site listed.
/// A tuple on disk, since a source has dozens.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "[f32; 3]", into = "[f32; 3]")]
pub struct StoryCounts {
    pub site: f32,
    pub own: f32,
    pub unclaimed: f32,
}

impl From<[f32; 3]> for StoryCounts {
    fn from([site, own, unclaimed]: [f32; 3]) -> Self {
        Self { site, own, unclaimed }
    }
}

impl From<StoryCounts> for [f32; 3] {
    fn from(counts: StoryCounts) -> Self {
        [counts.site, counts.own, counts.unclaimed]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize_tuple, Deserialize_tuple)]
pub struct LastCount {
    pub at: Time,
    /// The site's `due` at that time.
    pub due: f64,
}

/// How the last hours compare with the usual.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize_tuple, Deserialize_tuple)]
pub struct Paces {
    pub own: Pace,
    pub unclaimed: Pace,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize_tuple, Deserialize_tuple)]
pub struct Pace {
    pub came: f32,
    pub expected: f32,
}

/// Of the surprise at which harmless silences ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize_tuple, Deserialize_tuple)]
pub struct Peaks {
    pub count: f32,
    pub sum: f32,
    pub squares: f32,
}

/// The surprise of the worst harmless run, as of a time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize_tuple, Deserialize_tuple)]
pub struct WorstRun {
    pub at: Time,
    pub peak: f32,
}

/// The method that would notice if a source froze.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Guard {
    /// Too little history, so a lenient limit applies.
    #[default]
    Learning,
    Witnesses,
    Rhythm,
    /// A configured `stale_after`.
    Fixed,
    /// No other source shows what was published, so only `quiet` can tell.
    Site,
}
