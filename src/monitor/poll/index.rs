//! Following a sitemap index: the requests of a `Walk`, and the stories that tell it where the news is.

use futures_util::future::join_all;
use url::Url;

use super::{Mode, Part, Poller};
use crate::core::response::Validators;
use crate::core::{Span, Time};
use crate::read::listing::{Listing, Unreadable};
use crate::read::{Document, Parsed};
use crate::sources::failure::Failure;
use crate::sources::hosts;
use crate::sources::index::{Ask, Read, Walk, Witness};
use crate::sources::state::Reading;
use crate::urls::Key;

/// This many of the latest stories show where the news is as well as all would.
const WITNESSES: usize = 40;

/// Reads the children that have the news or may have it, and notes in `reading` what they showed.
pub async fn follow(
    poller: &Poller<'_>,
    url: &Url,
    index: &Listing,
    reading: &mut Reading,
    now: Time,
) -> Result<Vec<Part>, Failure> {
    let witnesses = witnesses(poller, now).await;
    let mut walk = Walk::resume(url, index, reading, &witnesses, poller.mode != Mode::Conditional, now);
    let (mut parts, mut failures) = (Vec::new(), Vec::new());
    while let asks = walk.next_children()
        && !asks.is_empty()
    {
        let reads = join_all(asks.iter().map(|ask| read_child(poller, ask))).await;
        for (ask, read) in asks.into_iter().zip(reads) {
            match read {
                Ok(Some((listing, validators))) => {
                    if walk.note_read(ask.key, Read::Listed(&listing, validators)) {
                        let vetted = poller.vet_child(&listing, &ask, url, reading).await;
                        vetted.map_err(|failure| Failure::Child(ask.url, Box::new(failure)))?;
                        parts.push(Part { child: Some(ask.key), archive: ask.archive, listing });
                    }
                }
                Ok(None) => _ = walk.note_read(ask.key, Read::Unchanged),
                Err(failure) => {
                    walk.note_read(ask.key, Read::Failed);
                    failures.push((ask, failure));
                }
            }
        }
    }
    let culprit = walk.culprit();
    if let Some((ask, failure)) = failures.into_iter().find(|(ask, _)| Some(ask.key) == culprit) {
        let moved = hosts::moved_child(&ask.url, index, &poller.plan.reading.hosts, url, poller.watch.site());
        return Err(moved.unwrap_or(Failure::Child(ask.url, Box::new(failure))));
    }
    if walk.leads_nowhere(index) {
        let why = "the index leads only to itself or to other indexes".into();
        return Err(Failure::Unreadable(Unreadable::Malformed(why)));
    }
    hosts::learn(&mut reading.hosts, index);
    walk.remember(reading);
    Ok(parts)
}

/// Absent when the child is unchanged.
async fn read_child(poller: &Poller<'_>, ask: &Ask) -> Result<Option<(Listing, Validators)>, Failure> {
    let response = poller.get(&ask.url, &ask.validators).await?;
    if response.status == 304 && ask.validators != Validators::default() {
        return Ok(None);
    }
    let parsed = Parsed::of(Document::of(&response, poller.watch.site().timezone));
    Ok(Some((poller.read(&response, &parsed)?, response.validators())))
}

/// A database that fails here fails the round too, and is reported there.
async fn witnesses(poller: &Poller<'_>, now: Time) -> Vec<Witness> {
    let (site, source) = (poller.watch.id, poller.watch.sources[poller.plan.source]);
    // The search begins well before the source would be called stale.
    let due = now - Span::millis(poller.watch.site().alerts.missing_after.as_millis() / 4);
    let load = poller.watch.tools.store.with(move |store| {
        let mut witnesses = Vec::new();
        for recent in store.site_summary(site)?.recent.iter().rev().filter(|recent| !recent.withdrawn).take(WITNESSES) {
            let url = store.article(recent.id)?.and_then(|article| Url::parse(&article.url).ok());
            let is_missing = recent.first_seen <= due && !recent.listed.contains(&source);
            witnesses.extend(url.map(|url| Witness { key: Key::of(&url), first_seen: recent.first_seen, is_missing }));
        }
        Ok(witnesses)
    });
    load.await.unwrap_or_default()
}
