//! What the copy from past the cache lists that the ordinary one does not.

use std::collections::BTreeSet;

use anyhow::Result;

use super::Recording;
use crate::judge::boxes;
use crate::model::ArticleId;
use crate::model::cache::AnsweredBy;
use crate::model::poll::Answer;
use crate::model::stale::Bypass;
use crate::monitor::poll::Poll;
use crate::store::Known;

/// A link that only the copy from past the cache has in its own list.
struct Extra {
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
            }
        }
        Ok(())
    }

    fn extras(&self, fresh: &Poll) -> Result<Vec<Extra>> {
        let mut extras = Vec::new();
        for part in fresh.parts() {
            let current = self.store.current_links(self.sources[fresh.plan.source].id, part.child)?;
            let current: BTreeSet<_> = current.iter().filter(|link| link.2).map(|link| link.0).collect();
            let own = boxes::own_links(&self.summary.boxes, &part.listing);
            let main_list: BTreeSet<_> = part.listing.main_list(&own).into_iter().collect();
            for (position, link) in part.listing.links.iter().enumerate() {
                if own[position] && !current.contains(&link.key) {
                    let known = self.store.look_up(self.watch.id, link.key)?;
                    extras.push(Extra { known, in_main_list: main_list.contains(&position), archive: part.archive });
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
        let by = |answer: &Answer| if answer.status == 304 { AnsweredBy::Cache } else { answer.answered_by() };
        match (extras.iter().filter(is_newer).count(), fresh.answer.as_ref().map(by)) {
            (0, Some(AnsweredBy::Cache)) => Bypass::StillCached,
            (0, Some(AnsweredBy::Origin)) => Bypass::FromOrigin,
            (0, _) => Bypass::Same,
            (count, _) => Bypass::Newer(count as u32),
        }
    }
}

impl Extra {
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
