//! Learning from merges: parameters that say nothing, and patterns of address that have moved.

use std::collections::BTreeSet;

use super::address::Address;
use crate::stories::state::{Habits, Move};
use crate::urls::identifying;

/// Fewer stories could be one story's reprints, or an editor's own doing.
pub const PROOF: u8 = 3;
/// Of each kind, so that a site which invents names cannot make its summary grow.
pub const MOST_REMEMBERED: usize = 32;

/// `shares_token` says that the two addresses have a slug or a serial number in common.
pub fn learn(habits: &mut Habits, old: &Address, new: &Address, shares_token: bool) {
    if old.plain_key() == new.plain_key() {
        learn_parameters(habits, old, new);
    } else if shares_token && old.pattern != new.pattern {
        let (from, to) = (old.pattern, new.pattern);
        let known = habits.moves.iter().position(|known| (known.from, known.to) == (from, to));
        let stories = known.map_or(0, |position| habits.moves.remove(position).stories);
        habits.moves.push(Move { from, to, stories: stories.saturating_add(1) });
        habits.moves.drain(..habits.moves.len().saturating_sub(MOST_REMEMBERED));
    }
}

pub fn is_known(habits: &Habits, old: &Address, new: &Address) -> bool {
    habits.moves.iter().any(|known| (known.from, known.to) == (old.pattern, new.pattern) && known.stories >= PROOF)
}

fn learn_parameters(habits: &mut Habits, old: &Address, new: &Address) {
    let [before, after] = [old, new].map(|address| {
        identifying(address.url.path(), address.url.query().unwrap_or_default()).collect::<BTreeSet<_>>()
    });
    for (name, _) in before.symmetric_difference(&after) {
        if habits.empty_parameters.contains(*name) || habits.empty_parameters.len() >= MOST_REMEMBERED {
            continue;
        } else if habits.varied_parameters.len() >= MOST_REMEMBERED {
            habits.varied_parameters.retain(|other, _| other == name);
        }
        let stories = habits.varied_parameters.entry((*name).into()).or_default();
        stories.insert(old.plain_key());
        if stories.len() >= PROOF.into() {
            habits.varied_parameters.remove(*name);
            habits.empty_parameters.insert((*name).into());
        }
    }
}
