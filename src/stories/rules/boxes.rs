//! Telling a page's own list from the boxes beside it. Class names and headings are hints in some
//! languages only, so behaviour decides.

mod history;
mod movement;
mod page;
mod siblings;

use std::collections::BTreeMap;

use anyhow::Result;
use rustc_hash::FxHashMap;

pub use self::history::BlockStanding;
pub use self::page::CategoryPage;
use self::page::{LIST, length};
use self::siblings::Siblings;
use super::outcome::Stored;
use crate::read::listing::{ElementRole, LinkBlock, Listing};
use crate::sources::round::Round;
use crate::stories::state::{BlockHistory, PageBlocks};
use crate::urls::Key;

/// Scores run from minus this to four times this, so one odd round changes nothing.
const SURE: i8 = 3;
const MOST_PLACES: usize = 300;

/// By place in the page template: above zero once sibling pages have shared its links.
type SharedPlaces = BTreeMap<u64, i8>;

pub fn learn(
    shared: &mut SharedPlaces,
    sources: &mut [PageBlocks],
    pages: &[CategoryPage],
    round: &Round,
    stored: &dyn Stored,
) -> Result<()> {
    compare_places(shared, pages);
    let mut siblings = Siblings::new(round, stored, pages);
    for page in pages {
        let blocks = candidates(shared, page.listing);
        history::observe(&mut sources[page.position].blocks, page, &blocks, &mut siblings)?;
    }
    Ok(())
}

fn compare_places(shared: &mut SharedPlaces, pages: &[CategoryPage]) {
    let mut by_place: BTreeMap<u64, BTreeMap<usize, Vec<Key>>> = BTreeMap::new();
    for page in pages {
        for block in &page.listing.blocks {
            let keys = by_place.entry(block.place).or_default().entry(page.position).or_default();
            keys.extend(block.links.iter().map(|link| page.keys[*link]));
        }
    }
    if shared.len() > MOST_PLACES && !pages.is_empty() {
        shared.retain(|place, _| by_place.contains_key(place));
    }
    for (place, blocks) in by_place.iter().filter(|(_, blocks)| blocks.len() >= 2).take(MOST_PLACES) {
        let mut pages_with: FxHashMap<Key, usize> = FxHashMap::default();
        for key in blocks.values().flatten() {
            *pages_with.entry(*key).or_default() += 1;
        }
        // A story stands on the home page and in its section, so two of three pages are not yet "most".
        let is_common = |key: &&Key| pages_with[*key] * 3 > blocks.len() * 2;
        let is_shared = |keys: &&Vec<Key>| keys.iter().filter(is_common).count() * 2 > keys.len();
        let is_box = blocks.values().filter(is_shared).count() * 2 > blocks.len();
        let score = shared.entry(*place).or_default();
        // Pages cached at different moments show different boxes, so disagreement counts for less.
        *score = (*score + if is_box { 2 } else { -1 }).clamp(-SURE, SURE * 4);
    }
}

/// The blocks that neither their markup nor sibling pages show to be boxes.
fn candidates<'a>(shared: &SharedPlaces, page: &'a Listing) -> Vec<&'a LinkBlock> {
    let score = |block: &LinkBlock| shared.get(&block.place).copied().unwrap_or_default();
    let largest = |keep: &dyn Fn(&LinkBlock) -> bool| {
        page.blocks.iter().filter(|block| keep(block)).rev().max_by_key(|block| block.links.len())
    };
    let (hinted, mut own): (Vec<_>, Vec<_>) =
        page.blocks.iter().filter(|block| score(block) <= 0).partition(|block| block.aside);
    // Some sections are built of the widget that stands under a story as "related".
    let related: Vec<_> = hinted.into_iter().filter(|block| block.role == ElementRole::Related).collect();
    if related.len() >= 2 && length(&related) > 2 * length(&own) {
        own.extend(related);
    } else {
        // A main list can be headed "Latest", too.
        let is_main_list =
            |block: &&LinkBlock| block.aside && block.role != ElementRole::Ranking && block.links.len() > 10;
        own.extend(largest(&|_| true).filter(is_main_list).filter(|block| score(block) < 0));
    }
    if length(&own) < LIST {
        // Twin pages share their lists, and a "most read" page is nothing but its box.
        let unshared_box = || if own.is_empty() { largest(&|block| score(block) <= 0) } else { None };
        let fallback = largest(&|block| !block.aside).or_else(unshared_box);
        own.extend(fallback.filter(|block| own.iter().all(|other| other.place != block.place)));
    }
    own
}

/// For each link, the best of the blocks that it stands in. All of a feed's or sitemap's links are its own.
pub fn standings(shared: &SharedPlaces, history: &[BlockHistory], page: &Listing) -> Vec<BlockStanding> {
    let mut links =
        vec![if page.blocks.is_empty() { BlockStanding::Own } else { BlockStanding::Box }; page.links.len()];
    let blocks = candidates(shared, page);
    for (block, standing) in blocks.iter().zip(history::standings(history, &blocks)) {
        for link in &block.links {
            links[*link] = links[*link].max(standing);
        }
    }
    links
}
