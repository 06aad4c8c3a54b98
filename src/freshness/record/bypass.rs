//! What the copy from past the cache lists that the ordinary one does not.

use std::collections::BTreeSet;

use anyhow::Result;

use crate::core::{Answer, AnsweredBy, SourceId, StoryId, cache};
use crate::freshness::evidence::Bypass;
use crate::freshness::rules::bypass::{Bypassed, HiddenLinks, Unmet};
use crate::freshness::state::Freshness;
use crate::read::listing::Link;
use crate::sources::poll::Poll;
use crate::sources::round::RoundSource;
use crate::stories::rows::Known;
use crate::stories::rules::OwnLists;
use crate::stories::rules::outcome::Stored;
use crate::urls::Key;

/// The keys of this many stories stay in the site's state while a cache hides them.
const MOST_UNMET: usize = 1000;

/// A link that only the copy from past the cache has in its own list.
struct Extra<'a> {
    link: &'a Link,
    key: Key,
    known: Option<Known>,
    in_main_list: bool,
    archive: bool,
}

/// Absent unless the source was asked past the cache.
pub fn compare(
    source: &RoundSource,
    state: &Freshness,
    lists: &OwnLists,
    stored: &dyn Stored,
) -> Result<Option<Bypassed>> {
    let Some(poll) = source.poll else { return Ok(None) };
    let Some(fresh) = poll.bypass.as_deref() else { return Ok(None) };
    let extras = extras(source.id, fresh, lists, stored)?;
    // A CMS may answer an unknown parameter by redirecting to its front page.
    let is_same_page = fresh.outcome.is_ok() && final_path(fresh) == final_path(poll);
    let hidden = is_same_page.then(|| HiddenLinks {
        known: extras.iter().filter_map(Extra::hidden).collect(),
        unmet: extras.iter().filter_map(Extra::unmet).take(MOST_UNMET).collect(),
    });
    Ok(Some(Bypassed { result: result(fresh, state, &extras), hidden }))
}

fn extras<'a>(source: SourceId, fresh: &'a Poll, lists: &OwnLists, stored: &dyn Stored) -> Result<Vec<Extra<'a>>> {
    let mut extras = Vec::new();
    for part in fresh.parts() {
        let current = stored.current_links(source, part.child)?;
        let current: BTreeSet<_> = current.iter().filter(|link| link.own).map(|link| link.key).collect();
        let (keys, own) = lists.keys_and_own(fresh.position, &part.listing);
        let main_list: BTreeSet<_> = part.listing.main_list(&own).into_iter().collect();
        for (position, (link, key)) in part.listing.links.iter().zip(keys).enumerate() {
            if own[position] && !current.contains(&key) {
                let known = stored.look_up(key)?;
                let in_main_list = main_list.contains(&position);
                extras.push(Extra { link, key, known, in_main_list, archive: part.archive });
            }
        }
    }
    Ok(extras)
}

fn result(fresh: &Poll, freshness: &Freshness, extras: &[Extra]) -> Bypass {
    if let Err(failure) = &fresh.outcome {
        return Bypass::Failed(failure.clone());
    }
    let awaited = &freshness.witnesses.awaited;
    let is_newer = |extra: &&Extra| match extra.known {
        Some(Known::Story(id)) if awaited.is_empty() => id > freshness.newest.id,
        Some(Known::Story(id)) => awaited.iter().any(|awaited| awaited.id == id),
        Some(Known::Pruned) => false,
        None => awaited.is_empty() && !extra.archive,
    };
    let by = |answer: &Answer| {
        if answer.status == 304 { AnsweredBy::Cache } else { cache::answered_by(&answer.cache, answer.elapsed) }
    };
    match (extras.iter().filter(is_newer).count(), fresh.answer.as_ref().map(by)) {
        (0, Some(AnsweredBy::Cache)) => Bypass::StillCached,
        (0, Some(AnsweredBy::Origin)) => Bypass::FromOrigin,
        (0, _) => Bypass::Same,
        (count, _) => Bypass::Newer(count as u32),
    }
}

impl Extra<'_> {
    fn unmet(&self) -> Option<Unmet> {
        let Link { url, title, published, dated, .. } = self.link;
        (self.known.is_none() && self.in_main_list && !self.archive).then(|| Unmet {
            key: self.key,
            url: url.clone(),
            title: title.clone(),
            published: *published,
            dated: *dated,
        })
    }

    fn hidden(&self) -> Option<StoryId> {
        match self.known {
            Some(Known::Story(id)) if self.in_main_list => Some(id),
            _ => None,
        }
    }
}

/// Where its redirects led, if it had any.
fn final_path(poll: &Poll) -> Option<&str> {
    Some(poll.answer.as_ref()?.redirects.last()?.to.path())
}
