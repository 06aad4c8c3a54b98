//! Which story pages a round checks, and which must wait.

use anyhow::Result;
use url::Url;

use super::changes::Change;
use super::entry::{Entry, Slot};
use super::ledger::Ledger;
use super::{arrival, stories};
use crate::config::Site;
use crate::core::Span;
use crate::read::listing::Likeness;
use crate::stories::article::{Arrival, Article};
use crate::stories::claims::{OwnPage, Shown};
use crate::stories::pages::Target;
use crate::stories::state::{StoriesState, Unchecked};
use crate::urls::Key;

/// So that a burst of stories is no burst of requests.
pub const CHECKS_PER_ROUND: usize = 20;
/// Of the articles that were taken out of a document, this many are asked where they have gone.
const GONE_ASKED: usize = 10;
const TRIES: u8 = 2;
/// The queue is part of the state, which every round reads. At its full length it takes 25 rounds.
const LONGEST_QUEUE: usize = 500;
const LONGEST_WAIT: Span = Span::days(1);

/// A check of a stored article that asks only whether it has moved or gone.
pub fn recheck(article: &Article, site: &Site) -> Option<Target> {
    let url = Url::parse(&article.url).ok().filter(|url| site.may_visit(url))?;
    Some(Target { key: Key::of(&url), url, article: Some(article.id), first: false })
}

fn target(ledger: &Ledger, slot: Slot, first: bool) -> Option<Target> {
    let entry = &ledger[slot];
    let target = Target { first, ..recheck(&entry.article, ledger.round.site)? };
    Some(match entry.key {
        Some(key) => Target { key, article: None, ..target },
        None => target,
    })
}

/// Brings in the articles at the head of the queue, and the earlier ones that they may be.
pub fn load(ledger: &mut Ledger, site: &mut StoriesState) -> Result<()> {
    let now = ledger.round.now;
    site.unchecked.retain(|waiting| (now - LONGEST_WAIT..=now).contains(&waiting.since));
    let mut pruned = Vec::new();
    for waiting in site.unchecked.iter().take(CHECKS_PER_ROUND) {
        match ledger.load(waiting.id)? {
            Some(slot) => ledger[slot].is_open = true,
            None => pruned.push(waiting.id),
        }
    }
    site.unchecked.retain(|waiting| !pruned.contains(&waiting.id));
    Ok(())
}

fn needs_first_check(entry: &Entry, ledger: &Ledger, site: &StoriesState) -> bool {
    let (round, claims) = (ledger.round, &entry.claims);
    let is_telling = || match entry.article.arrival {
        Arrival::New | Arrival::InDoubt => true,
        Arrival::Old => arrival::may_be_news(entry, round.began()),
        Arrival::NotStory => {
            stories::weigh(entry, site, &round.site.url) == Likeness::Unsure
                && arrival::may_be_news(entry, round.began())
        }
        Arrival::Baseline | Arrival::Twin => false,
    };
    claims.page == OwnPage::Unchecked && claims.lacking.is_some() && is_telling()
}

/// The articles that this round has met, or that have just come to count, whose pages would tell more.
fn newcomers(ledger: &Ledger, site: &StoriesState) -> Vec<Slot> {
    let is_newcomer = |entry: &Entry| entry.loaded.as_ref().is_none_or(|was| was.0.arrival != entry.article.arrival);
    let wanted = ledger
        .standing()
        .filter(|(_, entry)| entry.claims.lacking.is_some() && is_newcomer(entry) && is_waiting(entry, ledger, site));
    let mut slots: Vec<_> = wanted.map(|(slot, _)| slot).collect();
    // Those of which least is known come first.
    slots.sort_by_key(|slot| {
        let Entry { article, claims, .. } = &ledger[*slot];
        let is_surely_story = claims.shown.as_news() || claims.shown.has(Shown::USUAL_SHAPE);
        (article.arrival != Arrival::New, is_surely_story, article.published.is_some())
    });
    slots
}

fn is_waiting(entry: &Entry, ledger: &Ledger, site: &StoriesState) -> bool {
    let is_unasked = |suspect: Slot| ledger[ledger.settle(suspect)].check.is_none();
    let may_visit = || entry.address().is_some_and(|address| ledger.round.site.may_visit(&address.url));
    (needs_first_check(entry, ledger, site) && may_visit()) || entry.suspect.is_some_and(is_unasked)
}

/// New articles; then those that may have moved; then those that earlier rounds had no room for.
pub fn targets(ledger: &mut Ledger, site: &StoriesState, changes: &[Change]) -> Result<Vec<Target>> {
    let mut taken_out = Vec::new();
    let is_unknown = |ledger: &Ledger, slot: Slot| ledger[ledger.settle(slot)].is_draft();
    for change in changes.iter().filter(|change| change.timing.after.is_some()) {
        if change.entered.iter().filter_map(|entered| entered.slot).any(|slot| is_unknown(ledger, slot)) {
            for gone in change.gone.iter().filter(|gone| gone.early).take(GONE_ASKED) {
                taken_out.extend(ledger.load(gone.article)?.filter(|slot| ledger[*slot].entered.is_empty()));
            }
        }
    }
    let ledger = &*ledger;
    let waiting = site.unchecked.iter().take(CHECKS_PER_ROUND).filter_map(|waiting| ledger.loaded(waiting.id));
    let own = |slot: Slot| {
        let entry = &ledger[slot];
        let first = needs_first_check(entry, ledger, site).then(|| target(ledger, slot, true)).flatten();
        first.into_iter().chain(entry.suspect.and_then(|suspect| target(ledger, ledger.settle(suspect), false)))
    };
    let wanted = (newcomers(ledger, site).into_iter().flat_map(own))
        .chain(taken_out.into_iter().filter_map(|slot| target(ledger, slot, false)))
        .chain(waiting.filter(|slot| ledger[*slot].twin_of.is_none()).flat_map(own))
        .filter(|target| !site.page_rests.holds_round(&target.url, ledger.round.site.interval, ledger.round.now));

    let done = ledger.checks;
    let mut targets: Vec<Target> = Vec::new();
    for target in wanted {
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
    let newcomers = newcomers(ledger, site);
    for entry in newcomers.iter().take(LONGEST_QUEUE).map(|slot| &ledger[*slot]) {
        let (id, is_new) = (entry.article.id, entry.article.arrival == Arrival::New);
        queue.retain(|waiting| waiting.id != id);
        queue.push(Unchecked { id, since: ledger.round.now, tries: u8::from(entry.check.is_some()), is_new });
    }
    queue.retain_mut(|waiting| {
        let Some(slot) = ledger.loaded(waiting.id).filter(|slot| !newcomers.contains(slot)) else { return true };
        let entry = &ledger[slot];
        waiting.tries += u8::from(entry.check.is_some());
        entry.twin_of.is_none() && waiting.tries < TRIES && (!entry.is_open || is_waiting(entry, ledger, site))
    });
    queue.sort_by_key(|waiting| (!waiting.is_new, std::cmp::Reverse(waiting.since)));
    queue.truncate(LONGEST_QUEUE);
    site.unchecked = queue;
}
