//! A category page's blocks as lists of links.

use crate::read::listing::{LinkBlock, Listing};
use crate::urls::Key;

/// A block with fewer links is a teaser, not a list.
pub const LIST: usize = 3;
/// A block's links are kept in its source's summary, which every round reads.
const MOST_LINKS: usize = 60;

/// A category page that was read in this round.
pub struct CategoryPage<'a> {
    /// The page's source's position in the site.
    pub position: usize,
    pub listing: &'a Listing,
    /// One per link.
    pub keys: &'a [Key],
}

pub fn short(key: Key) -> u32 {
    key.0 as u32
}

pub fn links_of(page: &CategoryPage, block: &LinkBlock) -> Vec<u32> {
    block.links.iter().take(MOST_LINKS).map(|link| short(page.keys[*link])).collect()
}

pub fn common(a: &[u32], b: &[u32]) -> usize {
    a.iter().filter(|link| b.contains(link)).count()
}

/// Three in five, since the copies of one box are cached at different moments.
pub fn is_most(part: usize, whole: usize) -> bool {
    part * 5 >= whole * 3
}

pub fn length(blocks: &[&LinkBlock]) -> usize {
    blocks.iter().map(|block| block.links.len()).sum()
}
