//! What the site's other category pages say of a block.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use rustc_hash::{FxHashMap, FxHashSet};

use super::page::{CategoryPage, common, is_most, links_of, short};
use crate::core::Channel;
use crate::read::listing::LinkBlock;
use crate::sources::round::Round;
use crate::stories::rules::outcome::Stored;

pub struct Siblings<'a> {
    round: &'a Round<'a>,
    stored: &'a dyn Stored,
    pages: &'a [CategoryPage<'a>],
    /// The positions of those whose own list had each link when it was last read.
    owners: Option<FxHashMap<u32, Vec<usize>>>,
}

impl<'a> Siblings<'a> {
    pub fn new(round: &'a Round<'a>, stored: &'a dyn Stored, pages: &'a [CategoryPage<'a>]) -> Self {
        Self { round, stored, pages, owners: None }
    }

    /// Whether two other pages have the same block, wherever it stands. One could be the home page,
    /// quoting a section.
    pub fn run_it_too(&self, page: &CategoryPage, links: &[u32]) -> bool {
        // A site-wide box is on every page, so a few pages tell as well as all.
        let others = self.pages.iter().filter(|other| other.position != page.position).take(8);
        let has_it = |other: &&CategoryPage| {
            let mut alike = other.listing.blocks.iter().filter(|block| is_most(links.len(), block.links.len()));
            // A site-wide ticker that one busy section has filled is no copy of that section's list.
            let is_apart = |block: &LinkBlock| {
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
    pub fn own<'b>(&mut self, page: &CategoryPage, links: &[u32], rest: impl Iterator<Item = &'b u32>) -> Result<bool> {
        let owners = match &mut self.owners {
            Some(owners) => owners,
            owners => {
                let owners = owners.insert(FxHashMap::default());
                let sources = self.round.sources.iter().enumerate();
                for (position, source) in sources.filter(|(_, source)| source.config.channel == Channel::Category) {
                    for link in self.stored.current_links(source.id, None)?.into_iter().filter(|link| link.own) {
                        owners.entry(short(link.key)).or_default().push(position);
                    }
                }
                owners
            }
        };
        let others = |link: &u32| owners.get(link).into_iter().flatten().copied().filter(|it| *it != page.position);
        let rest: FxHashSet<_> = rest.collect();
        let mut overlaps = BTreeMap::<usize, usize>::new();
        for other in rest.iter().flat_map(|link| others(link)) {
            *overlaps.entry(other).or_default() += 1;
        }
        // The home page, a parent section and a subsection share this page's stories by right.
        let is_stranger = |other: &usize| overlaps.get(other).is_none_or(|overlap| overlap * 10 <= rest.len());
        let sole_owner = |link: &u32| {
            let mut strangers = others(link).filter(is_stranger);
            let first = strangers.next()?;
            strangers.next().is_none().then_some(first)
        };
        let borrowed: Vec<_> = links.iter().filter_map(sole_owner).collect();
        let is_mixed_page = rest.iter().filter(|link| sole_owner(link).is_some()).count() * 4 > rest.len();
        let is_home = self.round.sources[page.position].is_home;
        Ok(!is_home && !is_mixed_page && borrowed.len() * 2 >= links.len() && BTreeSet::from_iter(borrowed).len() >= 2)
    }
}
