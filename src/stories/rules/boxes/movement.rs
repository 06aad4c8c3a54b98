//! How a page's blocks have moved between two polls.

/// One block's links.
pub struct BlockLinks<'a> {
    /// Empty for a block that was not there.
    pub before: &'a [u32],
    pub now: &'a [u32],
}

#[derive(Clone, Copy, PartialEq)]
pub enum Movement {
    /// The block took nothing in, and kept its order.
    Still,
    /// New links came at one end, and the others kept their order.
    Intake,
    Reshuffle,
    /// Too little stayed to tell.
    Turnover,
}

/// In a shorter block, a first link that stays is no sign of a pinned story.
const PINNABLE: usize = 6;

impl BlockLinks<'_> {
    fn entered(&self) -> impl Iterator<Item = &u32> {
        self.now.iter().filter(|link| !self.before.contains(link))
    }

    pub fn has_lost(&self) -> bool {
        self.before.iter().any(|link| !self.now.contains(link))
    }

    /// Whether a link has left this block for the other.
    pub fn gave_to(&self, other: &BlockLinks) -> bool {
        other.entered().any(|link| self.before.contains(link) && !self.now.contains(link))
    }

    fn by_itself(&self) -> Movement {
        let earlier: Vec<_> = self.now.iter().map(|link| self.before.iter().position(|other| other == link)).collect();
        let stayed: Vec<_> = earlier.iter().flatten().copied().collect();
        let pinned = usize::from(self.now.len() >= PINNABLE);
        let at_top = earlier.iter().skip(pinned).is_sorted_by_key(Option::is_some) && stayed.first() == Some(&0);
        let at_bottom =
            earlier.is_sorted_by_key(Option::is_none) && stayed.last() == Some(&(self.before.len().max(1) - 1));
        match stayed.is_sorted() {
            true if stayed.len() == self.now.len() => Movement::Still,
            _ if stayed.len() < 2 => Movement::Turnover,
            true if at_top || at_bottom => Movement::Intake,
            _ => Movement::Reshuffle,
        }
    }
}

/// For blocks in the page's order. A ranking in a table is a block to a row, so links that rise from one
/// block to another are a reshuffle too.
pub fn of_blocks(steps: &[BlockLinks]) -> Vec<Movement> {
    let mut moved: Vec<_> = steps.iter().map(BlockLinks::by_itself).collect();
    for (position, step) in steps.iter().enumerate().filter(|(_, step)| !step.before.is_empty()) {
        let is_recycled = |link: &u32| {
            let mut others = steps.iter().enumerate().filter(|(_, other)| other.before.contains(link));
            others.any(|(from, other)| from > position || other.now.contains(link))
        };
        if moved[position] == Movement::Turnover && step.entered().any(is_recycled) {
            moved[position] = Movement::Reshuffle;
        }
    }
    let is_drawn_in = |moved: &[Movement], at: &usize| {
        let trades = |other: &BlockLinks| other.gave_to(&steps[*at]) || steps[*at].gave_to(other);
        let mut reshuffled = steps.iter().zip(moved).filter(|(_, how)| **how == Movement::Reshuffle);
        moved[*at] == Movement::Turnover && reshuffled.any(|(other, _)| trades(other))
    };
    while let Some(position) = (0..steps.len()).find(|at| is_drawn_in(&moved, at)) {
        moved[position] = Movement::Reshuffle;
    }
    moved
}
