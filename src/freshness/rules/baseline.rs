//! Marks from the first round. The feed and the sitemap list the last day or two, and each source's
//! own list shows which of those stories it took, so witnesses need not wait for new ones.

use rustc_hash::FxHashMap;
use url::Url;

use super::inputs::Inputs;
use super::marks::{Records, SectionHints};
use super::shares::BROAD;
use crate::core::{Channel, SourceId, Time};
use crate::freshness::rules;
use crate::freshness::state::{MarkRecord, Witnesses};
use crate::read::listing::{Format, Link, Listing};
use crate::sources::poll::Part;
use crate::sources::round::{Round, RoundSource};
use crate::stories::marks::{self, Mark};
use crate::stories::rules::OwnLists;
use crate::stories::state::Recent;
use crate::urls::Key;

/// Enough for ten examples from each busy desk. A sitemap's other thousands would only cost time.
const STORIES: usize = 200;

/// One document of a source. For each link: its key, and whether it stands in the own list.
struct OwnList<'a> {
    source: SourceId,
    listing: &'a Listing,
    keys: Vec<Key>,
    own: Vec<bool>,
}

/// Empty unless the round holds a source's first poll.
pub fn of_round(round: &Round, own_lists: &OwnLists) -> Vec<Recent> {
    if !round.sources.iter().any(|source| source.good_poll().is_some() && source.timing.after.is_none()) {
        return Vec::new();
    }
    let mut lists = Vec::new();
    for (position, source) in round.sources.iter().enumerate() {
        for Part { listing, .. } in source.parts() {
            let (keys, own) = own_lists.keys_and_own(position, listing);
            lists.push(OwnList { source: source.id, listing, keys, own });
        }
    }
    baseline(&lists, round.now)
}

/// The newest dated stories in these lists, oldest first, with their marks and the sources that list them.
fn baseline(lists: &[OwnList], now: Time) -> Vec<Recent> {
    // A sitemap without times of publication is no news sitemap, and may be rebuilt only at night.
    let is_prompt = |OwnList { listing, .. }: &&OwnList| {
        listing.format != Format::Sitemap || listing.links.iter().any(|link| link.published.is_some())
    };
    let links = lists.iter().flat_map(|list| list.keys.iter().zip(&list.listing.links));
    let dated = links.filter_map(|(key, link)| Some((link.published.filter(|time| *time <= now)?, *key, link)));
    let mut stories = newest(dated.collect());
    for OwnList { source, listing, keys, own } in lists.iter().filter(is_prompt) {
        for ((link, key), _) in listing.links.iter().zip(keys).zip(own).filter(|(_, own)| **own) {
            if let Some(story) = stories.get_mut(key).filter(|story| !story.listed.contains(source)) {
                story.listed.push(*source);
                story.marks.extend(marks::of_labels(*source, &link.labels));
            }
        }
    }
    let mut stories: Vec<_> = stories.into_values().collect();
    stories.sort_by_key(Recent::time);
    stories
}

fn newest(mut links: Vec<(Time, Key, &Link)>) -> FxHashMap<Key, Recent> {
    links.sort_unstable_by_key(|(time, key, _)| std::cmp::Reverse((*time, *key)));
    links.dedup_by_key(|(_, key, _)| *key);
    let story = |(time, key, link): (Time, Key, &Link)| {
        let marks = Url::parse(&link.url).map(|url| marks::of_url(&url)).unwrap_or_default();
        (key, Recent { first_seen: time, published: Some(time), marks, ..Recent::default() })
    };
    links.into_iter().take(STORIES).map(story).collect()
}

impl Witnesses {
    /// Keeps only what speaks for the source. One pinned story makes a list seem to reach far back
    /// and to skip much, and such misses would take days to outweigh.
    pub(super) fn learn_from_baseline(&mut self, source: &RoundSource, inputs: &Inputs) {
        if !self.records.is_empty() {
            return;
        }
        let own: Vec<_> = inputs.baseline.iter().filter(|story| story.listed.contains(&source.id)).collect();
        let Some(newest) = own.last() else { return };
        // The oldest few may be pinned.
        let reach = own[own.len() / 5].time()..=newest.time();
        let mut records = Records::new();
        for story in inputs.baseline {
            let listed = story.listed.contains(&source.id);
            if listed || reach.contains(&story.time()) {
                rules::marks::learn(
                    &mut records,
                    &rules::marks::seen_by_others(story, source.id),
                    listed,
                    story.time(),
                    inputs,
                );
            }
        }

        let is_page = source.config.channel == Channel::Category;
        let hints = SectionHints::of(source, &records);
        if is_page {
            // While one desk alone is at work, a mark that is on every story looks like that desk's.
            records.retain(|mark, record| {
                record.hits > 0 && (rules::marks::names_a_desk(mark) || hints.include(mark) || !is_common(mark, inputs))
            });
        }
        // A short feed has every desk's stories, so a page that lacks most of them need not be picking.
        let of_story = records.iter().filter(|(mark, _)| !matches!(mark, Mark::ListedBy(_))).map(|(_, record)| record);
        let commonest = of_story.max_by_key(|record| (record.hits, std::cmp::Reverse(record.misses)));
        self.selective = commonest.is_some_and(|record| rules::marks::is_often_skipped(*record));
        // What a feed never carries must go on speaking against the marks that are on every story.
        records.retain(|_, record: &mut MarkRecord| record.hits == 0 || !rules::marks::is_often_skipped(*record));
        rules::marks::trim(&mut records);
        self.records = records;
    }
}

fn is_common(mark: &Mark, inputs: &Inputs) -> bool {
    let has_it = |story: &&Recent| match mark {
        Mark::ListedBy(source) => story.listed.contains(source),
        _ => story.marks.contains(mark),
    };
    inputs.baseline.iter().filter(has_it).count() as f32 > inputs.baseline.len() as f32 * BROAD
}
