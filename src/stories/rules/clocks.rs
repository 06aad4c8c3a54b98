//! Finds the claimants whose times are out by the same whole or half hours, story after story.

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::entry::{Entry, Slot};
use super::ledger::Ledger;
use super::times::{self, Window};
use crate::core::{Channel, SourceId, Span, StoryId, Time};
use crate::sources::round::Round;
use crate::stories::claims::Bulk;
use crate::stories::state::StoriesState;

/// A steady offset is over after this many stories in a row without it.
const MENDED: u32 = 3;
/// Up to this, a steady delay and a wrong zone cannot be told apart.
pub const LONGEST_STEADY_LAG: Span = Span::hours(2);
const MOST_UNCORRECTED: usize = 200;

#[derive(Clone, Copy, PartialEq)]
enum ClockReading {
    Right,
    Out(Span),
    Unclear,
}

/// Compares each time that was newly stated with the others and with the sightings, and corrects those
/// of a claimant that is steadily out.
pub fn compare(ledger: &mut Ledger, site: &mut StoriesState) -> Result<()> {
    let round = ledger.round;
    let is_configured = |by: &Claimant| match by {
        Claimant::Sitemap(id) | Claimant::Feed(id) => round.sources.iter().any(|source| source.id == *id),
        Claimant::Page | Claimant::Unknown | Claimant::Cms => true,
    };
    site.clocks.retain(|by, _| is_configured(by));
    let mut readings = Vec::new();
    for (slot, entry) in ledger.standing() {
        readings.extend(entry.claimants.iter().map(|by| (slot, *by, read(entry, *by, round))));
    }
    // Feeds list the newest first, and "in a row" means as they came.
    readings.sort_by_key(|(slot, ..)| (ledger[*slot].story.first_seen, std::cmp::Reverse(*slot)));
    for (slot, by, reading) in &readings {
        note(site, &ledger[*slot], *by, *reading, round);
    }
    for (by, clock) in site.clocks.iter_mut().filter(|(_, clock)| clock.is_steady()) {
        let mut slots: Vec<Slot> = Vec::new();
        for id in std::mem::take(&mut clock.uncorrected) {
            slots.extend(ledger.load(id)?);
        }
        let wrong = readings.iter().filter(|(_, other, reading)| other == by && *reading != ClockReading::Right);
        for slot in slots.into_iter().chain(wrong.map(|(slot, ..)| *slot)) {
            let entry = &mut ledger[slot];
            if let Some(claim) = entry.claims.times.iter_mut().find(|claim| claim.by == *by) {
                claim.offset = if claim.midnight { Span::ZERO } else { clock.offset.offset };
            }
            entry.is_open = true;
        }
    }
    Ok(())
}

/// Remembers which stories to correct if an offset proves steady, once the drafts have their ids.
pub fn note_uncorrected(ledger: &Ledger, site: &mut StoriesState) {
    for (by, clock) in site.clocks.iter_mut().filter(|(_, clock)| !clock.is_steady()) {
        let out = ClockReading::Out(clock.offset.offset);
        let shows_it = |entry: &&Entry| entry.claimants.contains(by) && read(entry, *by, ledger.round) == out;
        let stories = ledger.standing().map(|(_, entry)| entry).filter(shows_it);
        clock.uncorrected.extend(stories.map(|entry| entry.story.id));
        clock.uncorrected.truncate(MOST_UNCORRECTED);
    }
}

fn read(entry: &Entry, by: Claimant, round: &Round) -> ClockReading {
    let (claims, window) =
        (&entry.claims, Window { lacking: entry.claims.lacking, first_seen: entry.story.first_seen });
    let claim = claims.times.iter().find(|claim| claim.by == by);
    let Some(claim) = claim.filter(|claim| !claim.midnight && claims.bulk == Bulk::Few) else {
        return ClockReading::Unclear;
    };
    let agreed = times::published(&claims.times, window).filter(|time| window.fits(*time));
    match agreed.and_then(|time| times::zone_shift(claim.at, time)) {
        Some(shift) => ClockReading::Out(shift),
        None if window.fits(claim.at) => ClockReading::Right,
        None if agreed.is_some() => ClockReading::Unclear,
        None => {
            let shift = times::shift_into(window, claim.at).filter(|shift| is_no_lag(*shift, entry, round));
            shift.map_or(ClockReading::Unclear, ClockReading::Out)
        }
    }
}

/// A time that is too early may be true, and the sources late. A cache or a rebuild can be an hour or two
/// behind to the minute, but no longer lag is the same in every channel, or by chance the site's distance from UTC.
fn is_no_lag(shift: Span, entry: &Entry, round: &Round) -> bool {
    let from_utc = times::utc_offset(round.site.timezone, entry.story.first_seen);
    let is_watched = |channel: &Channel| round.sources.iter().any(|source| source.config.channel == *channel);
    let channels = Channel::ALL.into_iter().filter(is_watched).count();
    let is_zone = shift == from_utc || shift == from_utc * -1 || channels >= 2;
    shift > Span::ZERO || (is_zone && shift * -1 > LONGEST_STEADY_LAG)
}

fn note(site: &mut StoriesState, entry: &Entry, by: Claimant, reading: ClockReading, round: &Round) {
    let Some(claim) = entry.claims.times.iter().find(|claim| claim.by == by) else { return };
    let (url, stated) = (entry.story.url.clone(), claim.at);
    match (site.clocks.get_mut(&by), reading) {
        (Some(clock), ClockReading::Out(offset)) if clock.offset.offset == offset => {
            clock.offset = ClockOffset { claimant: by, offset, stories: clock.offset.stories + 1, url, stated };
            clock.rounds += u32::from(clock.last_seen != round.now);
            clock.last_seen = round.now;
            clock.right = 0;
        }
        (Some(clock), ClockReading::Right | ClockReading::Out(_)) if clock.is_steady() && clock.right + 1 < MENDED => {
            clock.right += 1;
        }
        (_, ClockReading::Out(offset)) => {
            let offset = ClockOffset { claimant: by, offset, stories: 1, url, stated };
            site.clocks
                .insert(by, WatchedOffset { offset, rounds: 1, last_seen: round.now, uncorrected: vec![], right: 0 });
        }
        (Some(_), ClockReading::Right) => _ = site.clocks.remove(&by),
        (None, ClockReading::Right) | (_, ClockReading::Unclear) => {}
    }
}

/// Who states a time of publication.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Claimant {
    Sitemap(SourceId),
    Feed(SourceId),
    /// The stories' own pages.
    Page,
    /// A time that was stored without its source.
    Unknown,
    Cms,
}

/// A claimant's times are out by the same whole or half hours, story after story.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ClockOffset {
    pub claimant: Claimant,
    /// Stated less true: negative when it dates stories too early.
    pub offset: Span,
    /// How many stories in a row have shown it.
    pub stories: u32,
    /// The last of them, and the time that was stated for it.
    pub url: String,
    pub stated: Time,
}

/// An offset that is being watched, or that has proved steady.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct WatchedOffset {
    pub offset: ClockOffset,
    /// In how many rounds it showed, and when last.
    pub rounds: u32,
    pub last_seen: Time,
    /// The stories to correct once it proves steady.
    pub uncorrected: Vec<StoryId>,
    /// Stories in a row that it has since dated rightly.
    pub right: u32,
}

impl WatchedOffset {
    /// One batch of backdated stories is no fault, and neither is a chance hit or two.
    const STEADY_STORIES: u32 = 5;
    const STEADY_ROUNDS: u32 = 3;

    pub fn is_steady(&self) -> bool {
        self.offset.stories >= Self::STEADY_STORIES && self.rounds >= Self::STEADY_ROUNDS
    }
}
