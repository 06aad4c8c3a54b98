//! What one read of a child shows, and how long a child is left alone after it.

use chrono::NaiveTime;

use super::order::{Hint, IndexEntry, RECENT};
use crate::core::{Span, Time};
use crate::read::listing::{Link, Listing};
use crate::sources::state::{FollowedChild, News, Searched};
use crate::urls::path_day;

/// A child stays followed for this long after another's latest news: a desk's long weekend.
const FOLLOWED_FOR: Span = Span::days(4);
/// The same for one that only changes or is freshly dated, once another is known to have the stories.
const UNPROVEN_FOR: Span = Span::hours(6);
/// After a roll-over, the last stories may still be added to the full child.
const HANDOVER: Span = Span::minutes(20);
/// A story is dated up to this long before a poll finds it.
const LISTING_DELAY: Span = Span::hours(1);
/// A child that enters the index empty, as a day's does at midnight, is given this long to get news.
const AWAITED_FOR: Span = Span::days(1);
/// A child whose newest entry is older than this is the archive, wherever the news is.
const ARCHIVE_AGE: Span = Span::days(30);
/// The number of fruitless reads that earns the longest pause.
const IDLEST: u8 = 4;

/// Equal for two listings of the same links, in any order.
pub fn digest(listing: &Listing) -> u64 {
    listing.links.iter().fold(NO_LINKS, |sum: u64, link| sum.wrapping_add(link.key.0.cast_unsigned()))
}

/// The digest of no links, which is what a child held before it entered the index.
pub const NO_LINKS: u64 = 0;

/// The date of its newest entry: as stated, or else as its address has it.
pub fn newest_entry(listing: &Listing) -> Option<Time> {
    let in_path = |link: &Link| Some(Time::from(path_day(&link.url)?.and_time(NaiveTime::MIN).and_utc()));
    listing.links.iter().filter_map(|link| link.published.or_else(|| in_path(link)).or(link.dated)).max()
}

/// When it last got news, as far as its own entries tell. `before` is its last digest.
/// Tag pages change with every story, and have none.
pub fn news_by_entries(entry: &IndexEntry, listing: &Listing, before: Option<u64>, now: Time) -> Option<Time> {
    if entry.hint == Hint::Other && listing.links.iter().all(|link| link.published.is_none()) {
        return None;
    }
    let newest = newest_entry(listing);
    let has_changed = before.is_some_and(|before| before != digest(listing)) && !listing.links.is_empty();
    match newest {
        Some(newest) if now - newest > RECENT => None,
        _ if has_changed => Some(now),
        Some(newest) if before.is_none() => Some(newest.min(now)),
        _ => None,
    }
}

/// The stated date of its oldest entry.
pub fn oldest_entry(listing: &Listing) -> Option<Time> {
    listing.links.iter().filter_map(|link| link.published.or(link.dated)).min()
}

/// Whether a child can be expected to get news. `others` are the index's followed children.
pub fn is_live(child: &FollowedChild, others: &[&FollowedChild], now: Time) -> bool {
    let Some(news) = child.news else {
        return child.added.is_some_and(|added| now - added <= AWAITED_FOR)
            || others.iter().all(|other| other.news.is_none());
    };
    let latest = others.iter().filter_map(|other| other.news).map(|news| news.last).max().unwrap_or(news.last);
    let is_outranked = !child.proven && others.iter().any(|other| other.proven);
    let is_succeeded = now - news.last > HANDOVER && others.iter().any(|other| succeeds(other, child));
    latest - news.last <= if is_outranked { UNPROVEN_FOR } else { FOLLOWED_FOR } && !is_succeeded
}

/// The news of one list has rolled over from `earlier` to `later`.
pub fn succeeds(later: &FollowedChild, earlier: &FollowedChild) -> bool {
    let Some((new, old)) = later.news.zip(earlier.news) else { return false };
    let began = |child: &FollowedChild, news: News| child.added.map_or(news.first, |added| added.max(news.first));
    began(later, new) >= began(earlier, old).max(old.last - LISTING_DELAY)
        && new.last > old.last
        && later.family == earlier.family
        && (later.proven || !earlier.proven)
}

/// How many fruitless reads a child has behind it after one more.
pub fn idler(before: Option<&Searched>, listing: Option<&Listing>, now: Time) -> u8 {
    let is_archive = listing.and_then(newest_entry).is_some_and(|newest| now - newest > ARCHIVE_AGE);
    if is_archive { IDLEST } else { before.map_or(0, |before| (before.idle + 1).min(IDLEST)) }
}

/// Whether a child that had no news has been left alone for long enough. The pause is `least` at first,
/// and grows fourfold with each fruitless read.
pub fn has_rested(searched: Option<&Searched>, least: Span, now: Time) -> bool {
    searched
        .is_none_or(|searched| now < searched.read || now - searched.read >= least * 4_i64.pow(searched.idle.into()))
}
