//! Marks, and how far each can be trusted to put a story on a source.

use std::collections::BTreeMap;

use percent_encoding::percent_decode_str;

use super::inputs::Inputs;
use crate::config::Source;
use crate::core::{Channel, SourceId, Time};
use crate::freshness::state::MarkRecord;
use crate::sources::round::RoundSource;
use crate::stories::marks::{Mark, hash, link_hash};
use crate::stories::state::Recent;

/// A page that skips half of a desk's stories lists ten in a row once in a thousand times.
const EXAMPLES_TO_TRUST: u16 = 10;
/// About a week of a busy desk. With fewer, one withdrawn or misfiled story could still be news to us.
const EXAMPLES_TO_STAND_ALONE: u16 = 140;
/// Above this it would take more than six overdue stories to convict, and the page is curated.
const MOST_SKIPPED: f32 = 0.15;
/// The chance of a skip that is assumed even for a perfect record. Two such witnesses convict.
const LEAST_SKIPPED: f32 = 0.004;
/// A section hint starts as if one story in this many had been skipped. Eight such witnesses convict.
const HINT_ODDS: f32 = 4.0;
/// A small desk takes weeks to write ten stories. With this many, and none passed over, a page shows whose it is.
const EXAMPLES_TO_HINT: u16 = 5;
/// The chance of a skip at which three witnesses convict.
pub const THREE_CONVICT: f32 = 0.025;
/// Hits must span this many times `missing_after` to be more than one desk's batch.
const LASTING: i64 = 9;
/// Records are halved at this many examples, so that old habits fade.
const MEMORY: u16 = 300;
/// Feeds that label with keywords would otherwise add marks without end.
pub const MOST_MARKS: usize = 200;

pub type Records = BTreeMap<Mark, MarkRecord>;

/// The marks that point at a section's page before they are trusted: a link to it, its name as a label,
/// its address as a folder, and the section that it has listed most.
pub struct SectionHints(Vec<u32>);

impl SectionHints {
    pub fn of(source: &RoundSource, records: &Records) -> Self {
        let Source { channel, name, url, .. } = source.config;
        if *channel != Channel::Category || source.is_home {
            return Self(Vec::new());
        }
        let mut hashes = vec![link_hash(url), hash(name)];
        // With a query, the path is shared by every section.
        if url.query().is_none() {
            let path = url.path().trim_end_matches('/');
            let slug = percent_decode_str(path.rsplit('/').next().unwrap_or_default()).decode_utf8_lossy();
            let folder = format!("{}{path}", url.host_str().unwrap_or_default());
            hashes.extend([hash(&slug), hash(&slug.replace('-', " ")), hash(&folder)]);
        }
        let sections = records.iter().filter_map(|(mark, record)| match mark {
            Mark::Section(hash) if record.hits >= EXAMPLES_TO_HINT => Some((record.hits, *hash)),
            _ => None,
        });
        hashes.extend(sections.max().map(|(_, hash)| hash));
        Self(hashes)
    }

    pub fn include(&self, mark: &Mark) -> bool {
        match mark {
            Mark::Label(_, hash) | Mark::Section(hash) | Mark::Topic(hash) | Mark::Link(hash) | Mark::Prefix(hash) => {
                self.0.contains(hash)
            }
            Mark::ListedBy(_) | Mark::Origin | Mark::Announced => false,
        }
    }

    /// The section hint among these marks, unless the source has passed over a story that had one.
    pub fn predictor(&self, records: &Records, marks: &[Mark]) -> Option<Mark> {
        let record = |mark: &Mark| records.get(mark).copied().unwrap_or_default();
        let pointing = || marks.iter().filter(|mark| self.include(mark));
        let best = pointing().max_by_key(|mark| record(mark).hits)?;
        let refuted = pointing().any(|mark| record(mark).misses > 0)
            || marks.iter().any(|mark| record(mark).hits == 0 && record(mark).misses >= EXAMPLES_TO_TRUST);
        (!refuted).then_some(*best)
    }
}

/// What `source` could be judged by. It is no witness to itself, so a story that no other
/// source lists has no marks at all, unless the CMS has told of it.
pub fn seen_by_others(story: &Recent, source: SourceId) -> Vec<Mark> {
    let mut marks: Vec<_> =
        story.listed.iter().filter(|other| **other != source).map(|other| Mark::ListedBy(*other)).collect();
    if !marks.is_empty() || story.is_announced() {
        marks.extend(story.marks.iter().filter(|mark| !matches!(mark, Mark::Label(feed, _) if *feed == source)));
    }
    marks
}

/// The mark that most surely puts this story on the source, unless another speaks against it.
pub fn predictor(records: &Records, marks: &[Mark]) -> Option<Mark> {
    let record = |mark: &Mark| records.get(mark).copied().unwrap_or_default();
    let trusted = marks.iter().filter(|mark| is_trusted(records, mark));
    let best = *trusted.min_by(|a, b| skip_chance(records, a).total_cmp(&skip_chance(records, b)).then(a.cmp(b)))?;
    let against = |mark: &Mark| {
        let MarkRecord { hits, misses, .. } = record(mark);
        // "Whatever the sitemap lists" says little about a desk that this source has never carried.
        let doubtful_from = match mark {
            _ if names_a_desk(&best) => EXAMPLES_TO_TRUST,
            // A baseline is read without its stories' pages.
            Mark::Section(_) if !records.keys().any(|mark| matches!(mark, Mark::Section(_))) => 1,
            Mark::Section(_) | Mark::ListedBy(_) | Mark::Origin => 0,
            // The CMS may have begun to tell only now.
            Mark::Announced => EXAMPLES_TO_TRUST,
            Mark::Label(..) | Mark::Topic(_) | Mark::Link(_) | Mark::Prefix(_) => 2,
        };
        hits == 0 && misses >= doubtful_from
    };
    (!marks.iter().any(against)).then_some(best)
}

pub fn names_a_desk(mark: &Mark) -> bool {
    matches!(mark, Mark::Label(..) | Mark::Section(_))
}

/// Any other mark may be on every story, and one desk's batch would then look like a rule.
pub fn is_trusted(records: &Records, mark: &Mark) -> bool {
    records.get(mark).is_some_and(|record| {
        record.hits >= EXAMPLES_TO_TRUST && !is_often_skipped(*record) && (record.lasting || names_a_desk(mark))
    })
}

pub fn is_often_skipped(record: MarkRecord) -> bool {
    skip_rate(record) > MOST_SKIPPED
}

fn skip_rate(record: MarkRecord) -> f32 {
    f32::from(record.misses) / (f32::from(record.hits) + f32::from(record.misses)).max(1.0)
}

/// The chance that a healthy source leaves out a story with this mark.
pub fn skip_chance(records: &Records, mark: &Mark) -> f32 {
    let record = records.get(mark).copied().unwrap_or_default();
    match mark {
        // Only a second request past the cache convicts on the origin's word.
        Mark::Origin => 1.0,
        _ if record.misses > 0 || is_trusted(records, mark) => skip_rate(record).max(LEAST_SKIPPED),
        _ if record.hits >= EXAMPLES_TO_HINT => THREE_CONVICT,
        _ => 1.0 / (f32::from(record.hits) + HINT_ODDS),
    }
}

/// A long record without one miss.
pub fn is_flawless(records: &Records, mark: &Mark) -> bool {
    records.get(mark).is_some_and(|record| record.hits >= EXAMPLES_TO_STAND_ALONE && record.misses == 0)
}

/// Counts one story, which came out `at` that time, for or against each of its marks.
pub fn learn(records: &mut Records, marks: &[Mark], listed: bool, at: Time, inputs: &Inputs) {
    for mark in marks {
        let record = records.entry(*mark).or_default();
        if listed {
            record.hits += 1;
            record.lasting |= at - *record.first_hit.get_or_insert(at) >= inputs.alerts().missing_after * LASTING;
        } else {
            record.misses += 1;
        }
        fade(record);
    }
}

pub fn add_misses(records: &mut Records, mark: Mark, count: u16) {
    let record = records.entry(mark).or_default();
    record.misses += count.min(MEMORY);
    fade(record);
}

fn fade(record: &mut MarkRecord) {
    if record.hits + record.misses > MEMORY {
        // A rare hit must not vanish, or the mark would come to speak against the source.
        record.hits = record.hits.div_ceil(2);
        record.misses /= 2;
    }
}

/// An editor has begun to choose, so the mark must earn its trust again.
pub fn drop_mark(records: &mut Records, mark: Mark) {
    records.insert(mark, MarkRecord { hits: 1, misses: 4, ..MarkRecord::default() });
}

/// Keeps the marks with the most examples. A hit is worth many misses, since every other desk brings those.
pub fn trim(records: &mut Records) {
    if records.len() > MOST_MARKS {
        let mut ranked: Vec<_> = std::mem::take(records).into_iter().collect();
        ranked.sort_by_key(|(_, record)| std::cmp::Reverse(u32::from(record.hits) * 20 + u32::from(record.misses)));
        records.extend(ranked.into_iter().take(MOST_MARKS * 3 / 4));
    }
}
