//! How a page's blocks behave from poll to poll. An own list takes new stories in and lets old ones sink.
//! A ranking reshuffles, and a ticker repeats the own list or carries every section's stories.

use anyhow::Result;

use super::movement::{self, BlockLinks, Movement};
use super::page::{CategoryPage, LIST, common, is_most, length, links_of};
use super::siblings::Siblings;
use crate::read::listing::LinkBlock;
use crate::stories::state::BlockHistory;

/// Blocks are kept in the source's state, which every round reads.
const MOST_BLOCKS: usize = 60;
/// How many contrary polls it takes to undo what a block has shown itself to be.
const MEMORY: u8 = 4;

/// Notes what each of the blocks that could be the own list has done since the page was last read.
pub fn observe(
    history: &mut Vec<BlockHistory>,
    page: &CategoryPage,
    blocks: &[&LinkBlock],
    siblings: &mut Siblings,
) -> Result<()> {
    let before = std::mem::take(history);
    if blocks.len() < 2 {
        return Ok(());
    }
    let now: Vec<_> = blocks.iter().take(MOST_BLOCKS).map(|block| (block.place, links_of(page, block))).collect();
    // A block's place shifts when one before it comes or goes.
    let earlier = |(place, links): &(u64, Vec<u32>)| {
        let by_links = || before.iter().find(|it| is_most(common(links, &it.links), links.len().max(it.links.len())));
        before.iter().find(|it| it.place == *place).or_else(by_links)
    };
    let steps: Vec<_> = now
        .iter()
        .map(|block| BlockLinks { before: earlier(block).map_or(&[], |it| &it.links), now: &block.1 })
        .collect();
    let moved = movement::of_blocks(&steps);
    // Editors rearrange a page when they publish. A ranking does so by itself.
    let has_published = moved.contains(&Movement::Intake);
    for (position, (place, links)) in now.iter().enumerate() {
        let (step, movement) = (&steps[position], moved[position]);
        let mut block = BlockHistory {
            place: *place,
            links: links.clone(),
            ..earlier(&now[position]).cloned().unwrap_or_default()
        };
        let others = || (0..now.len()).filter(|other| *other != position);
        let long = || others().filter(|other| now[*other].1.len() >= 2 * links.len());
        let takes_from_it = |other: &usize| step.gave_to(&steps[*other]);

        block.reshuffles = match movement {
            // A lead story is often picked from the list below.
            Movement::Reshuffle if !has_published && links.len() > 1 => (block.reshuffles + 1).min(MEMORY),
            Movement::Intake => block.reshuffles.saturating_sub(1),
            Movement::Turnover if others().filter(takes_from_it).any(|other| other > position) => 0,
            _ => block.reshuffles,
        };
        let repeated = long().find(|other| links.len() > 1 && is_most(common(links, &now[*other].1), links.len()));
        block.repeats = match (repeated, block.repeats) {
            (Some(other), _) => Some((now[other].0, MEMORY)),
            (None, Some((place, left))) if others().any(|it| now[it].0 == place && moved[it] != Movement::Still) => {
                (left > 1).then_some((place, left - 1))
            }
            (None, repeats) => repeats,
        };
        if long().filter(takes_from_it).any(|other| moved[other] == Movement::Intake) {
            block.sinks = MEMORY;
            block.borrows = false;
            block.reshuffles = 0;
        } else {
            block.sinks = block.sinks.saturating_sub(step.has_lost().into());
            if !block.borrows && links.len() >= LIST && movement != Movement::Still {
                let rest = others().flat_map(|other| &now[other].1);
                block.borrows = siblings.run_it_too(page, links) || siblings.own(page, links, rest)?;
            }
        }
        history.push(block);
    }
    Ok(())
}

/// What a block's history makes of the links in it, from the least like an own list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum BlockStanding {
    Box,
    /// The block reshuffles, as editors' picks do too. A story that has only just come out is in no ranking yet.
    Ranking,
    Own,
}

/// One for each of the blocks. A box is the smaller part of its page, and what is left must be enough
/// to be the own list.
pub fn standings(history: &[BlockHistory], blocks: &[&LinkBlock]) -> Vec<BlockStanding> {
    let all = length(blocks);
    let has_place = |(place, _)| blocks.iter().any(|other| other.place == place);
    let standing = |block: &&LinkBlock| match history.iter().find(|it| it.place == block.place && it.sinks == 0) {
        _ if block.links.len() * 2 > all => BlockStanding::Own,
        Some(it) if it.borrows || it.repeats.is_some_and(has_place) => BlockStanding::Box,
        Some(it) if it.reshuffles > 0 => BlockStanding::Ranking,
        _ => BlockStanding::Own,
    };
    let standings: Vec<_> = blocks.iter().map(standing).collect();
    let own = blocks.iter().zip(&standings).filter(|(_, standing)| **standing == BlockStanding::Own);
    let is_enough = own.map(|(block, _)| block.links.len()).sum::<usize>() * 3 >= all;
    if is_enough { standings } else { vec![BlockStanding::Own; blocks.len()] }
}
