//! Marks, and how far each can be trusted to put an article on a source.

use std::collections::BTreeMap;

use url::Url;
use xxhash_rust::xxh3::xxh3_64;

use crate::model::summary::{Mark, Recent, Record};
use crate::model::{SourceId, Span, Time};

const EXAMPLES_TO_TRUST: u16 = 10;
const EXAMPLES_TO_STAND_ALONE: u16 = 140;
const MOST_SKIPPED: f32 = 0.15;
/// The chance of a skip that is assumed even for a perfect record. Two such witnesses convict.
const LEAST_SKIPPED: f32 = 0.004;
/// Records are halved at this many examples, so that old habits fade.
const MEMORY: u16 = 300;
/// Feeds that label with keywords would otherwise add marks without end.
pub const MOST_MARKS: usize = 200;
const LABELS_PER_ARTICLE: usize = 4;

pub type Records = BTreeMap<Mark, Record>;

fn hash(text: &str) -> u32 {
    xxh3_64(text.trim().to_lowercase().as_bytes()) as u32
}

pub fn of_labels(feed: SourceId, labels: &[String]) -> impl Iterator<Item = Mark> {
    labels.iter().take(LABELS_PER_ARTICLE).map(move |label| Mark::Label(feed, hash(label)))
}

pub fn of_section(section: &str) -> Mark {
    Mark::Section(hash(section))
}

/// The host and the first folders of the path, leaving out dates and ids.
pub fn of_url(url: &Url) -> Vec<Mark> {
    let folders = url.path().trim_end_matches('/').rsplit_once('/').map_or("", |(folders, _)| folders);
    let named = folders.split('/').filter(|folder| folder.chars().any(char::is_alphabetic) && folder.len() <= 60);
    let mut prefix = url.host_str().unwrap_or_default().to_owned();
    let mut marks = vec![Mark::Prefix(hash(&prefix))];
    for folder in named.take(3) {
        prefix = format!("{prefix}/{folder}");
        marks.push(Mark::Prefix(hash(&prefix)));
    }
    marks
}

/// What `source` could be judged by. It is no witness to itself, so an article that no other
/// source lists has no marks at all.
pub fn seen_by_others(article: &Recent, source: SourceId) -> Vec<Mark> {
    let mut marks: Vec<_> =
        article.listed.iter().filter(|other| **other != source).map(|other| Mark::ListedBy(*other)).collect();
    if !marks.is_empty() {
        marks.extend(article.marks.iter().filter(|mark| !matches!(mark, Mark::Label(feed, _) if *feed == source)));
    }
    marks
}

/// The mark that most surely puts this article on the source, unless another speaks against it.
pub fn voucher(records: &Records, marks: &[Mark]) -> Option<Mark> {
    let record = |mark: &Mark| records.get(mark).copied().unwrap_or_default();
    let trusted = marks.iter().filter(|mark| is_trusted(mark, record(mark)));
    let best = *trusted.min_by(|a, b| skip_chance(records, a).total_cmp(&skip_chance(records, b)).then(a.cmp(b)))?;
    let against = |mark: &Mark| {
        let Record { hits, misses, .. } = record(mark);
        // "Whatever the sitemap lists" says little about a desk that this source has never carried.
        let doubtful_from = match mark {
            _ if names_a_desk(&best) => EXAMPLES_TO_TRUST,
            Mark::Section(_) | Mark::ListedBy(_) | Mark::Origin => 0,
            Mark::Label(..) | Mark::Prefix(_) => 2,
        };
        hits == 0 && misses >= doubtful_from
    };
    (!marks.iter().any(against)).then_some(best)
}

fn names_a_desk(mark: &Mark) -> bool {
    matches!(mark, Mark::Label(..) | Mark::Section(_))
}

/// Any other mark may be on every article, and one desk's batch would then look like a rule.
fn is_trusted(mark: &Mark, record: Record) -> bool {
    record.hits >= EXAMPLES_TO_TRUST && skip_rate(record) <= MOST_SKIPPED && (record.lasting || names_a_desk(mark))
}

fn skip_rate(record: Record) -> f32 {
    f32::from(record.misses) / (f32::from(record.hits) + f32::from(record.misses)).max(1.0)
}

/// The chance that a healthy source leaves out an article with this mark.
pub fn skip_chance(records: &Records, mark: &Mark) -> f32 {
    records.get(mark).map_or(1.0, |record| skip_rate(*record).max(LEAST_SKIPPED))
}

/// A long record without one miss.
pub fn is_flawless(records: &Records, mark: &Mark) -> bool {
    records.get(mark).is_some_and(|record| record.hits >= EXAMPLES_TO_STAND_ALONE && record.misses == 0)
}

pub fn add_hit(records: &mut Records, mark: Mark, at: Time, lasting_after: Span) {
    let record = records.entry(mark).or_default();
    record.hits += 1;
    record.lasting |= at - *record.first_hit.get_or_insert(at) >= lasting_after;
    fade(record);
}

pub fn add_misses(records: &mut Records, mark: Mark, count: u16) {
    let record = records.entry(mark).or_default();
    record.misses += count.min(MEMORY);
    fade(record);
}

fn fade(record: &mut Record) {
    if record.hits + record.misses > MEMORY {
        // A rare hit must not vanish, or the mark would come to speak against the source.
        record.hits = record.hits.div_ceil(2);
        record.misses /= 2;
    }
}

/// An editor has begun to choose, so the mark must earn its trust again.
pub fn drop_mark(records: &mut Records, mark: Mark) {
    records.insert(mark, Record { hits: 1, misses: 4, ..Record::default() });
}

/// Keeps the marks with the most examples.
pub fn trim(records: &mut Records) {
    if records.len() > MOST_MARKS {
        let mut ranked: Vec<_> = std::mem::take(records).into_iter().collect();
        ranked.sort_by_key(|(_, record)| std::cmp::Reverse(u32::from(record.hits) * 20 + u32::from(record.misses)));
        records.extend(ranked.into_iter().take(MOST_MARKS * 3 / 4));
    }
}
