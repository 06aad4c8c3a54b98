//! Hands a round to the rules of history, and stores what they make of it.

use anyhow::Result;
use url::Url;

use super::{Need, Recording};
use crate::core::{ArticleId, SiteId, SourceId, Time};
use crate::freshness::rules::Doubt;
use crate::monitor::poll::Part;
use crate::store::Store;
use crate::stories;
use crate::stories::article::Sighting;
use crate::stories::claims::Trait;
use crate::stories::pages::Target;
use crate::stories::rows::{ArticleRow, CurrentLink, Known};
use crate::stories::rules::{CHECKS_PER_ROUND, Document, Source, Step, Stored};
use crate::urls::{FileKey, Key};

/// Two missing stories can make a source stale, so three are enough to ask whether they are still up.
const RECHECKS_PER_SOURCE: usize = 3;

struct SiteHistory<'a> {
    store: &'a Store,
    site: SiteId,
}

impl Recording<'_> {
    pub(super) fn record_history(&mut self) -> Result<Option<Need>> {
        let (site, gathered) = (self.watch.site(), self.gathered);
        let mut sources: Vec<_> = (self.watch.sources.iter().zip(&site.sources))
            .map(|(id, source)| Source {
                id: *id,
                channel: source.channel,
                url: &source.url,
                is_selected: source.selector.is_some() || site.article_pattern.is_some(),
                documents: Vec::new(),
            })
            .collect();
        for poll in &gathered.polls {
            sources[poll.plan.source].documents.extend(poll.parts().iter().map(document));
        }
        self.summary.page_rests.note(&gathered.checks, site.interval, self.now);
        let round = stories::rules::Round {
            now: self.now,
            zone: site.timezone,
            home: &site.url,
            may_visit: &|url: &Url| site.may_visit(url),
            sources,
            checks: &gathered.checks,
            may_check: !gathered.checked,
            interval: site.interval,
        };
        let stored = SiteHistory { store: self.store, site: self.watch.id };
        let outcome = match stories::rules::record(&round, &mut self.summary, &mut self.sources, &stored)? {
            Step::Check(targets) => return Ok(Some(Need::PageChecks(targets))),
            Step::Done(outcome) => *outcome,
        };
        self.store.apply(self.watch.id, &outcome.writes)?;
        self.keep_readings(&outcome.turned_over)?;
        (self.arrivals, self.withdrawn) = (outcome.arrivals, outcome.withdrawn);
        Ok(None)
    }

    /// Validators are kept only together with the links, so that a 304 can never hide unread content.
    fn keep_readings(&mut self, turned_over: &[SourceId]) -> Result<()> {
        for poll in &self.gathered.polls {
            let (Ok(content), source) = (&poll.outcome, &mut self.sources[poll.plan.source]) else { continue };
            let before = std::mem::replace(&mut source.summary.reading, content.reading.clone());
            let now = &mut source.summary.reading;
            for child in before.followed.keys().filter(|child| !now.followed.contains_key(child)) {
                self.store.forget_current_links(source.id, *child)?;
            }
            let same_validators = now.validators == before.validators && now.validators != Default::default();
            now.validators_lie |= same_validators && before.rules == now.rules && turned_over.contains(&source.id);
        }
        Ok(())
    }

    pub(super) fn second_opinion(&self, doubts: &[Doubt]) -> Result<Need> {
        let mut articles: Vec<Target> = Vec::new();
        for id in doubts.iter().flat_map(|doubt| doubt.overdue.iter().take(RECHECKS_PER_SOURCE)) {
            if articles.len() < CHECKS_PER_ROUND && articles.iter().all(|target| target.article != Some(*id)) {
                let may_visit = |url: &Url| self.watch.site().may_visit(url);
                articles
                    .extend(self.store.article(*id)?.and_then(|article| stories::rules::recheck(&article, &may_visit)));
            }
        }
        let interval = self.watch.site().interval;
        articles.retain(|target| !self.summary.page_rests.holds_round(&target.url, interval, self.now));
        let sources = doubts.iter().filter_map(|doubt| self.watch.position(doubt.source)).collect();
        Ok(Need::SecondOpinion { sources, articles })
    }
}

fn document(part: &Part) -> Document<'_> {
    Document { child: part.child, archive: part.archive, listing: &part.listing }
}

impl Stored for SiteHistory<'_> {
    fn look_up(&self, key: Key) -> Result<Option<Known>> {
        self.store.look_up(self.site, key)
    }

    fn row(&self, id: ArticleId) -> Result<Option<ArticleRow>> {
        self.store.article_row(id)
    }

    fn with_trait(&self, shared: Trait, limit: u32) -> Result<Vec<ArticleId>> {
        self.store.articles_with_trait(self.site, shared, limit)
    }

    fn rows_before(&self, before: (Time, ArticleId), limit: u32) -> Result<Vec<ArticleRow>> {
        self.store.article_rows_before(self.site, before, limit)
    }

    fn sightings(&self, id: ArticleId) -> Result<Vec<(SourceId, Sighting)>> {
        self.store.sightings_of(id)
    }

    fn current_links(&self, source: SourceId, child: Option<FileKey>) -> Result<Vec<CurrentLink>> {
        self.store.current_links(source, child)
    }

    fn last_id(&self) -> Result<ArticleId> {
        self.store.last_article_id()
    }
}
