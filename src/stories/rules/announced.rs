//! Takes in what the CMS has said. It gives a story its facts and its marks, and never a sighting.

use anyhow::Result;

use super::clocks::Claimant;
use super::entry::Entry;
use super::ledger::Ledger;
use super::outcome::own_keys;
use super::{corrections, headline, links, times};
use crate::core::Time;
use crate::read;
use crate::read::listing::Link;
use crate::sources::round::Round;
use crate::stories::announcement::Announcement;
use crate::stories::claims::{Bulk, SectionBy};
use crate::stories::marks::{self, Mark};
use crate::stories::state::StoriesState;
use crate::urls::Key;

pub fn enter(ledger: &mut Ledger, site: &mut StoriesState, announcements: &[Announcement]) -> Result<()> {
    if announcements.is_empty() {
        return Ok(());
    }
    let (round, own_keys) = (ledger.round, own_keys(ledger.round));
    let mut entered = Vec::new();
    // Newest first, as a list would have them.
    for announcement in announcements.iter().rev().filter(|it| !own_keys.contains(&Key::of(&it.url))) {
        let link = Link::new(announcement.url.to_string(), Key::of(&announcement.url));
        let slot = links::story_of(ledger, &link, site.habits.key(&announcement.url), first_seen(announcement, round))?;
        entered.extend(slot.map(|slot| (slot, announcement)));
    }
    read::learn_shapeless(&mut site.shapes, entered.iter().map(|(_, announcement)| announcement.url.as_str()));
    let unknown = entered.iter().filter(|(slot, _)| ledger[*slot].is_draft()).count();
    for (slot, announcement) in entered {
        let entry = &mut ledger[slot];
        if let Some(last) = round.earlier.last.map(|last| last.min(round.now))
            && entry.is_draft()
            && entry.claims.lacking.is_none()
        {
            entry.claims.lacking = Some(last);
            // A build script may name every page of the site, and without times that is no news.
            entry.claims.bulk = announcement.published.map_or(links::bulk(unknown, round.now - last), |_| Bulk::Few);
        }
        add_facts(entry, announcement, round);
        entry.is_open = true;
    }
    Ok(())
}

/// A time that is stated after a story's first sighting is not believed, so one without a time waits for the round's.
fn first_seen(announcement: &Announcement, round: &Round) -> Time {
    let told = announcement.published.map_or(round.now, |at| at.max(announcement.received.unwrap_or(at)));
    told.max(round.now - round.site.interval).max(round.earlier.last.unwrap_or(told)).min(round.now)
}

fn add_facts(entry: &mut Entry, announcement: &Announcement, round: &Round) {
    let Announcement { received, title, sections, published, updated, .. } = announcement;
    let mut cms = entry.claims.cms.take().unwrap_or_default();
    let is_retry = updated.zip(cms.updated).is_some_and(|(told, known)| told < known);
    if received.is_some() && !is_retry {
        entry.story.announced = entry.story.announced.or(*received);
        entry.add_times(published.map(|at| times::claim(Claimant::Cms, at, None, round.site.timezone)).as_slice());
        if let Some(section) = sections.first() {
            entry.name_section(&section.name, SectionBy::Cms);
        }
        if !sections.is_empty() || !cms.marks.contains(&Mark::Announced) {
            cms.marks = marks::of_announcement(announcement);
        }
        if let Some(title) = title {
            corrections::from_cms(entry, title, cms.headline, round.now);
            cms.headline = headline::of(title);
        }
        cms.updated = updated.or(cms.updated);
    }
    entry.claims.cms = Some(cms);
}
