//! Groups a page's story links into its lists and boxes.

use rustc_hash::{FxHashMap, FxHashSet};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::weigh::LinkCandidate;
use crate::read::html::layout::{Layout, role_headed};
use crate::read::html::outline::Outline;
use crate::read::html::tag::Tag;
use crate::read::listing::{ElementRole, LinkBlock};

/// A box is rarely longer, and a page's own list rarely shorter.
const LIST_LENGTH: usize = 8;
/// This many items that count up from one are a ranking.
const NUMBERED: usize = 3;
/// How far before a list its heading is looked for, in elements.
const HEADING_WITHIN: usize = 40;

/// Which stories an element holds links to.
#[derive(Clone, Copy, PartialEq)]
enum HeldLinks {
    Nothing,
    One(usize),
    Several,
}

/// An `<a>` that leads to a story.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Anchor {
    at: usize,
    /// The story's position in the listing.
    link: usize,
}

struct Finder<'a> {
    outline: &'a Outline,
    layout: &'a Layout,
    holds: Vec<HeldLinks>,
    /// How many story links stand before each element.
    before: Vec<usize>,
}

pub fn find(outline: &Outline, layout: &Layout, stories: &[LinkCandidate]) -> Vec<LinkBlock> {
    let mut anchors = Vec::new();
    for (link, story) in stories.iter().enumerate() {
        anchors.extend(story.anchors.iter().map(|&at| Anchor { at, link }));
    }
    anchors.sort_unstable();
    let finder = Finder::new(outline, layout, &anchors);
    let item_counts = finder.item_counts();
    let places = finder.places();

    let mut blocks: Vec<LinkBlock> = Vec::new();
    // For each block, the item of each of its links.
    let mut items: Vec<Vec<usize>> = Vec::new();
    let mut by_root: FxHashMap<usize, usize> = FxHashMap::default();
    let mut listed = FxHashSet::default();
    for Anchor { at, link } in anchors {
        let item = finder.item(at, &item_counts);
        let root = finder.parent(item);
        // A heading in the middle of a flat run of links starts another block.
        let current = by_root.get(&root).copied();
        let heading = if current.is_some() { finder.heading_before(item, root) } else { ElementRole::Plain };
        let position = match current {
            Some(position) if heading == ElementRole::Plain => position,
            _ => {
                let role = finder.role(root, item, at).max(heading);
                let place = current.map_or(places[root], |earlier| mix(blocks[earlier].place, 1));
                blocks.push(LinkBlock { place, role, in_main: layout.regions[root].in_main, ..LinkBlock::default() });
                items.push(Vec::new());
                blocks.len() - 1
            }
        };
        by_root.insert(root, position);
        if listed.insert((position, link)) {
            blocks[position].links.push(link);
            items[position].push(item);
        }
    }

    for (block, items) in blocks.iter_mut().zip(&items) {
        if finder.are_numbered(items) {
            block.role = block.role.max(ElementRole::Ranking);
        }
    }
    let longest =
        |most: ElementRole| blocks.iter().filter(|block| block.role <= most).map(|block| block.links.len()).max();
    let (longest_plain, longest_own) = (longest(ElementRole::Plain), longest(ElementRole::Latest));
    // Some themes build a whole section of "related" widgets, with no more than a lead story above them.
    let is_widget = |block: &&LinkBlock| block.role == ElementRole::Related && block.in_main;
    let is_all_widgets = longest_own.is_none_or(|longest| longest < 3) && blocks.iter().filter(is_widget).count() >= 2;
    for block in &mut blocks {
        let length = block.links.len();
        let is_own_list = Some(length) == longest_own
            && if layout.has_main { block.in_main } else { length >= LIST_LENGTH || longest_plain.is_none() };
        block.aside = match block.role {
            ElementRole::Plain => false,
            ElementRole::Latest => !is_own_list,
            ElementRole::Related => !(is_all_widgets && block.in_main),
            ElementRole::Side | ElementRole::Ranking | ElementRole::Menu => true,
        };
    }
    blocks
}

fn mix(place: u64, step: u64) -> u64 {
    xxh3_64_with_seed(&step.to_le_bytes(), place)
}

impl<'a> Finder<'a> {
    fn new(outline: &'a Outline, layout: &'a Layout, anchors: &[Anchor]) -> Self {
        let mut holds = vec![HeldLinks::Nothing; outline.elements.len()];
        let mut before = vec![0; holds.len() + 1];
        for anchor in anchors {
            holds[anchor.at] = HeldLinks::One(anchor.link);
            before[anchor.at + 1] = 1;
        }
        for (at, element) in outline.elements.iter().enumerate().skip(1).rev() {
            holds[element.parent] = match (holds[element.parent], holds[at]) {
                (HeldLinks::Nothing, any) | (any, HeldLinks::Nothing) => any,
                (one, other) if one == other => one,
                _ => HeldLinks::Several,
            };
        }
        for at in 1..before.len() {
            before[at] += before[at - 1];
        }
        Self { outline, layout, holds, before }
    }

    fn parent(&self, at: usize) -> usize {
        self.outline.elements[at].parent
    }

    fn links_in(&self, at: usize) -> usize {
        self.before[self.outline.elements[at].after] - self.before[at]
    }

    /// For each parent and style, how many of its children hold one story each.
    fn item_counts(&self) -> FxHashMap<(usize, u64), usize> {
        let mut counts = FxHashMap::default();
        for at in 1..self.holds.len() {
            if matches!(self.holds[at], HeldLinks::One(_)) && self.holds[self.parent(at)] == HeldLinks::Several {
                *counts.entry((self.parent(at), self.layout.regions[at].style)).or_default() += 1;
            }
        }
        counts
    }

    /// Each step down is an element's label and its turn among siblings with that label. Only those with
    /// stories or an empty list take a turn, so that a banner which comes and goes moves nothing.
    fn places(&self) -> Vec<u64> {
        let takes_turn =
            |at: &usize| self.holds[*at] != HeldLinks::Nothing || self.layout.regions[*at].holds_empty_list;
        let mut places = vec![1; self.holds.len()];
        let mut turns: FxHashMap<(usize, u64), u64> = FxHashMap::default();
        for at in (1..places.len()).filter(takes_turn) {
            let (parent, label) = (self.parent(at), self.layout.regions[at].label);
            let turn = turns.entry((parent, label)).or_default();
            *turn += 1;
            places[at] = mix(places[parent], label.wrapping_add(*turn));
        }
        places
    }

    /// The list item that a link stands in. Its parent is the root of the link's block.
    fn item(&self, anchor: usize, items: &FxHashMap<(usize, u64), usize>) -> usize {
        let own: Vec<_> =
            self.outline.lineage(anchor).take_while(|at| self.holds[*at] != HeldLinks::Several).take(32).collect();
        let top = own.last().copied().unwrap_or(anchor);
        let is_item = |at: &usize| matches!(self.outline.tag(*at), Tag::Item | Tag::Article);
        let alike = items.get(&(self.parent(top), self.layout.regions[top].style)).copied().unwrap_or(0);
        // Two that look alike may yet be a list of one and a box of one.
        let is_box = || own.iter().any(|at| self.outline.tag(*at) == Tag::List) && own.iter().any(is_item);
        if is_item(&top) || alike > 2 || (alike == 2 && !is_box()) {
            top
        } else {
            // With no item marked, the outermost wrapper stands for the list.
            let unmarked = own.iter().rev().nth(1).copied().unwrap_or(top);
            own.iter().copied().rfind(is_item).unwrap_or(unmarked)
        }
    }

    /// The strongest of what the list's ancestors are called and what their headings say.
    fn role(&self, root: usize, item: usize, anchor: usize) -> ElementRole {
        if self.layout.in_menu(anchor) {
            return ElementRole::Menu;
        }
        let all = self.links_in(0);
        let mut found = ElementRole::Plain;
        let mut inner = item;
        for (height, at) in self.outline.lineage(root).chain([0]).take(64).enumerate() {
            let (named, links) = (self.layout.regions[at].role, self.links_in(at));
            // Themes name the wrapper of both columns after the side one, and some the own list too.
            let is_page = links >= 2 * LIST_LENGTH && links * 10 >= all * 8 && self.outline.tag(at) != Tag::Aside;
            let wraps_side = || named == ElementRole::Side && links == all && self.has_inner_side(at);
            if !is_page && !wraps_side() {
                found = found.max(named);
            }
            if height < 4 {
                found = found.max(self.heading_over(inner, at));
                if self.outline.tag(at) == Tag::Table && links * 2 <= all {
                    found = found.max(self.table_head(at));
                }
            }
            inner = at;
        }
        found
    }

    fn are_numbered(&self, items: &[usize]) -> bool {
        let number = |item: usize| self.outline.text(item).split([' ', '.', ')']).next()?.parse().ok();
        items.len() >= NUMBERED && (1..=NUMBERED).zip(items).all(|(rank, item)| number(*item) == Some(rank))
    }

    /// What the head of a table says of the list in its cells.
    fn table_head(&self, at: usize) -> ElementRole {
        let outline = self.outline;
        let before =
            outline.descendants(at).take(HEADING_WITHIN).take_while(|at| self.before[*at + 1] == self.before[*at]);
        let heads =
            before.filter(|at| matches!(outline.name(*at), "th" | "caption") && self.holds[*at] == HeldLinks::Nothing);
        heads
            .map(|at| outline.text(at))
            .filter(|text| text.chars().count() <= 40)
            .map(|text| role_headed(&text))
            .max()
            .unwrap_or_default()
    }

    fn has_inner_side(&self, at: usize) -> bool {
        let is_side = |inner: &usize| self.layout.regions[*inner].role == ElementRole::Side;
        let mut inside = self.outline.descendants(at).take(5000).filter(is_side);
        self.outline.tag(at) != Tag::Aside && inside.next().is_some_and(|side| self.links_in(side) < self.links_in(at))
    }

    /// As `heading_before`, and tabs that share a box share its heading.
    fn heading_over(&self, inner: usize, outer: usize) -> ElementRole {
        let is_small = self.links_in(outer) * 2 < self.links_in(0);
        let first =
            || self.outline.descendants(outer).take(HEADING_WITHIN).find(|at| self.holds[*at] != HeldLinks::Nothing);
        match self.heading_before(inner, outer) {
            ElementRole::Plain if is_small => {
                first().map_or(ElementRole::Plain, |first| self.heading_before(first, outer))
            }
            role => role,
        }
    }

    /// What the nearest heading says that stands before `inner` in `outer`, with no story or list between.
    fn heading_before(&self, inner: usize, outer: usize) -> ElementRole {
        let outline = self.outline;
        for at in (outer + 1..inner).rev().take(HEADING_WITHIN) {
            let tag = outline.tag(at);
            let top = outline.lineage(at).take(8).find(|at| self.parent(*at) == outer).unwrap_or(at);
            let is_empty_list = tag == Tag::List && outline.descendants(at).is_empty();
            if self.holds[top] != HeldLinks::Nothing
                || is_empty_list
                || self.layout.in_menu(top)
                || outline.heading_rank(at) == Some(1)
            {
                break;
            }
            let is_heading = matches!(tag, Tag::Heading | Tag::Strong | Tag::Definition);
            let is_titled =
                || outline.attribute(at, "class").is_some_and(|class| class.contains("tit") || class.contains("head"));
            if (is_heading || at == top && outline.descendants(at).len() < 2 || is_titled())
                && outline.descendants(at).len() < 20
            {
                let text = outline.text(at);
                // A heading inside a sibling that is a box of its own, left for a script to fill, is not this list's.
                let is_other_box =
                    at != top && (self.layout.regions[top].role > ElementRole::Plain || self.holds_more(top, at));
                match if text.chars().count() <= 40 && !is_other_box { role_headed(&text) } else { ElementRole::Plain }
                {
                    ElementRole::Plain if tag != Tag::Heading => {}
                    role => return role,
                }
            }
        }
        ElementRole::Plain
    }

    /// Whether an empty container follows the heading inside `wrapper`.
    fn holds_more(&self, wrapper: usize, heading: usize) -> bool {
        let mut after =
            (self.outline.elements[heading].after..self.outline.elements[wrapper].after).take(HEADING_WITHIN);
        after.any(|at| {
            matches!(self.outline.tag(at), Tag::Div | Tag::Script) && self.outline.attribute(at, "id").is_some()
        })
    }
}
