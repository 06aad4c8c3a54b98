//! Decides a story's facts from its claims: when it came out, and whether it is news, archive or neither.

use chrono::NaiveTime;

use super::entry::Entry;
use super::ledger::Ledger;
use super::stories;
use super::times::{self, Window};
use crate::core::{Span, Time};
use crate::read::listing::Likeness;
use crate::stories::claims::{Bulk, OwnPage, Shown};
use crate::stories::state::StoriesState;
use crate::stories::story::Arrival;
use crate::urls::day_in_path;

/// A bare date may be a whole day and a time zone away from the moment.
const DATE_SLACK: Span = Span::hours(36);

pub fn decide(ledger: &mut Ledger, site: &StoriesState) {
    let (round, watching_since) = (ledger.round, ledger.round.began());
    for slot in ledger.slots() {
        let entry = &mut ledger[slot];
        if !entry.is_open || entry.twin_of.is_some() {
            continue;
        }
        entry.story.published = times::published(&entry.claims.times, window(entry));
        entry.story.arrival = match entry.claims.lacking {
            _ if stories::weigh(entry, site, &round.site.url) != Likeness::Story => Arrival::NotStory,
            _ if has_no_page(entry) => Arrival::NoPage,
            None => Arrival::Baseline,
            Some(_) if entry.claims.suspect.is_some() => Arrival::InDoubt,
            Some(lacking) => age(entry, earliest_news(lacking, watching_since)),
        };
    }
}

fn has_no_page(Entry { story, claims, check, .. }: &Entry) -> bool {
    let is_unknown = story.title.is_none() && story.announced.is_none() && !claims.shown.is_anywhere();
    is_unknown && (story.arrival == Arrival::NoPage || check.as_ref().is_some_and(|check| check.lacks_page))
}

fn window(entry: &Entry) -> Window {
    Window { lacking: entry.claims.lacking, first_seen: entry.story.first_seen }
}

/// When a story that has just turned up can have been published and still be news.
fn earliest_news(lacking: Time, watching_since: Time) -> Time {
    (lacking - Span::days(1)).max(watching_since.min(lacking) - Span::hours(1))
}

/// A time of publication that was still to come when it was stated.
pub fn scheduled(entry: &Entry) -> Option<Time> {
    let stated = entry.claims.times.iter().map(|claim| claim.corrected());
    stated.filter(|time| entry.story.published.is_none() && *time > entry.story.first_seen).min()
}

/// The earliest day that its address or a bare date gives it.
fn day(entry: &Entry) -> Option<Time> {
    let in_path = entry.address().and_then(|address| day_in_path(&address.url));
    let padded = entry.claims.times.iter().filter(|claim| claim.midnight).map(|claim| claim.at);
    let in_path = in_path.map(|day| Time::from(day.and_time(NaiveTime::MIN).and_utc()));
    in_path.into_iter().chain(entry.claims.dated).chain(padded).min()
}

fn age(entry: &Entry, earliest: Time) -> Arrival {
    let claims = &entry.claims;
    let stated = entry.story.published.or_else(|| scheduled(entry));
    if claims.bulk == Bulk::Migration {
        // What came out earlier was listed under its old address, whether or not that can be found.
        let is_news = stated.is_some_and(|time| time > entry.story.first_seen || window(entry).fits(time));
        return if is_news { Arrival::New } else { Arrival::InDoubt };
    }
    let is_old = stated.map(|time| time < earliest).or_else(|| Some(day(entry)? + DATE_SLACK < earliest));
    // A recent `lastmod` proves nothing, since a rebuild sets it. An old one is a scheduled story's too.
    let is_unchanged = claims.lastmod.is_some_and(|lastmod| lastmod + DATE_SLACK < earliest);
    let is_led_with = claims.shown.has(Shown::OWN_LIST) || claims.shown.has(Shown::FEED);
    match (is_old, claims.bulk) {
        (Some(true), _) | (None, Bulk::Flood) => Arrival::Old,
        (None, _) if is_unchanged && !is_led_with => Arrival::Old,
        (None, Bulk::Batch) if claims.page <= OwnPage::Unread => Arrival::InDoubt,
        _ => Arrival::New,
    }
}

/// Whether its page could show that a story which seems old is news: its `lastmod` is the day it was
/// written, or its time is in the wrong zone.
pub fn may_be_news(entry: &Entry, watching_since: Time) -> bool {
    let (Some(lacking), Bulk::Few) = (entry.claims.lacking, entry.claims.bulk) else { return false };
    match entry.story.published {
        Some(published) => lacking - published <= times::WIDEST_OFFSET,
        None => day(entry).is_none_or(|day| day + DATE_SLACK >= earliest_news(lacking, watching_since)),
    }
}
