//! Telling a page's own list from the boxes that run beside it on every page.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use crate::model::Key;
use crate::model::listing::{Block, Listing};

/// Scores run from minus this to plus this, so one odd round changes nothing.
const SURE: i8 = 3;
const MOST_PLACES: usize = 300;
/// A block with fewer links is a teaser, not a list.
const LIST: usize = 3;

/// Compares the category pages that were read in one round, place by place.
pub fn learn(boxes: &mut BTreeMap<u64, i8>, pages: &[&Listing]) {
    let mut by_place: BTreeMap<u64, BTreeMap<usize, Vec<Key>>> = BTreeMap::new();
    for (number, page) in pages.iter().enumerate() {
        for block in &page.blocks {
            by_place
                .entry(block.place)
                .or_default()
                .entry(number)
                .or_default()
                .extend(block.links.iter().map(|link| page.links[*link].key));
        }
    }
    if boxes.len() > MOST_PLACES {
        boxes.retain(|place, _| by_place.contains_key(place));
    }
    for (place, blocks) in by_place.iter().filter(|(_, blocks)| blocks.len() >= 2).take(MOST_PLACES) {
        let mut pages_with: FxHashMap<Key, usize> = FxHashMap::default();
        blocks.values().flatten().for_each(|key| *pages_with.entry(*key).or_default() += 1);
        let is_shared =
            |keys: &&Vec<Key>| keys.iter().filter(|key| pages_with[*key] * 2 > blocks.len()).count() * 2 > keys.len();
        let shared = blocks.values().filter(is_shared).count() * 2 > blocks.len();
        let score = boxes.entry(*place).or_default();
        // Pages cached at different moments show different boxes, so disagreement counts for less.
        *score = (*score + if shared { 2 } else { -1 }).clamp(-SURE, SURE * 4);
    }
}

/// For each link, whether it stands in the page's own list. All of a feed's or sitemap's do.
pub fn own_links(boxes: &BTreeMap<u64, i8>, page: &Listing) -> Vec<bool> {
    let score = |block: &Block| boxes.get(&block.place).copied().unwrap_or_default();
    let largest = |keep: &dyn Fn(&Block) -> bool| {
        page.blocks.iter().filter(|block| keep(block)).rev().max_by_key(|block| block.links.len())
    };
    let mut own: Vec<_> = page.blocks.iter().filter(|block| !block.aside && score(block) <= 0).collect();
    // A main list can be headed "Latest", too.
    own.extend(largest(&|_| true).filter(|block| block.aside && score(block) < 0 && block.links.len() > 10));
    if own.iter().map(|block| block.links.len()).sum::<usize>() < LIST {
        // Twin pages share their lists, and a "most read" page is nothing but its box.
        let unshared_box = || largest(&|block| score(block) <= 0).filter(|_| own.is_empty());
        let fallback = largest(&|block| !block.aside).or_else(unshared_box);
        own.extend(fallback);
    }
    let mut flags = vec![page.blocks.is_empty(); page.links.len()];
    own.iter().flat_map(|block| &block.links).for_each(|link| flags[*link] = true);
    flags
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::listing::{Format, Link};

    /// Blocks as (place, hinted as a box, article numbers).
    fn page(blocks: &[(u64, bool, std::ops::Range<i64>)]) -> Listing {
        let mut page = Listing::new(Format::Page);
        for (place, aside, numbers) in blocks {
            let first = page.links.len();
            page.links
                .extend(numbers.clone().map(|number| Link::new(format!("https://a.example/{number}"), Key(number))));
            page.blocks.push(Block {
                place: *place,
                aside: *aside,
                links: (first..page.links.len()).collect(),
                ..Block::default()
            });
        }
        page
    }

    fn own(pages: &[Listing]) -> Vec<i64> {
        let mut boxes = BTreeMap::new();
        learn(&mut boxes, &pages.iter().collect::<Vec<_>>());
        let flags = own_links(&boxes, &pages[0]);
        pages[0].links.iter().zip(flags).filter(|(_, own)| *own).map(|(link, _)| link.key.0).collect()
    }

    #[test]
    fn a_box_with_no_telling_markup_is_known_by_running_on_sibling_pages() {
        let pages = [page(&[(1, false, 0..4), (2, false, 50..60)]), page(&[(1, false, 10..14), (2, false, 51..61)])];
        assert_eq!(own(&pages), [0, 1, 2, 3]);
    }

    #[test]
    fn a_lone_page_goes_by_the_markup() {
        assert_eq!(own(&[page(&[(1, false, 0..3), (2, true, 50..60)])]), [0, 1, 2]);
        assert_eq!(own(&[page(&[(2, true, 50..53)])]), [50, 51, 52]);
    }

    #[test]
    fn twin_pages_keep_their_list() {
        let twin = || page(&[(1, false, 0..4), (2, true, 50..60)]);
        assert_eq!(own(&[twin(), twin()]), [0, 1, 2, 3]);
    }

    #[test]
    fn a_page_that_has_lost_its_list_has_no_own_links() {
        assert!(own(&[page(&[(2, true, 50..55)]), page(&[(1, false, 10..14), (2, true, 50..55)])]).is_empty());
    }

    #[test]
    fn a_main_list_headed_latest_is_still_the_own_list() {
        let pages = [page(&[(1, false, 0..3), (2, true, 20..40)]), page(&[(1, false, 10..13), (2, true, 50..70)])];
        assert_eq!(own(&pages).len(), 23);
    }
}
