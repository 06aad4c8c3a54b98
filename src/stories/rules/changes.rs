//! What each document lists now, against what it listed before.

use anyhow::Result;
use rustc_hash::FxHashMap;
use url::Url;

use super::boxes::{self, BlockStanding, CategoryPage};
use super::entry::Slot;
use super::outcome::Stored;
use super::tokens;
use crate::core::{StoryId, Time};
use crate::read::listing::{Format, Link, Listing};
use crate::sources::poll::Part;
use crate::sources::round::{Round, RoundSource, Timing};
use crate::stories::rows::{CurrentLink, TitleHash};
use crate::stories::state::{Habits, PageBlocks, StoriesState};
use crate::urls::Key;

pub struct Change<'a> {
    pub source: &'a RoundSource<'a>,
    pub at: Time,
    pub timing: Timing,
    pub document: &'a Part,
    /// One per key. Those that have entered have no story yet.
    pub current: Vec<CurrentLink>,
    /// The links that are new here, or new in the own list.
    pub entered: Vec<Entered<'a>>,
    pub gone: Vec<Gone>,
    pub retitled: Vec<Retitled<'a>>,
}

/// A link that has stayed, under another headline.
pub struct Retitled<'a> {
    pub story: StoryId,
    pub former: TitleHash,
    pub title: &'a str,
}

/// A document's links against those that it had before.
struct Compared<'a> {
    current: Vec<CurrentLink>,
    entered: Vec<Entered<'a>>,
    retitled: Vec<Retitled<'a>>,
}

pub struct Entered<'a> {
    pub link: &'a Link,
    pub standing: BlockStanding,
    /// The link's position among the current links.
    pub position: usize,
    /// Absent for a pruned story.
    pub slot: Option<Slot>,
}

pub struct Gone {
    pub story: StoryId,
    /// The link left while older stories stayed, so it was taken out rather than pushed off.
    pub early: bool,
}

impl Change<'_> {
    /// Nearly the whole list is new, so stories may have come and gone between two polls.
    pub fn overflowed(&self) -> bool {
        let own = self.current.iter().filter(|link| link.own).count();
        let entered = self.entered.iter().filter(|entered| self.current[entered.position].own).count();
        self.document.child.is_none() && !self.gone.is_empty() && own >= 3 && entered * 5 >= own * 4
    }
}

fn key(habits: &Habits, link: &Link) -> Key {
    if habits.empty_parameters.is_empty() {
        return link.key;
    }
    tokens::address_with_query(link).map_or(link.key, |url| habits.key(&url))
}

fn keys(habits: &Habits, listing: &Listing) -> Vec<Key> {
    listing.links.iter().map(|link| key(habits, link)).collect()
}

/// For each link of one of the source's documents: the key under which it is stored, and whether it
/// stands in the own list.
pub fn keys_and_own(site: &StoriesState, source: &PageBlocks, listing: &Listing) -> (Vec<Key>, Vec<bool>) {
    let standings = boxes::standings(&site.boxes, &source.blocks, listing);
    (keys(&site.habits, listing), standings.into_iter().map(|standing| standing == BlockStanding::Own).collect())
}

/// The documents whose links differ from last time: sitemaps, then feeds, then pages, since a story
/// takes its address from the first to list it.
pub fn find<'a>(
    round: &'a Round,
    site: &mut StoriesState,
    sources: &mut [PageBlocks],
    stored: &dyn Stored,
) -> Result<Vec<Change<'a>>> {
    let mut documents = Vec::new();
    for (position, source) in round.sources.iter().enumerate().rev() {
        for document in source.parts() {
            let previous = stored.current_links(source.id, document.child)?;
            let keys = keys(&site.habits, &document.listing);
            tokens::learn(&mut site.habits, &document.listing.links, &keys, &previous, stored)?;
            doubt_empty_parameters(&mut site.habits, &document.listing);
            documents.push((position, document, previous));
        }
    }
    let read: Vec<_> = (documents.iter())
        .map(|(position, document, _)| (*position, *document, keys(&site.habits, &document.listing)))
        .collect();
    let pages = read.iter().filter(|(_, document, _)| document.listing.format == Format::Page);
    let pages =
        pages.map(|(position, document, keys)| CategoryPage { position: *position, listing: &document.listing, keys });
    boxes::learn(&mut site.boxes, sources, &pages.collect::<Vec<_>>(), round, stored)?;

    let mut changes = Vec::new();
    for ((position, document, keys), (.., previous)) in read.into_iter().zip(documents) {
        let source = &round.sources[position];
        let Some(poll) = source.poll else { continue };
        let standings = boxes::standings(&site.boxes, &sources[position].blocks, &document.listing);
        let Compared { current, entered, retitled } = compare(&previous, &document.listing.links, &keys, &standings);
        let gone = gone(&previous, &current);
        let own_count = |links: &[CurrentLink]| links.iter().filter(|link| link.own).count();
        let has_moved = !entered.is_empty() || !gone.is_empty() || own_count(&previous) != own_count(&current);
        if has_moved || !retitled.is_empty() {
            let (at, timing) = (poll.at, source.timing);
            changes.push(Change { source, at, timing, document, current, entered, gone, retitled });
        }
    }
    Ok(changes)
}

/// A parameter is not empty after all if a feed or sitemap tells two headlines or times apart by it alone.
fn doubt_empty_parameters(habits: &mut Habits, listing: &Listing) {
    if habits.empty_parameters.is_empty() || listing.format == Format::Page {
        return;
    }
    let mut first: FxHashMap<Key, &Link> = FxHashMap::default();
    for (key, link) in keys(habits, listing).into_iter().zip(&listing.links) {
        let other = *first.entry(key).or_insert(link);
        let has_other_title = other.title.as_ref().zip(link.title.as_ref()).is_some_and(|(one, other)| one != other);
        let has_other_time = other.published.zip(link.published).is_some_and(|(one, other)| one != other);
        if has_other_title || has_other_time {
            for url in [other, link].iter().filter_map(|link| Url::parse(&link.url).ok()) {
                for (name, _) in url.query_pairs() {
                    habits.empty_parameters.remove(&*name);
                }
            }
        }
    }
}

fn compare<'a>(previous: &[CurrentLink], links: &'a [Link], keys: &[Key], standings: &[BlockStanding]) -> Compared<'a> {
    let previous: FxHashMap<_, _> = previous.iter().map(|link| (link.key, link)).collect();
    let mut positions = FxHashMap::with_capacity_and_hasher(links.len(), Default::default());
    let (mut current, mut firsts) = (Vec::<CurrentLink>::with_capacity(links.len()), Vec::with_capacity(links.len()));
    let mut retitled = Vec::new();
    for ((link, key), standing) in links.iter().zip(keys).zip(standings) {
        let position = *positions.entry(*key).or_insert_with(|| {
            let (before, title) = (previous.get(key), link.title.as_deref().map(TitleHash::of));
            let story = before.and_then(|before| before.story);
            if let Some(former) = before.and_then(|before| before.title).filter(|former| Some(*former) != title)
                && let Some((story, title)) = story.zip(link.title.as_deref())
            {
                retitled.push(Retitled { story, former, title });
            }
            current.push(CurrentLink { key: *key, story, own: false, title });
            firsts.push((link, *standing));
            current.len() - 1
        });
        current[position].own |= *standing == BlockStanding::Own;
    }
    let is_new = |link: &CurrentLink| previous.get(&link.key).is_none_or(|before| link.own && !before.own);
    let entered = firsts.into_iter().enumerate().filter(|(position, _)| is_new(&current[*position]));
    let entered =
        entered.map(|(position, (link, standing))| Entered { link, standing, position, slot: None }).collect();
    Compared { current, entered, retitled }
}

fn gone(previous: &[CurrentLink], current: &[CurrentLink]) -> Vec<Gone> {
    if previous.is_empty() {
        return Vec::new();
    }
    let listed: rustc_hash::FxHashSet<_> = current.iter().map(|link| link.key).collect();
    let left: Vec<_> = previous.iter().filter(|link| !listed.contains(&link.key)).collect();
    // Ids grow with time. A few old stories may be pinned, so the lower quartile stands for the oldest.
    let mut stayed: Vec<_> =
        current.iter().filter(|link| link.own && !left.is_empty()).filter_map(|link| link.story).collect();
    stayed.sort_unstable();
    let old = stayed.get(stayed.len() / 4);
    let gone = |link: &CurrentLink| {
        Some(Gone { story: link.story?, early: link.own && old.is_some_and(|old| Some(*old) < link.story) })
    };
    left.into_iter().filter_map(gone).collect()
}
