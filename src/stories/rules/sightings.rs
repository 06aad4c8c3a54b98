//! That a source has listed a story, and what the rules of freshness are told of it.

use anyhow::Result;

use super::boxes::BlockStanding;
use super::changes::Change;
use super::entry::{Entry, Slot};
use super::ledger::Ledger;
use super::outcome::{RoundNews, StoriesOutcome};
use super::{arrival, other_addresses};
use crate::core::{Channel, SourceId, Span};
use crate::read::listing::Link;
use crate::sources::round::Round;
use crate::stories::marks::{self, Mark};
use crate::stories::state::{Recent, StoriesState};
use crate::stories::story::{Arrival, Sighting};

/// A story that comes to count later than this after it was met is no sign of life.
const STILL_FRESH: Span = Span::hours(6);
/// A story needs longer than this to gather the readers that put it in a ranking.
const UNRANKED: Span = Span::minutes(15);
/// More at once are a source that has been cut short, not an editor's doing.
const MOST_WITHDRAWN: usize = 50;
/// How long new stories stay among the recent ones: the longest usual delay, and time to judge after it.
const RECENT_SPAN: Span = Span::hours(6);
/// Every round reads and writes them. The largest dailies publish a tenth of this in that time.
const RECENT_COUNT: usize = 2000;

pub fn record(ledger: Ledger, site: &mut StoriesState, changes: Vec<Change>) -> Result<StoriesOutcome> {
    let mut outcome = StoriesOutcome::default();
    // The sources whose own list had shown each new story before this round.
    let mut listed_by = std::collections::BTreeMap::<Slot, Vec<SourceId>>::new();
    for slot in ledger.slots() {
        let (entry, kept) = (&ledger[slot], ledger.settle(slot));
        if !entry.is_draft() && ledger[kept].is_open && ledger[kept].story.arrival == Arrival::New {
            let own = ledger.stored.sightings(entry.story.id)?.into_iter().filter(|(_, sighting)| sighting.own);
            listed_by.entry(kept).or_default().extend(own.map(|(source, _)| source));
        }
    }
    for slot in ledger.slots() {
        let listed_by = listed_by.get(&slot).map_or(&[][..], Vec::as_slice);
        update_recent(&ledger, slot, listed_by, site, &mut outcome);
        other_addresses::note_given_up(site, &ledger[slot], listed_by);
    }
    outcome.news.arrivals.sort_by_key(|story| story.id);

    for mut change in changes {
        let (source, mut listed) = (change.source.id, Vec::new());
        for entered in &change.entered {
            let Some(slot) = entered.slot.map(|slot| ledger.settle(slot)) else { continue };
            let (story, current) = (&ledger[slot].story, &mut change.current[entered.position]);
            current.story = Some(story.id);
            // An archive's old entries were listed at some time unknown, like a baseline's.
            let after =
                if change.document.archive && story.arrival != Arrival::New { None } else { change.timing.after };
            let gap = after.is_some() && (change.timing.gap || change.document.archive);
            let is_just_out = story.published.is_some_and(|published| change.at - published <= UNRANKED);
            let own = current.own || (entered.standing == BlockStanding::Ranking && is_just_out);
            let sighting = Sighting { at: change.at, after, gap, own };
            outcome.writes.sightings.push((story.id, source, sighting));
            if story.arrival != Arrival::New {
                continue;
            }
            outcome.writes.sighted_again.extend(ledger[slot].loaded.as_ref().map(|_| story.id));
            other_addresses::note_link(site, &ledger[slot], source, &entered.link.url, ledger.round);
            if let Some(recent) = site.recent_mut(story.id) {
                note_link(recent, entered.link, &change);
            }
            let earlier = listed_by.entry(slot).or_default();
            if sighting.own && !earlier.contains(&source) {
                earlier.push(source);
                listed.push(story.clone());
            }
        }
        note_withdrawn(&ledger, &change, site, &mut outcome);
        outcome.news.listed.entry(source).or_default().extend(listed);
        let newest = change.current.iter().filter(|link| link.own).filter_map(|link| link.story).max();
        outcome.news.newest.extend(newest.filter(|_| change.document.child.is_none()).map(|id| (source, id)));
        if change.overflowed() {
            outcome.news.overflowed.insert(source);
        }
        outcome.turned_over.extend((!change.gone.is_empty() && !change.entered.is_empty()).then_some(source));
        outcome.writes.current_links.push((source, change.document.child, change.current));
    }
    outcome.writes.sightings.sort_by_key(|(story, source, _)| (*story, *source));
    note_listings(site, &outcome.news, ledger.round);
    ledger.write(&mut outcome.writes);
    Ok(outcome)
}

fn note_listings(site: &mut StoriesState, news: &RoundNews, round: &Round) {
    // The range also drops what a clock that was set back has left in the future.
    site.recent.retain(|story| (round.now - RECENT_SPAN..=round.now).contains(&story.first_seen));
    site.recent.drain(..site.recent.len().saturating_sub(RECENT_COUNT));
    site.other_addresses.retain(|id, listed| !listed.is_empty() && round.sources.iter().any(|source| source.id == *id));
    for source in &round.sources {
        for story in news.listed_by(source.id) {
            if let Some(recent) = site.recent_mut(story.id).filter(|recent| !recent.listed.contains(&source.id)) {
                recent.listed.push(source.id);
            }
        }
    }
}

/// Keeps the site's recent stories in step with what has been decided of this one.
fn update_recent(
    ledger: &Ledger,
    slot: Slot,
    listed_by: &[SourceId],
    site: &mut StoriesState,
    outcome: &mut StoriesOutcome,
) {
    let entry = &ledger[slot];
    let story = &entry.story;
    let was_new = entry.loaded.as_ref().is_some_and(|was| was.story.arrival == Arrival::New);
    if story.arrival != Arrival::New {
        if was_new {
            site.recent.retain(|recent| recent.id != story.id);
            outcome.news.withdrawn.push(story.id);
        }
        return;
    }
    if !was_new && ledger.round.now - story.first_seen <= STILL_FRESH {
        let marks = entry.address().map(|address| marks::of_url(&address.url)).unwrap_or_default();
        let position = site.recent.partition_point(|recent| recent.id < story.id);
        site.recent.insert(position, Recent { id: story.id, first_seen: story.first_seen, marks, ..Recent::default() });
        outcome.news.arrivals.push(story.clone());
        // Those that listed it while it did not count have moved on all the same.
        for source in
            ledger.round.sources.iter().filter(|source| source.poll.is_some() && listed_by.contains(&source.id))
        {
            outcome.news.listed.entry(source.id).or_default().push(story.clone());
        }
    }
    let was_shown = was_new && entry.loaded.as_ref().is_some_and(|was| was.claims.shown.is_anywhere());
    let is_fresh = was_new || ledger.round.now - story.first_seen <= STILL_FRESH;
    outcome.news.shown += usize::from(is_fresh && !was_shown && entry.claims.shown.is_anywhere());
    let is_withdrawn = entry.check.as_ref().is_some_and(|check| check.withdrawn);
    outcome.news.withdrawn.extend((is_withdrawn && was_new).then_some(story.id));
    if let Some(recent) = site.recent_mut(story.id)
        && entry.is_open
    {
        recent.withdrawn |= is_withdrawn;
        note_facts(recent, entry, listed_by);
    }
}

fn note_facts(recent: &mut Recent, entry: &Entry, listed_by: &[SourceId]) {
    recent.published = entry.story.published;
    recent.scheduled = arrival::scheduled(entry);
    recent.lacks_page = entry.check.as_ref().map_or(recent.lacks_page, |check| check.lacks_page);
    add_marks(recent, entry.claims.cms.iter().flat_map(|cms| &cms.marks).copied());
    add_marks(recent, entry.check.iter().flat_map(|check| &check.marks).copied());
    for source in listed_by {
        if !recent.listed.contains(source) {
            recent.listed.push(*source);
        }
    }
}

fn add_marks(recent: &mut Recent, marks: impl Iterator<Item = Mark>) {
    for mark in marks {
        if !recent.marks.contains(&mark) {
            recent.marks.push(mark);
        }
    }
}

fn note_link(recent: &mut Recent, link: &Link, change: &Change) {
    add_marks(recent, marks::of_labels(change.source.id, &link.labels));
    // The story is back, as when two caches take turns to answer.
    if change.source.config.channel != Channel::Category && recent.listed.contains(&change.source.id) {
        recent.withdrawn = false;
    }
}

/// A story that a feed or sitemap drops ahead of older ones has been taken back. An index's
/// children do not count, since stories move between them.
fn note_withdrawn(ledger: &Ledger, change: &Change, site: &mut StoriesState, outcome: &mut StoriesOutcome) {
    if change.source.config.channel == Channel::Category || change.document.child.is_some() {
        return;
    }
    for gone in change.gone.iter().filter(|gone| gone.early).take(MOST_WITHDRAWN) {
        let id = ledger.loaded(gone.story).map_or(gone.story, |slot| ledger.id(slot));
        if change.current.iter().all(|link| link.story != Some(id)) {
            outcome.news.withdrawn.push(id);
            if let Some(recent) = site.recent_mut(id) {
                recent.withdrawn = true;
            }
        }
    }
}
