//! Gives each link that has entered a document its story, or a draft of one, and notes what it claims.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;

use super::address::Address;
use super::changes::Change;
use super::clocks::Claimant;
use super::entry::{Entry, Slot};
use super::ledger::{KeyMatch, Ledger};
use super::outcome::own_keys;
use super::times;
use crate::core::{Channel, Span, Time};
use crate::read;
use crate::read::listing::{Format, Link};
use crate::stories::claims::{Bulk, SectionBy, Shown};
use crate::stories::state::{Habits, StoriesState, Template};
use crate::stories::story::Story;
use crate::urls::Key;

/// More unknown links than this at once are a rebuilt sitemap or a new URL scheme, not news.
const FLOOD: usize = 300;
/// The busiest wire services write about a story a minute, and release some in bursts of this size.
const BURST: usize = 20;
/// With fewer links replaced, their shapes may differ by chance.
const MIGRATION: usize = 5;
/// This many links show a document's shapes of URL as well as all would.
const SAMPLE: usize = 100;
/// After this long, a link in an own list no longer shows that a story came as news.
const STILL_ARRIVING: Span = Span::hours(6);

pub fn enter(ledger: &mut Ledger, site: &mut StoriesState, changes: &mut [Change]) -> Result<()> {
    let Some(most) = changes.iter().map(|change| change.entered.len()).max() else { return Ok(()) };
    ledger.reserve(most);
    let (round, own_keys) = (ledger.round, own_keys(ledger.round));
    for (number, change) in changes.iter_mut().enumerate() {
        rekey_gone(ledger, &site.habits, change)?;
        for entered in &mut change.entered {
            let key = change.current[entered.position].key;
            entered.slot = story_of(ledger, entered.link, key, change.at)?;
        }
        let is_migration = is_migration(ledger, change)?;
        if is_migration {
            site.addresses_changed = Some(round.now);
        }
        let bulk = if is_migration { Bulk::Migration } else { bulk_of(ledger, change) };
        let usual = usual_template(change);
        for entered in &change.entered {
            let (Some(slot), current) = (entered.slot, change.current[entered.position]) else { continue };
            let entry = &mut ledger[slot];
            add_arrival(entry, entered.link, change, bulk);
            add_facts(entry, entered.link, change, round.site.timezone);
            entry.respell(&entered.link.url, &site.habits);
            let is_usual = usual.is_some() && entry.address().map(|address| address.template) == usual;
            let is_page = change.source.config.channel == Channel::Category;
            let signs = [
                (is_page && current.own, Shown::OWN_LIST),
                (
                    is_page && (change.source.config.selector.is_some() || round.site.article_pattern.is_some()),
                    Shown::SELECTED,
                ),
                (is_usual, Shown::USUAL_SHAPE),
                (own_keys.contains(&current.key), Shown::AS_SOURCE),
            ];
            for (_, sign) in signs.into_iter().filter(|(holds, _)| *holds) {
                entry.claims.shown.add(sign);
            }
            entry.entered.push(number);
            entry.is_open = true;
        }
        if change.source.config.channel != Channel::Category {
            let sample: Vec<_> = change.entered.iter().map(|entered| entered.link).take(SAMPLE).collect();
            read::learn_shapes(&mut site.shapes, &sample);
            let news = sample.iter().filter(|link| change.timing.after.is_some() && !is_plain_entry(link, change));
            read::learn_shapeless(&mut site.shapes, news.map(|link| link.url.as_str()));
        }
    }
    Ok(())
}

/// The link's story, or a draft of one. Absent if it was pruned. `key` lacks the empty parameters.
pub fn story_of(ledger: &mut Ledger, link: &Link, key: Key, at: Time) -> Result<Option<Slot>> {
    match ledger.find(key)? {
        KeyMatch::Story(slot) => return Ok(Some(slot)),
        KeyMatch::Pruned => return Ok(None),
        KeyMatch::Nothing => {}
    }
    let as_written = if link.key == key { KeyMatch::Nothing } else { ledger.find(link.key)? };
    Ok(match as_written {
        KeyMatch::Story(slot) => {
            ledger.add_key(key, slot);
            Some(slot)
        }
        KeyMatch::Pruned => None,
        KeyMatch::Nothing => {
            let slot = ledger.add_draft(key, Story { url: link.url.clone(), first_seen: at, ..Story::default() });
            // Crawlers ask for the address as it is written.
            if link.key != key {
                ledger.add_key(link.key, slot);
            }
            Some(slot)
        }
    })
}

/// A story that was stored before a parameter was learned seems to leave when its link's key changes.
/// This gives it the new key, so that the link finds it.
fn rekey_gone(ledger: &mut Ledger, habits: &Habits, change: &Change) -> Result<()> {
    if change.entered.iter().all(|entered| change.current[entered.position].key == entered.link.key) {
        return Ok(());
    }
    for gone in &change.gone {
        let Some(slot) = ledger.load(gone.story)? else { continue };
        let Some(key) = ledger[slot].address().map(|address| habits.key(&address.url)) else { continue };
        match ledger.find(key)? {
            KeyMatch::Nothing => ledger.add_key(key, slot),
            KeyMatch::Story(other) if other != slot => _ = ledger.merge(other, slot),
            KeyMatch::Story(_) | KeyMatch::Pruned => {}
        }
    }
    Ok(())
}

fn is_plain_entry(link: &Link, change: &Change) -> bool {
    change.document.listing.format == Format::Sitemap && !link.news && link.published.is_none() && link.title.is_none()
}

fn bulk_of(ledger: &Ledger, change: &Change) -> Bulk {
    let Some(after) = change.timing.after else { return Bulk::Few };
    let unknown = change.entered.iter().filter_map(|entered| entered.slot).filter(|slot| ledger[*slot].is_draft());
    if change.document.archive { Bulk::Flood } else { bulk(unknown.count(), change.at - after) }
}

/// Of this many unknown stories that came `within` one look and the next.
pub fn bulk(unknown: usize, within: Span) -> Bulk {
    match unknown {
        count if count > FLOOD => Bulk::Flood,
        count if count > BURST + within.ratio(Span::minutes(1)) as usize => Bulk::Batch,
        _ => Bulk::Few,
    }
}

/// Most of the document was replaced, and nothing that came has the pattern of anything that went.
fn is_migration(ledger: &mut Ledger, change: &Change) -> Result<bool> {
    let stayed = change.current.len() - change.entered.len();
    if change.timing.after.is_none() || change.gone.len().min(change.entered.len()) < MIGRATION.max(stayed) {
        return Ok(false);
    }
    let mut before = BTreeSet::new();
    for gone in change.gone.iter().take(SAMPLE) {
        before.extend(ledger.load(gone.story)?.and_then(|slot| Some(ledger[slot].address()?.pattern)));
    }
    // A story that has moved in another source is stored under its new address already.
    let unknown = change.entered.iter().filter_map(|entered| entered.slot).filter(|slot| ledger[*slot].is_draft());
    let now: Vec<_> = unknown.take(SAMPLE).filter_map(|slot| ledger[slot].address()).collect();
    Ok(!before.is_empty() && now.len() >= MIGRATION && now.iter().all(|address| !before.contains(&address.pattern)))
}

/// The commonest in a page's own list. A baseline's links are not judged by it.
fn usual_template(change: &Change) -> Option<Template> {
    let listing = &change.document.listing;
    if change.timing.after.is_none() || change.entered.is_empty() || listing.format != Format::Page {
        return None;
    }
    let own = listing.in_own_blocks();
    let has_own = own.contains(&true);
    let links = listing.links.iter().zip(own).filter(|(_, own)| *own || !has_own).take(SAMPLE);
    let mut counts = BTreeMap::<Template, usize>::new();
    for address in links.filter_map(|(link, _)| Address::parse(&link.url)) {
        *counts.entry(address.template).or_default() += 1;
    }
    counts.into_iter().max_by_key(|(_, count)| *count).map(|(template, _)| template)
}

fn add_arrival(entry: &mut Entry, link: &Link, change: &Change, bulk: Bulk) {
    let bulk = if bulk == Bulk::Batch && !is_plain_entry(link, change) { Bulk::Few } else { bulk };
    let (is_draft, claims) = (entry.is_draft(), &mut entry.claims);
    if is_draft {
        entry.story.first_seen = entry.story.first_seen.min(change.at);
    }
    let Some(after) = change.timing.after else { return };
    match claims.lacking {
        None if is_draft => (claims.lacking, claims.bulk) = (Some(after), bulk),
        Some(lacking) if is_draft => (claims.lacking, claims.bulk) = (Some(lacking.min(after)), claims.bulk.min(bulk)),
        // A source that is slow to follow a migration shows old stories a few at a time.
        Some(_) if claims.bulk != Bulk::Migration && change.at - entry.story.first_seen <= STILL_ARRIVING => {
            claims.bulk = claims.bulk.min(bulk);
        }
        _ => {}
    }
}

fn add_facts(entry: &mut Entry, link: &Link, change: &Change, zone: chrono_tz::Tz) {
    let (shown, claimant) = match change.document.listing.format {
        Format::Page => (Shown::PAGE, None),
        Format::Feed => (Shown::FEED, Some(Claimant::Feed(change.source.id))),
        _ if is_plain_entry(link, change) => (Shown::PLAIN_SITEMAP, None),
        _ => (Shown::NEWS_SITEMAP, Some(Claimant::Sitemap(change.source.id))),
    };
    if let Some(title) = &link.title {
        let outranked = shown == Shown::FEED && entry.claims.shown.has(Shown::NEWS_SITEMAP);
        entry.add_title(title, shown.as_news() && !outranked);
    }
    if let Some((by, at)) = claimant.zip(link.published) {
        entry.add_times(&[times::claim(by, at, link.stated, zone)]);
    }
    let is_lastmod = change.document.listing.format == Format::Sitemap && link.stated.is_none();
    let date = if is_lastmod { &mut entry.claims.lastmod } else { &mut entry.claims.dated };
    *date = date.iter().copied().chain(link.dated).min();
    if let Some(label) = link.labels.first() {
        entry.name_section(label, SectionBy::Feed);
    }
    entry.claims.shown.add(shown);
}
