//! Goes through the stories that were stored without their traits: a first round's, which would be far
//! dearer with them, and those of earlier releases. Twins and pages that are no stories leave the figures.

use anyhow::Result;

use super::entry::Slot;
use super::ledger::Ledger;
use crate::core::{Span, StoryId};
use crate::stories::state::{Review, StoriesState};

/// A step costs about as much as a round that reads a long sitemap.
const STORIES_PER_STEP: u32 = 500;
/// While nothing new is met there is nothing to match, so the first step can wait this long.
const PATIENCE: Span = Span::hours(1);

pub fn begin_if_due(ledger: &Ledger, site: &mut StoriesState) {
    let (now, earlier) = (ledger.round.now, ledger.round.earlier);
    if site.review == Review::NotBegun
        && let Some(first_round) = earlier.first
        && (now - first_round >= PATIENCE || ledger.standing().any(|(_, entry)| entry.is_draft()))
    {
        site.review = Review::Before(now.max(earlier.last.unwrap_or(now)) + Span::seconds(1), StoryId(0));
    }
}

/// The next stories, oldest first.
pub fn next(ledger: &mut Ledger, site: &mut StoriesState) -> Result<Vec<Slot>> {
    let Review::Before(first_seen, id) = site.review else { return Ok(Vec::new()) };
    let rows = ledger.stored.rows_before((first_seen, id), STORIES_PER_STEP)?;
    site.review = match rows.get(STORIES_PER_STEP as usize - 1) {
        Some(row) => Review::Before(row.story.first_seen, row.story.id),
        None => Review::Done,
    };
    let mut slots = Vec::new();
    for row in rows.into_iter().rev() {
        slots.extend(ledger.take_row(row)?);
    }
    for slot in &slots {
        ledger[*slot].is_open = true;
    }
    Ok(slots)
}
