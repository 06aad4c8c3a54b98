//! Where to look first, going by the index alone.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;
use url::{Position, Url};
use xxhash_rust::xxh3::xxh3_64;

use crate::core::{Span, Time};
use crate::read::listing::Child;
use crate::urls::FileKey;

/// A news sitemap holds two days, so a child that changed since may have news.
pub const RECENT: Span = Span::days(2);
/// More children than this within a minute of the newest were stamped with the time of the request.
const STAMPED_ALIKE: usize = 8;

const NEWS_WORDS: [&str; 6] = ["news", "googlenews", "latest", "recent", "today", "current"];
const STORY_WORDS: [&str; 4] = ["post", "article", "story", "stories"];
#[rustfmt::skip]
const OTHER_WORDS: [&str; 16] = [
    "tag", "category", "categories", "taxonomy", "taxonomies", "topic", "keyword", "author", "user", "page", "static", "image",
    "video", "attachment", "product", "newsletter",
];

/// What a child's name suggests that it holds, likeliest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Hint {
    News,
    Stories,
    Nothing,
    /// Tags, authors, static pages.
    Other,
}

/// What the index says of a child's last change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stamp {
    Recent,
    /// None, or the one that all have.
    Silent,
    Old,
}

#[derive(Clone, Debug)]
pub struct IndexEntry {
    pub child: Child,
    pub key: FileKey,
    /// Shared by children whose names differ only in their numbers: the pages of one list.
    pub family: u64,
    pub hint: Hint,
    pub stamp: Stamp,
    /// The child is recent, or it stands where its family grows: the highest or lowest number, or the latest date.
    pub is_head: bool,
    /// The child's position in the index.
    pub place: usize,
}

pub fn likeliest_first(children: &[Child], now: Time) -> Vec<IndexEntry> {
    let newest = children.iter().filter_map(|child| child.modified).max();
    let is_newest =
        |child: &Child| child.modified.zip(newest).is_some_and(|(at, newest)| newest - at <= Span::minutes(1));
    let stamped_alike = children.iter().filter(|child| is_newest(child)).count() > STAMPED_ALIKE;
    let entry = |(place, child): (usize, &Child)| {
        let stamp = match child.modified {
            Some(_) if stamped_alike && is_newest(child) => Stamp::Silent,
            Some(at) if now - at <= RECENT => Stamp::Recent,
            Some(_) => Stamp::Old,
            None => Stamp::Silent,
        };
        let (key, family, hint) = (FileKey::of(&child.url), family(&child.url), hint(&child.url));
        IndexEntry { child: child.clone(), key, family, hint, stamp, is_head: false, place }
    };
    let mut entries: Vec<_> = children.iter().enumerate().map(entry).collect();
    if entries.iter().all(|entry| entry.hint == Hint::Other) {
        for entry in &mut entries {
            entry.hint = Hint::Nothing;
        }
    }

    // How far each stands from an end of its family: the highest number is 0, the lowest 1, and so inward.
    let mut families: FxHashMap<u64, Vec<usize>> = FxHashMap::default();
    for entry in &entries {
        families.entry(entry.family).or_default().push(entry.place);
    }
    let inward = |at: usize, of: usize| ((of - 1 - at) * 2).min(at * 2 + 1);
    let mut depths = vec![0; entries.len()];
    for members in families.values_mut() {
        members.sort_by_cached_key(|place| numbers(&children[*place].url));
        for (at, place) in members.iter().enumerate() {
            depths[*place] = inward(at, members.len());
        }
        let dated = members.iter().filter(|place| entries[**place].stamp != Stamp::Silent);
        if let Some(latest) = dated.max_by_key(|place| children[**place].modified) {
            depths[*latest] = 0;
        }
    }
    for entry in &mut entries {
        entry.is_head = entry.stamp == Stamp::Recent || depths[entry.place] < 2;
    }
    entries.sort_by_key(|entry| {
        let changed = if entry.stamp == Stamp::Silent { None } else { entry.child.modified };
        let class = (!entry.is_head, entry.hint == Hint::Other, entry.stamp);
        (
            class,
            depths[entry.place].min(2),
            entry.hint,
            Reverse(changed),
            depths[entry.place],
            inward(entry.place, children.len()),
        )
    });
    entries
}

fn family(url: &Url) -> u64 {
    let letters: Vec<u8> = url[Position::BeforeHost..].bytes().filter(u8::is_ascii_alphabetic).collect();
    xxh3_64(&letters)
}

fn numbers(url: &Url) -> Vec<u64> {
    url[Position::BeforePath..].split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok()).collect()
}

fn hint(url: &Url) -> Hint {
    // `?page=2` is no page sitemap, so of a query only the values count.
    let values = url.query_pairs().map(|(_, value)| value).collect::<Vec<_>>().join(" ");
    let name = format!("{} {values}", url.path()).to_ascii_lowercase().replace("sitemap", " ");
    let has = |words: &[&str]| {
        let is_listed =
            |word: &str| words.contains(&word) || word.strip_suffix('s').is_some_and(|one| words.contains(&one));
        name.split(|c: char| !c.is_ascii_alphabetic()).any(is_listed)
    };
    if has(&OTHER_WORDS) {
        Hint::Other
    } else if has(&NEWS_WORDS) {
        Hint::News
    } else if has(&STORY_WORDS) {
        Hint::Stories
    } else {
        Hint::Nothing
    }
}
