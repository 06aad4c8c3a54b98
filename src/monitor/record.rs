//! A round's one transaction: store what was read, judge it, and post the notices.

mod access;
mod bypass;
mod gathered;
mod history;
mod verdicts;

use anyhow::Result;

pub use self::gathered::Gathered;
use super::incidents::{IncidentStep, is_outage};
use super::poll::Poll;
use super::site::Watch;
use super::summary::{SiteSummary, SourceSummary};
use crate::config::Source;
use crate::core::{ArticleId, Kind, Span, Time};
use crate::freshness::rules::{Judgement, Polled, Timing, Watched};
use crate::read::listing::Listing;
use crate::sources::store::PollRecord;
use crate::store::Store;
use crate::stories;
use crate::stories::article::Article;
use crate::stories::pages::{PageCheck, Target};
use crate::stories::rows::Known;
use crate::urls::Key;

const PRUNE_EVERY: Span = Span::hours(1);
/// After a longer leap the clock may be wrong, and pruning waits a day for it to be put right.
const SUSPECT_LEAP: Span = Span::days(1);

/// What must be fetched before the round can be recorded.
pub enum Need {
    PageChecks(Vec<Target>),
    SecondOpinion { sources: Vec<usize>, articles: Vec<Target> },
}

/// A round that is being recorded.
struct Recording<'a> {
    store: &'a Store,
    watch: &'a Watch,
    gathered: &'a Gathered,
    now: Time,
    summary: SiteSummary,
    /// In the order of the site's sources.
    sources: Vec<Watched>,
    arrivals: Vec<Article>,
    withdrawn: Vec<ArticleId>,
}

/// With a need returned, the caller must roll back.
pub fn record(store: &Store, watch: &Watch, gathered: &Gathered, now: Time) -> Result<Option<Need>> {
    let mut round = Recording::load(store, watch, gathered, now)?;
    if let Some(need) = round.record_history()? {
        return Ok(Some(need));
    }

    let last_round = round.summary.last_round;
    let step = IncidentStep { store, watch, now };
    let incidents = step.unfinished()?;
    let judgement = round.judge(&incidents)?;
    if !gathered.confirmed && !judgement.doubts.is_empty() {
        return round.second_opinion(&judgement.doubts).map(Some);
    }
    step.take(incidents, &judgement.verdicts, is_outage(round.sources.iter().map(|source| &source.summary)))?;
    round.prune(last_round)?;
    round.save(&judgement)?;
    Ok(None)
}

impl<'a> Recording<'a> {
    fn load(store: &'a Store, watch: &'a Watch, gathered: &'a Gathered, now: Time) -> Result<Self> {
        let site = watch.site();
        let watched = |(id, source): (&_, &Source)| {
            Ok(Watched { id: *id, stale_after: source.stale_after, summary: store.source_summary(*id)?, poll: None })
        };
        let mut sources: Vec<_> = watch.sources.iter().zip(&site.sources).map(watched).collect::<Result<_>>()?;
        for poll in &gathered.polls {
            let source = &mut sources[poll.plan.source];
            source.poll = Some(polled(poll, &source.summary, site.interval));
        }
        let summary = store.site_summary(watch.id)?;
        Ok(Self { store, watch, gathered, now, summary, sources, arrivals: Vec::new(), withdrawn: Vec::new() })
    }

    /// The round's page checks of stories, each with its story as now stored, in the order of their ids.
    fn checked_stories(&self) -> Result<Vec<(Article, &'a PageCheck)>> {
        let mut checked = Vec::new();
        for check in &self.gathered.checks {
            let Some(Known::Article(id)) = self.store.look_up(self.watch.id, check.target.key)? else { continue };
            checked.extend(self.store.article(id)?.filter(|article| article.arrival.is_story()).zip(Some(check)));
        }
        checked.sort_by_key(|(article, _)| article.id);
        Ok(checked)
    }

    /// For each link of a document of the source at this position: the key under which it is stored, and
    /// whether it stands in the own list.
    fn keys_and_own(&self, position: usize, listing: &Listing) -> (Vec<Key>, Vec<bool>) {
        stories::rules::keys_and_own(&self.summary, &self.sources[position].summary, listing)
    }

    /// Every source was unreachable at its last poll.
    fn is_unreachable(&self) -> bool {
        self.sources.iter().all(|source| source.summary.last_failure() == Some(Kind::Unreachable))
    }

    fn prune(&mut self, last_round: Option<Time>) -> Result<()> {
        let (now, next) = (self.now, &mut self.summary.next_pruning);
        let Some(last_round) = last_round else {
            // A first round has no history to prune.
            *next = now + PRUNE_EVERY;
            return Ok(());
        };
        // As of the previous round, so that one round under a wrong clock deletes nothing.
        let (retention, as_of) = (self.watch.tools.config.retention, now.min(last_round));
        if (now >= *next || *next - now > SUSPECT_LEAP) && self.store.prune(self.watch.id, retention, as_of)? {
            *next = now + PRUNE_EVERY;
        }
        if now - last_round > SUSPECT_LEAP {
            *next = now + SUSPECT_LEAP;
        }
        Ok(())
    }

    fn save(&self, judgement: &Judgement) -> Result<()> {
        for source in &self.sources {
            if let Some(poll) = &source.poll {
                let record = PollRecord {
                    source: source.id,
                    at: poll.at,
                    answer: poll.answer.as_ref(),
                    failure: poll.failure.as_ref().map(|failure| failure.kind()),
                    fresh_links: judgement.fresh_links.get(&source.id).copied().unwrap_or_default(),
                    watched: poll.timing.watched,
                };
                self.store.add_poll(self.watch.id, &record)?;
            }
            if source.poll.is_some() || !self.withdrawn.is_empty() {
                self.store.save_source_summary(source.id, &source.summary)?;
            }
        }
        for (article, source) in &judgement.misses {
            self.store.add_miss(*article, *source)?;
        }
        self.store.save_site_summary(self.watch.id, &self.summary, self.is_unreachable())
    }
}

fn polled(poll: &Poll, summary: &SourceSummary, interval: Span) -> Polled {
    let mut timing = Timing::of(summary, poll.at, interval);
    // Under another selector or pattern, links that were there all along would pass for new.
    if poll.outcome.as_ref().is_ok_and(|content| content.reading.rules != summary.reading.rules) {
        timing.after = None;
    }
    Polled {
        at: poll.at,
        failure: poll.outcome.as_ref().err().cloned(),
        answer: poll.answer.clone(),
        retry_after: poll.retry_after,
        certificate: poll.certificate.clone(),
        timing,
        ..Polled::default()
    }
}
