//! The one queue of story pages: which a round checks, which must wait, and which are left to the rechecks.

use anyhow::Result;
use url::Url;

use super::changes::Change;
use super::entry::{Entry, Slot};
use super::ledger::Ledger;
use super::{arrival, stories};
use crate::config::Site;
use crate::core::{Span, StoryId, Time};
use crate::read::listing::Likeness;
use crate::stories::claims::{OwnPage, Shown};
use crate::stories::pages::{Purpose, Target};
use crate::stories::state::{StoriesState, Unchecked};
use crate::stories::story::{Arrival, Story};

/// So that a burst of stories is no burst of requests.
pub const CHECKS_PER_ROUND: usize = 20;
/// Of the stories that were taken out of a document, this many are asked where they have gone.
const GONE_ASKED: usize = 10;
/// A new story is then left to the rechecks, which can wait for a slow page.
const ROUND_TRIES: u8 = 2;
/// The queue is part of the state, which every round reads. At its full length it takes 25 rounds.
const LONGEST_QUEUE: usize = 500;
const LONGEST_WAIT: Span = Span::days(2);
/// While canonical links to other addresses lead to pages, a round tries them no more often than this.
const CANONICALS_TRUSTED: Span = Span::hours(1);

/// Absent for an address that may not be visited.
pub fn target_of(story: &Story, site: &Site, purpose: Purpose) -> Option<Target> {
    let url = Url::parse(&story.url).ok().filter(|url| site.may_visit(url))?;
    Some(Target { purpose, tries_canonical: purpose != Purpose::Whereabouts, ..Target::again(story.id, url) })
}

/// The new stories that rounds had no room or no result for, and whose turn it is. Each try waits as long as the
/// story has, and at least `least`.
pub fn left_over(site: &StoriesState, least: Span, now: Time) -> impl Iterator<Item = StoryId> {
    let is_due = move |waiting: &&Unchecked| {
        let last = waiting.tried.unwrap_or(waiting.since);
        waiting.is_new && now - last >= (last - waiting.since).max(least)
    };
    site.unchecked.iter().filter(is_due).map(|waiting| waiting.id)
}

/// The head of the queue, without those that rounds have given up on.
fn next_for_round(site: &StoriesState) -> impl Iterator<Item = StoryId> {
    site.unchecked.iter().filter(|waiting| waiting.tries < ROUND_TRIES).take(CHECKS_PER_ROUND).map(|waiting| waiting.id)
}

fn target(ledger: &Ledger, slot: Slot, purpose: Purpose) -> Option<Target> {
    let entry = &ledger[slot];
    let target = target_of(&entry.story, ledger.round.site, purpose)?;
    Some(match entry.key {
        Some(key) => Target { key, story: None, ..target },
        None => target,
    })
}

/// Brings in the stories at the head of the queue, and the earlier ones that they may be.
pub fn load(ledger: &mut Ledger, site: &mut StoriesState) -> Result<()> {
    let now = ledger.round.now;
    site.unchecked.retain(|waiting| (now - LONGEST_WAIT..=now).contains(&waiting.since));
    let mut pruned = Vec::new();
    for id in next_for_round(site) {
        match ledger.load(id)? {
            Some(slot) => ledger[slot].is_open = true,
            None => pruned.push(id),
        }
    }
    site.unchecked.retain(|waiting| !pruned.contains(&waiting.id));
    Ok(())
}

fn needs_first_check(entry: &Entry, ledger: &Ledger, site: &StoriesState) -> bool {
    let (round, claims) = (ledger.round, &entry.claims);
    let is_telling = || match entry.story.arrival {
        Arrival::New | Arrival::InDoubt | Arrival::NoPage => true,
        Arrival::Old => arrival::may_be_news(entry, round.began()),
        Arrival::NotStory => {
            stories::weigh(entry, site, &round.site.url) == Likeness::Unsure
                && arrival::may_be_news(entry, round.began())
        }
        Arrival::Baseline | Arrival::Twin => false,
    };
    claims.page == OwnPage::Unchecked && claims.lacking.is_some() && is_telling()
}

/// The stories that this round has met, or that have just come to count, whose pages would tell more.
fn newcomers(ledger: &Ledger, is_wanted: impl Fn(&Entry) -> bool) -> Vec<Slot> {
    let is_newcomer = |entry: &Entry| entry.loaded.as_ref().is_none_or(|was| was.story.arrival != entry.story.arrival);
    let wanted =
        ledger.standing().filter(|(_, entry)| entry.claims.lacking.is_some() && is_newcomer(entry) && is_wanted(entry));
    let mut slots: Vec<_> = wanted.map(|(slot, _)| slot).collect();
    // Those of which least is known come first.
    slots.sort_by_key(|slot| {
        let Entry { story, claims, .. } = &ledger[*slot];
        let is_surely_story = claims.shown.as_news() || claims.shown.has(Shown::USUAL_SHAPE);
        (story.arrival != Arrival::New, is_surely_story, story.published.is_some())
    });
    slots
}

fn lacks_result(entry: &Entry) -> bool {
    entry.story.arrival == Arrival::New && entry.check.as_ref().is_some_and(|check| check.lacks_result)
}

fn is_waiting(entry: &Entry, ledger: &Ledger, site: &StoriesState) -> bool {
    let is_unasked = |suspect: Slot| ledger[ledger.settle(suspect)].check.is_none();
    let may_visit = || entry.address().is_some_and(|address| ledger.round.site.may_visit(&address.url));
    (needs_first_check(entry, ledger, site) && may_visit()) || entry.suspect.is_some_and(is_unasked)
}

/// New stories; then those that may have moved; then those that earlier rounds had no room for.
pub fn targets(ledger: &mut Ledger, site: &StoriesState, changes: &[Change]) -> Result<Vec<Target>> {
    let mut taken_out = Vec::new();
    let is_unknown = |ledger: &Ledger, slot: Slot| ledger[ledger.settle(slot)].is_draft();
    for change in changes.iter().filter(|change| change.timing.after.is_some()) {
        if change.entered.iter().filter_map(|entered| entered.slot).any(|slot| is_unknown(ledger, slot)) {
            for gone in change.gone.iter().filter(|gone| gone.early).take(GONE_ASKED) {
                taken_out.extend(ledger.load(gone.story)?.filter(|slot| ledger[*slot].entered.is_empty()));
            }
        }
    }
    let ledger = &*ledger;
    let waiting = next_for_round(site).filter_map(|id| ledger.loaded(id));
    let own = |slot: Slot| {
        let entry = &ledger[slot];
        let is_early = entry.story.announced.is_some() && !entry.claims.shown.is_anywhere();
        let purpose = if is_early { Purpose::Early } else { Purpose::First };
        let first = needs_first_check(entry, ledger, site).then(|| target(ledger, slot, purpose)).flatten();
        first
            .into_iter()
            .chain(entry.suspect.and_then(|suspect| target(ledger, ledger.settle(suspect), Purpose::Whereabouts)))
    };
    let wanted = (newcomers(ledger, |entry| is_waiting(entry, ledger, site)).into_iter().flat_map(own))
        .chain(taken_out.into_iter().filter_map(|slot| target(ledger, slot, Purpose::Whereabouts)))
        .chain(waiting.filter(|slot| ledger[*slot].twin_of.is_none()).flat_map(own))
        .filter(|target| !site.page_rests.holds_round(&target.url, ledger.round.site.interval, ledger.round.now));

    let done = ledger.checks;
    let now = ledger.round.now;
    let doubts_canonicals = site.canonical_answered.is_none_or(|at| !(at..at + CANONICALS_TRUSTED).contains(&now));
    let mut targets: Vec<Target> = Vec::new();
    for mut target in wanted {
        target.tries_canonical &= doubts_canonicals;
        if targets.len() + done.len() >= CHECKS_PER_ROUND {
            break;
        } else if targets.iter().chain(done.iter().map(|check| &check.target)).all(|other| other.key != target.key) {
            targets.push(target);
        }
    }
    Ok(targets)
}

/// Once the drafts have their ids.
pub fn update(ledger: &Ledger, site: &mut StoriesState) {
    let mut queue = std::mem::take(&mut site.unchecked);
    let is_wanted = |entry: &Entry| is_waiting(entry, ledger, site) || lacks_result(entry);
    let newcomers = newcomers(ledger, is_wanted);
    for entry in newcomers.iter().take(LONGEST_QUEUE).map(|slot| &ledger[*slot]) {
        let (id, is_new) = (entry.story.id, entry.story.arrival == Arrival::New);
        queue.retain(|waiting| waiting.id != id);
        queue.push(Unchecked { id, since: ledger.round.now, tries: 0, is_new, tried: None, no_result: None });
    }
    let checked_drafts: Vec<_> = newcomers.into_iter().filter(|slot| ledger[*slot].check.is_some()).collect();
    let mut got_through = false;
    queue.retain_mut(|waiting| {
        let is_it = |slot: &Slot| ledger[*slot].story.id == waiting.id;
        let slot = ledger.loaded(waiting.id).or_else(|| checked_drafts.iter().copied().find(is_it));
        let Some(entry) = slot.map(|slot| &ledger[slot]) else { return true };
        let is_left_over = waiting.tries >= ROUND_TRIES && entry.check.is_none();
        if let Some(check) = &entry.check {
            got_through |= waiting.no_result.is_some() && check.first && !check.lacks_result;
            waiting.tries = waiting.tries.saturating_add(1);
            waiting.tried = Some(ledger.round.now);
            waiting.no_result = check.no_result;
        } else if !entry.entered.is_empty() && entry.loaded.as_ref().is_some_and(|was| !was.claims.shown.is_anywhere())
        {
            // A page that was yet to come will be there now that it is listed.
            waiting.tried = None;
        }
        let lacks_page = entry.check.as_ref().is_some_and(|check| check.lacks_page);
        if lacks_result(entry) && (lacks_page || !is_waiting(entry, ledger, site)) {
            // The page has turned newsmon away or is not there, so no round asks again.
            waiting.tries = waiting.tries.max(ROUND_TRIES);
        }
        let has_tries = waiting.tries < ROUND_TRIES + u8::from(waiting.is_new);
        let is_unseen = is_left_over || lacks_result(entry) || waiting.no_result.is_some();
        entry.twin_of.is_none()
            && ((waiting.is_new && is_unseen) || (has_tries && (!entry.is_open || is_wanted(entry))))
    });
    // What stood in the way of one has probably gone for all.
    for waiting in queue.iter_mut().filter(|waiting| got_through && waiting.tried != Some(ledger.round.now)) {
        waiting.tried = None;
    }
    queue.sort_by_key(|waiting| (!waiting.is_new, std::cmp::Reverse(waiting.since)));
    queue.truncate(LONGEST_QUEUE);
    site.unchecked = queue;
}
