//! Links, announcements, page checks and what is stored, to stories, merges and sightings. No I/O and no clock.
//!
//! A round gathers the channels' claims about each story that it touches, finds twins, and only then
//! decides the facts. So they do not depend on who spoke first, and are decided again when more comes in.

mod address;
mod announced;
mod arrival;
mod boxes;
mod changes;
mod checks;
pub mod clocks;
mod corrections;
mod entry;
mod headline;
mod identity;
mod ledger;
mod links;
#[cfg(test)]
mod memory;
mod moves;
mod other_addresses;
pub mod outcome;
mod queue;
mod review;
mod sections;
mod sightings;
mod stories;
#[cfg(test)]
mod tests;
mod times;
mod tokens;
mod twins;

use anyhow::Result;

use self::changes::keys_and_own;
use self::ledger::Ledger;
#[cfg(test)]
pub use self::memory::Memory;
pub use self::other_addresses::ADDRESSES_KEPT;
use self::outcome::{RecordStep, Stored, Work};
pub use self::queue::{CHECKS_PER_ROUND, left_over, target_of};
use super::state::{PageBlocks, StoriesState};
use crate::read::listing::Listing;
use crate::sources::round::Round;
use crate::urls::Key;

/// Takes in a round's documents and page checks. `pages` are in the order of the round's sources.
/// After `RecordStep::Check`, the states must be loaded afresh.
pub fn record(
    round: &Round,
    work: Work,
    site: &mut StoriesState,
    pages: &mut [PageBlocks],
    stored: &dyn Stored,
) -> Result<RecordStep> {
    site.page_rests.note(work.checks, round.site.interval, round.now);
    let mut ledger = Ledger::new(stored, round, work.checks);
    let mut changes = changes::find(round, site, pages, stored)?;
    links::enter(&mut ledger, site, &mut changes)?;
    corrections::from_sources(&mut ledger, &changes)?;
    announced::enter(&mut ledger, site, work.announcements)?;
    let aliases = checks::take_in(&mut ledger, site)?;
    review::begin_if_due(&ledger, site);
    let reviewed = if work.review { review::next(&mut ledger, site)? } else { Vec::new() };
    queue::load(&mut ledger, site)?;
    twins::find(&mut ledger, site, &changes, &aliases, &reviewed)?;
    clocks::compare(&mut ledger, site)?;
    stories::learn(&mut ledger, &mut site.habits)?;
    arrival::decide(&mut ledger, site);
    if work.may_ask {
        let targets = queue::targets(&mut ledger, site, &changes)?;
        if !targets.is_empty() {
            return Ok(RecordStep::Check(targets));
        }
    }
    sections::from_listings(&mut ledger, site, &changes);
    ledger.number_drafts()?;
    clocks::note_uncorrected(&ledger, site);
    stories::note_outliers(&ledger, &mut site.habits);
    queue::update(&ledger, site);
    sightings::record(ledger, site, changes).map(|outcome| RecordStep::Done(Box::new(outcome)))
}

/// What tells a source's own list from the boxes beside it.
pub struct OwnLists<'a> {
    pub site: &'a StoriesState,
    /// In the order of the site's sources.
    pub pages: &'a [PageBlocks],
}

impl OwnLists<'_> {
    /// For each link of a document of the source at this position: the key under which it is stored, and
    /// whether it stands in the own list.
    pub fn keys_and_own(&self, position: usize, listing: &Listing) -> (Vec<Key>, Vec<bool>) {
        keys_and_own(self.site, &self.pages[position], listing)
    }
}
