//! What the copy from past the cache lists that the ordinary one does not.

use std::collections::BTreeSet;

use anyhow::Result;

use super::Recording;
use crate::core::ArticleId;
use crate::core::answer::Answer;
use crate::core::cache::{self, AnsweredBy};
use crate::freshness::evidence::Bypass;
use crate::freshness::rules::Unmet;
use crate::monitor::poll::Poll;
use crate::read::listing::Link;
use crate::stories::rows::Known;
use crate::urls::Key;

/// The keys of this many stories stay in the site's summary while a cache hides them.
const MOST_UNMET: usize = 1000;

/// A link that only the copy from past the cache has in its own list.
struct Extra<'a> {
    link: &'a Link,
    key: Key,
    known: Option<Known>,
    in_main_list: bool,
    archive: bool,
}

impl Recording<'_> {
    pub(super) fn compare_bypasses(&mut self) -> Result<()> {
        for poll in &self.gathered.polls {
            let Some(fresh) = poll.bypass.as_deref() else { continue };
            let extras = self.extras(fresh)?;
            let bypass = self.bypass(fresh, &extras);
            // A CMS may answer an unknown parameter by redirecting to its front page.
            let is_same_page = fresh.outcome.is_ok() && final_path(fresh) == final_path(poll);
            if let Some(polled) = &mut self.sources[poll.plan.source].poll {
                polled.bypass = Some(bypass);
                polled.hidden = is_same_page.then(|| extras.iter().filter_map(Extra::hidden).collect());
                polled.unmet = is_same_page.then(|| extras.iter().filter_map(Extra::unmet).take(MOST_UNMET).collect());
            }
        }
        Ok(())
    }

    fn extras<'a>(&self, fresh: &'a Poll) -> Result<Vec<Extra<'a>>> {
        let mut extras = Vec::new();
        for part in fresh.parts() {
            let current = self.store.current_links(self.sources[fresh.plan.source].id, part.child)?;
            let current: BTreeSet<_> = current.iter().filter(|link| link.2).map(|link| link.0).collect();
            let (keys, own) = self.keys_and_own(fresh.plan.source, &part.listing);
            let main_list: BTreeSet<_> = part.listing.main_list(&own).into_iter().collect();
            for (position, (link, key)) in part.listing.links.iter().zip(keys).enumerate() {
                if own[position] && !current.contains(&key) {
                    let known = self.store.look_up(self.watch.id, key)?;
                    let in_main_list = main_list.contains(&position);
                    extras.push(Extra { link, key, known, in_main_list, archive: part.archive });
                }
            }
        }
        Ok(extras)
    }

    fn bypass(&self, fresh: &Poll, extras: &[Extra]) -> Bypass {
        if let Err(failure) = &fresh.outcome {
            return Bypass::Failed(failure.clone());
        }
        let freshness = &self.sources[fresh.plan.source].summary.freshness;
        let awaited = &freshness.witnesses.awaited;
        let is_newer = |extra: &&Extra| match extra.known {
            Some(Known::Article(id)) if awaited.is_empty() => id > freshness.newest.id,
            Some(Known::Article(id)) => awaited.iter().any(|awaited| awaited.id == id),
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

    fn hidden(&self) -> Option<ArticleId> {
        match self.known {
            Some(Known::Article(id)) if self.in_main_list => Some(id),
            _ => None,
        }
    }
}

/// Where its redirects led, if it had any.
fn final_path(poll: &Poll) -> Option<&str> {
    Some(poll.answer.as_ref()?.redirects.last()?.to.path())
}
