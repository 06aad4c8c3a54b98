//! Following a sitemap index: the requests of a `Walk`.

use anyhow::Result;
use futures_util::future::join_all;
use url::Url;

use super::{Mode, Part, Poller};
use crate::core::{Time, Validators};
use crate::read::listing::{Listing, Unreadable};
use crate::sources::failure::Failure;
use crate::sources::hosts;
use crate::sources::index::{Ask, Read, Walk};
use crate::sources::state::Reading;
use crate::sources::visit::Visit;

/// Reads the children that have the news or may have it, and notes in `reading` what they showed.
pub(super) async fn follow(
    poller: &Poller<'_>,
    url: &Url,
    index: &Listing,
    reading: &mut Reading,
    now: Time,
) -> Result<Vec<Part>, Failure> {
    let mut walk = Walk::resume(url, index, reading, &poller.plan.witnesses, poller.mode != Mode::Conditional, now);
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
        let moved = hosts::moved_child(&ask.url, index, &poller.plan.reading.hosts, url, poller.turn.site());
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
    Ok(Some((poller.read(&Visit::of(&response, Some(poller.turn.site())))?, response.validators())))
}
