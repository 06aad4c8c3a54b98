//! How a page's blocks behave from poll to poll. An own list takes new stories in and lets old ones sink.
//! A ranking reshuffles, and a ticker repeats the own list or carries every section's stories.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{LIST, Page, length};
use crate::history::round::{Round, Stored};
use crate::model::article::Conduct;
use crate::model::listing::Block;
use crate::model::{Channel, Key};

/// They are kept in the source's summary, which every round reads.
const MOST_BLOCKS: usize = 60;
const MOST_LINKS: usize = 60;
/// How many contrary polls it takes to undo what a block has shown itself to be.
const MEMORY: u8 = 4;

/// The site's other category pages.
pub struct Siblings<'a> {
    round: &'a Round<'a>,
    stored: &'a dyn Stored,
    pages: &'a [Page<'a>],
    /// The positions of those whose own list had each link when it was last read.
    owners: Option<FxHashMap<u32, Vec<usize>>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Movement {
    /// It took nothing in, and kept its order.
    Still,
    /// New links came at one end, and the others kept their order.
    Intake,
    Reshuffle,
    /// Too little stayed to tell.
    Turnover,
}

fn short(key: Key) -> u32 {
    key.0 as u32
}

fn links_of(page: &Page, block: &Block) -> Vec<u32> {
    block.links.iter().take(MOST_LINKS).map(|link| short(page.keys[*link])).collect()
}

fn common(a: &[u32], b: &[u32]) -> usize {
    a.iter().filter(|link| b.contains(link)).count()
}

/// Three in five, since the copies of one box are cached at different moments.
fn is_most(part: usize, whole: usize) -> bool {
    part * 5 >= whole * 3
}

fn movement(before: &[u32], now: &[u32]) -> Movement {
    let earlier: Vec<_> = now.iter().map(|link| before.iter().position(|other| other == link)).collect();
    let stayed: Vec<_> = earlier.iter().flatten().collect();
    // The first link may be pinned.
    let at_top = earlier.iter().skip(1).is_sorted_by_key(Option::is_some);
    let at_bottom =
        earlier.is_sorted_by_key(Option::is_none) && stayed.last() == Some(&&before.len().saturating_sub(1));
    match stayed.is_sorted() {
        true if stayed.len() == now.len() => Movement::Still,
        _ if stayed.len() < 2 => Movement::Turnover,
        true if at_top || at_bottom => Movement::Intake,
        _ => Movement::Reshuffle,
    }
}

/// Notes what each of the blocks that could be the own list has done since the page was last read.
pub fn observe(conduct: &mut Vec<Conduct>, page: &Page, blocks: &[&Block], siblings: &mut Siblings) -> Result<()> {
    let before = std::mem::take(conduct);
    if blocks.len() < 2 {
        return Ok(());
    }
    let mut moved = Vec::new();
    for block in blocks.iter().take(MOST_BLOCKS) {
        let (earlier, links) = (before.iter().find(|it| it.place == block.place), links_of(page, block));
        moved.push(earlier.map_or(Movement::Turnover, |earlier| movement(&earlier.links, &links)));
        conduct.push(Conduct { place: block.place, links, ..earlier.cloned().unwrap_or_default() });
    }
    // Editors rearrange a page when they publish. A ranking does so by itself.
    let has_published = moved.contains(&Movement::Intake);
    let now = conduct.clone();
    let earlier = |block: &Conduct| before.iter().find(|it| it.place == block.place).map_or(&[][..], |it| &it.links);
    for (block, movement) in conduct.iter_mut().zip(&moved).filter(|(block, _)| block.links.len() >= 2) {
        match movement {
            Movement::Reshuffle if !has_published => block.reshuffles = (block.reshuffles + 1).min(MEMORY),
            Movement::Intake => block.reshuffles = block.reshuffles.saturating_sub(1),
            _ => {}
        }
        let longer = || now.iter().zip(&moved).filter(|(other, _)| other.links.len() > block.links.len());
        let left: Vec<_> = earlier(block).iter().copied().filter(|link| !block.links.contains(link)).collect();
        let has_sunk = longer().any(|(other, movement)| {
            let is_newcomer = |link: &u32| other.links.contains(link) && !earlier(other).contains(link);
            *movement == Movement::Intake && left.iter().any(is_newcomer)
        });
        let repeated = longer().find(|(other, _)| {
            other.links.len() >= 2 * block.links.len() && is_most(common(&block.links, &other.links), block.links.len())
        });
        let repeats = match (repeated, block.repeats) {
            (Some((other, _)), _) => Some((other.place, MEMORY)),
            (None, Some((place, left))) if longer().any(|(it, how)| it.place == place && *how != Movement::Still) => {
                (left > 1).then_some((place, left - 1))
            }
            (None, repeats) => repeats,
        };
        block.repeats = repeats;
        block.sinks = if has_sunk { MEMORY } else { block.sinks.saturating_sub((!left.is_empty()).into()) };
        if has_sunk {
            (block.borrows, block.reshuffles) = (false, 0);
        } else if !block.borrows && block.links.len() >= LIST && *movement != Movement::Still {
            let rest = now.iter().filter(|other| other.place != block.place).flat_map(|other| &other.links);
            block.borrows = siblings.run_it_too(page, &block.links) || siblings.own(page, &block.links, rest)?;
        }
    }
    Ok(())
}

/// A box is the smaller part of its page, and what is left must be enough to be the own list.
pub fn without_boxes<'a>(conduct: &[Conduct], blocks: Vec<&'a Block>) -> Vec<&'a Block> {
    let all = length(&blocks);
    let is_box = |block: &Block| {
        let has_place = |place| blocks.iter().any(|other| other.place == place);
        let has_shown = |it: &Conduct| it.reshuffles > 0 || it.borrows || it.repeats.is_some_and(|it| has_place(it.0));
        block.links.len() * 2 <= all
            && conduct.iter().any(|it| it.place == block.place && it.sinks == 0 && has_shown(it))
    };
    let own: Vec<_> = blocks.iter().copied().filter(|block| !is_box(block)).collect();
    if length(&own) * 3 >= all { own } else { blocks }
}

impl<'a> Siblings<'a> {
    pub fn new(round: &'a Round<'a>, stored: &'a dyn Stored, pages: &'a [Page<'a>]) -> Self {
        Self { round, stored, pages, owners: None }
    }

    /// Whether two other pages have the same block, wherever it stands. One could be the home page,
    /// quoting a section.
    fn run_it_too(&self, page: &Page, links: &[u32]) -> bool {
        // A site-wide box is on every page, so a few pages tell as well as all.
        let others = self.pages.iter().filter(|other| other.position != page.position).take(8);
        let has_it = |other: &&Page| {
            let mut alike = other.listing.blocks.iter().filter(|block| is_most(links.len(), block.links.len()));
            // A site-wide ticker that one busy section has filled is no copy of that section's list.
            let is_apart = |block: &Block| {
                let theirs = links_of(other, block);
                let elsewhere = page.listing.blocks.iter().map(|block| links_of(page, block));
                elsewhere.filter(|ours| ours != links).all(|ours| common(&ours, &theirs) < common(links, &theirs))
            };
            alike.any(|block| {
                is_most(common(links, &links_of(other, block)), links.len().max(block.links.len())) && is_apart(block)
            })
        };
        others.filter(has_it).count() >= 2
    }

    /// Whether most of the links are the own stories of two or more other sections, unlike the `rest` of the page.
    fn own<'b>(&mut self, page: &Page, links: &[u32], rest: impl Iterator<Item = &'b u32>) -> Result<bool> {
        let owners = match &mut self.owners {
            Some(owners) => owners,
            owners => {
                let owners = owners.insert(FxHashMap::default());
                let sources = self.round.sources.iter().enumerate();
                for (position, source) in sources.filter(|(_, source)| source.channel == Channel::Category) {
                    for link in self.stored.current_links(source.id, None)?.into_iter().filter(|link| link.2) {
                        owners.entry(short(link.0)).or_default().push(position);
                    }
                }
                owners
            }
        };
        let others = |link: &u32| owners.get(link).into_iter().flatten().copied().filter(|it| *it != page.position);
        let rest: FxHashSet<_> = rest.collect();
        let mut overlaps = BTreeMap::<usize, usize>::new();
        rest.iter().flat_map(|link| others(link)).for_each(|other| *overlaps.entry(other).or_default() += 1);
        // The home page, a parent section and a subsection share this page's stories by right.
        let is_stranger = |other: &usize| overlaps.get(other).is_none_or(|overlap| overlap * 10 <= rest.len());
        let sole_owner = |link: &u32| {
            let mut strangers = others(link).filter(is_stranger);
            strangers.next().filter(|_| strangers.next().is_none())
        };
        let borrowed: Vec<_> = links.iter().filter_map(sole_owner).collect();
        let is_mixed_page = rest.iter().filter(|link| sole_owner(link).is_some()).count() * 4 > rest.len();
        let is_home = Key::of(self.round.sources[page.position].url) == Key::of(self.round.home);
        Ok(!is_home && !is_mixed_page && borrowed.len() * 2 >= links.len() && BTreeSet::from_iter(borrowed).len() >= 2)
    }
}
