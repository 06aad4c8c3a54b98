//! One round of one site through every rule.

use std::collections::BTreeMap;

use chrono_tz::Tz;

use super::peers::Peers;
use super::{errors, freshness, quiet, warnings};
use crate::config::Alerts;
use crate::model::article::Article;
use crate::model::incident::{Bypass, Incident, Kind, Verdict};
use crate::model::poll::{Answer, Failure};
use crate::model::summary::{Certificate, Recent, SiteSummary, SourceSummary};
use crate::model::{ArticleId, SourceId, Span, Time};

/// How long, and how many, new articles stay in the site's summary.
const RECENT_SPAN: Span = Span::hours(6);
const RECENT_COUNT: usize = 2000;

/// What the rules are told, besides the summaries.
pub struct Round<'a> {
    pub now: Time,
    pub zone: Tz,
    pub interval: Span,
    pub alerts: Alerts,
    /// The site's open incidents.
    pub open: &'a [Incident],
    /// The articles that sources are waiting for, to name them.
    pub awaited: &'a BTreeMap<ArticleId, Article>,
    /// The other sites, if every one of them is unreachable.
    pub also_dark: &'a [String],
    /// How many new articles this round added to the site's summary.
    pub arrivals: usize,
    /// Articles that this round showed to be withdrawn.
    pub withdrawn: &'a [ArticleId],
}

/// A source of the site, with its poll if this round has one.
#[derive(Clone)]
pub struct Watched {
    pub id: SourceId,
    pub stale_after: Option<Span>,
    pub summary: SourceSummary,
    pub poll: Option<Polled>,
}

#[derive(Clone, Debug, Default)]
pub struct Polled {
    pub at: Time,
    pub failure: Option<Failure>,
    pub answer: Option<Answer>,
    pub retry_after: Option<Span>,
    pub certificate: Option<Certificate>,
    pub timing: Timing,
    /// New articles that stand in its own list for the first time.
    pub listed: Vec<Article>,
    /// Nearly all of its list was replaced, so articles may have come and gone unseen.
    pub overflowed: bool,
    /// Present once a doubt has been followed up.
    pub bypass: Option<Bypass>,
    /// The articles that stand in the main list only past the cache, if that could be read.
    pub hidden: Option<Vec<ArticleId>>,
}

/// How a poll stands to the source's earlier ones.
#[derive(Clone, Copy, Debug, Default)]
pub struct Timing {
    /// The previous good poll; absent for a baseline.
    pub after: Option<Time>,
    /// A failed poll, or over three intervals without one, came between.
    pub gap: bool,
    /// The time since the previous poll, unless it was too long to count as watching.
    pub watched: Span,
    paused: bool,
    /// The first poll after a gap. Later ones in a row are just a slower pace than configured.
    pub resumes: bool,
}

#[derive(Debug, Default)]
pub struct Judgement {
    pub verdicts: Vec<Verdict>,
    /// Sources that look stale, to be asked again before anyone is told.
    pub doubts: Vec<Doubt>,
    /// Witnessed articles that a source has passed over.
    pub misses: Vec<(ArticleId, SourceId)>,
    /// Some of those were not just pushed off unseen.
    pub(super) skipped_by_choice: bool,
    pub fresh_links: BTreeMap<SourceId, u32>,
}

#[derive(Debug)]
pub struct Doubt {
    pub source: SourceId,
    /// The overdue articles, which may have been taken down meanwhile.
    pub overdue: Vec<ArticleId>,
}

impl Timing {
    pub fn of(summary: &SourceSummary, at: Time, interval: Span) -> Self {
        let Some(previous) = summary.last_poll else { return Self::default() };
        let paused = at < previous || at - previous > longest_pause(interval);
        let failed = !summary.is_answering();
        Self {
            after: summary.last_good.map(|good| good.min(at)),
            gap: paused || failed,
            watched: if paused { Span::ZERO } else { at - previous },
            paused,
            resumes: failed || at < previous || (paused && !summary.after_pause),
        }
    }
}

/// More time than this between polls is a gap.
pub(super) fn longest_pause(interval: Span) -> Span {
    (interval * 3).max(Span::minutes(1))
}

impl Round<'_> {
    pub(super) fn incident(&self, source: Option<SourceId>, kind: Kind) -> Option<&Incident> {
        self.open.iter().find(|incident| incident.kind == kind && incident.source_id() == source)
    }

    /// When an article could first have been listed. A backdated one counts from the poll before
    /// its first sighting, and a scheduled one from its stated time.
    pub(super) fn start(&self, published: Option<Time>, first_seen: Time) -> Time {
        published.map_or(first_seen, |published| published.max(first_seen - self.interval))
    }
}

/// Brings the summaries up to date with the round's polls, and rules on each source and the site.
pub fn judge(site: &mut SiteSummary, sources: &mut [Watched], round: &Round) -> Judgement {
    let mut judgement = Judgement::default();
    forget(&mut site.recent, round.now);
    for source in sources.iter_mut() {
        let Some(poll) = &source.poll else { continue };
        for article in &poll.listed {
            if let Some(recent) = site.recent_mut(article.id).filter(|recent| !recent.listed.contains(&source.id)) {
                recent.listed.push(source.id);
            }
        }
        note_poll(&mut source.summary, poll, round.interval);
    }
    for source in sources.iter_mut() {
        judgement.verdicts.extend(errors::judge(source, round));
        judgement.verdicts.extend(warnings::slow(source, round));
    }
    judgement.verdicts.extend(warnings::certificate(site, sources, round));
    judgement.verdicts.extend(quiet::judge(site, sources, round));
    let peers = Peers::of(site, sources, round);
    for source in sources.iter_mut() {
        freshness::judge(source, &site.recent, &peers, round, &mut judgement);
        judgement.verdicts.extend(warnings::late(source, round));
    }
    if judgement.skipped_by_choice {
        site.last_skip = Some(round.now);
    }
    site.first_round.get_or_insert(round.now);
    site.last_round = Some(round.now);
    judgement
}

/// Also drops what a clock that was set back has left in the future.
fn forget(recent: &mut Vec<Recent>, now: Time) {
    recent.retain(|article| (now - RECENT_SPAN..=now).contains(&article.first_seen));
    recent.drain(..recent.len().saturating_sub(RECENT_COUNT));
}

fn note_poll(summary: &mut SourceSummary, poll: &Polled, interval: Span) {
    summary.first_poll.get_or_insert(poll.at);
    summary.last_poll = Some(poll.at);
    summary.after_pause = poll.timing.paused;
    summary.answer = poll.answer.clone();
    summary.rest_until = poll.retry_after.map(|pause| poll.at + pause.min(interval * 4));
    if poll.failure.is_none() {
        summary.last_good = Some(poll.at);
        summary.certificate = poll.certificate.clone();
    }
    errors::note(&mut summary.health, poll);
}
