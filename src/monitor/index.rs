//! Following a sitemap index to its recent children.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use futures_util::future::join_all;
use url::Url;

use super::poll::{Mode, Part, Poller};
use crate::judge::children;
use crate::model::listing::{Child, Format, Listing, Unreadable};
use crate::model::poll::Failure;
use crate::model::response::Validators;
use crate::model::summary::{Followed, Reading};
use crate::model::{Key, Time};

const DEEPEST: usize = 3;
const REQUESTS_PER_POLL: usize = 16;

/// Reads the children that may have changed, each once, and notes them in `reading`.
pub async fn follow(
    poller: &Poller<'_>,
    url: &Url,
    index: Listing,
    reading: &mut Reading,
    now: Time,
) -> Result<Vec<Part>, Failure> {
    let mut indexes = VecDeque::from([(index.sitemaps, 1)]);
    let mut visited = BTreeSet::from([Key::of(url)]);
    let (mut named, mut followed) = (BTreeSet::new(), BTreeMap::new());
    let (mut parts, mut failures, mut reached_a_sitemap) = (Vec::new(), Vec::new(), false);
    let mut budget = REQUESTS_PER_POLL;
    while let Some((sitemaps, depth)) = indexes.pop_front() {
        named.extend(sitemaps.iter().map(|child| Key::of(&child.url)));
        let mut due = Vec::new();
        for (rank, child) in children::choose(&sitemaps, reading, now).into_iter().enumerate() {
            let key = Key::of(&child.url);
            if !visited.insert(key) {
                continue;
            }
            followed.extend(reading.followed.get(&key).map(|known| (key, known.clone())));
            if budget > 0 && (poller.mode != Mode::Conditional || children::is_due(child, rank, reading, now)) {
                budget -= 1;
                due.push((key, child));
            }
        }
        let reads = join_all(due.iter().map(|(key, child)| read_child(poller, child, reading.followed.get(key)))).await;
        for ((key, child), read) in due.into_iter().zip(reads) {
            let known = reading.followed.get(&key);
            let (listing, validators) = match read {
                Ok(Some((listing, _))) if listing.format == Format::SitemapIndex => {
                    indexes.extend((depth < DEEPEST).then_some((listing.sitemaps, depth + 1)));
                    continue;
                }
                Ok(Some((listing, validators))) => (Some(listing), validators),
                Ok(None) => (None, known.map(|known| known.validators.clone()).unwrap_or_default()),
                Err(failure) => {
                    // An archive page that is gone must not blind us to the child with the news.
                    let is_likeliest = !reached_a_sitemap && failures.is_empty();
                    failures.push((is_likeliest, Failure::Child(child.url.clone(), Box::new(failure))));
                    continue;
                }
            };
            reached_a_sitemap = true;
            let archive = known.is_none() && reading.named.contains(&key);
            parts.extend(listing.map(|listing| Part { child: Some(key), archive, listing }));
            followed.insert(key, Followed { validators, modified: child.modified, read: now });
        }
    }
    if let Some((_, failure)) = failures.into_iter().find(|(is_likeliest, _)| *is_likeliest) {
        return Err(failure);
    }
    if !reached_a_sitemap && !named.is_empty() {
        let why = format!("the index leads only to itself or to other indexes, {DEEPEST} levels deep");
        return Err(Failure::Unreadable(Unreadable::Malformed(why)));
    }
    (reading.named, reading.followed) = (named, followed);
    Ok(parts)
}

/// Absent when the child is unchanged.
async fn read_child(
    poller: &Poller<'_>,
    child: &Child,
    known: Option<&Followed>,
) -> Result<Option<(Listing, Validators)>, Failure> {
    let validators = known.map(|known| known.validators.clone()).unwrap_or_default();
    let response = poller.get(&child.url, &validators).await?;
    if response.status == 304 && known.is_some() {
        return Ok(None);
    }
    Ok(Some((poller.read(&response)?, response.validators())))
}
