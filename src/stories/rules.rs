//! Links, page checks and what is stored, to articles, merges and sightings. No I/O and no clock.
//!
//! A round gathers the channels' claims about each article that it touches, finds twins, and only then
//! decides the facts. So they do not depend on who spoke first, and are decided again when more comes in.

mod address;
mod arrival;
mod boxes;
mod changes;
mod checks;
pub mod clocks;
mod entry;
mod headline;
mod identity;
mod ledger;
mod links;
#[cfg(test)]
mod memory;
mod moves;
mod queue;
mod review;
mod round;
mod sightings;
mod stories;
#[cfg(test)]
mod tests;
mod times;
mod tokens;
mod twins;

use anyhow::Result;

pub use self::changes::keys_and_own;
use self::ledger::Ledger;
#[cfg(test)]
pub use self::memory::Memory;
pub use self::queue::{CHECKS_PER_ROUND, recheck};
pub use self::round::{Document, Round, Source, Step, Stored};
use crate::freshness::rules::Watched;
use crate::monitor::summary::SiteSummary;

/// Takes in a round's documents and page checks. `sources` are in the order of the round's; their polls
/// are told what they newly list. After `Step::Check`, the summaries must be loaded afresh.
pub fn record(round: &Round, site: &mut SiteSummary, sources: &mut [Watched], stored: &dyn Stored) -> Result<Step> {
    let mut ledger = Ledger::new(stored, round);
    let mut changes = changes::find(round, site, sources, stored)?;
    links::enter(&mut ledger, site, &mut changes)?;
    let aliases = checks::take_in(&mut ledger, site)?;
    let reviewed = review::next(&mut ledger, site)?;
    queue::load(&mut ledger, site)?;
    twins::find(&mut ledger, site, &changes, &aliases, &reviewed)?;
    clocks::compare(&mut ledger, site)?;
    stories::learn(&mut ledger, &mut site.habits)?;
    arrival::decide(&mut ledger, site);
    if round.may_check {
        let targets = queue::targets(&mut ledger, site, &changes)?;
        if !targets.is_empty() {
            return Ok(Step::Check(targets));
        }
    }
    ledger.number_drafts()?;
    clocks::note_uncorrected(&ledger, site);
    stories::note_outliers(&ledger, &mut site.habits);
    queue::update(&ledger, site);
    sightings::record(ledger, site, sources, changes).map(|outcome| Step::Done(Box::new(outcome)))
}
