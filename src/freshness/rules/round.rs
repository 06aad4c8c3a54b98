//! What the rules are told of a round, and what they make of it.

use std::collections::BTreeMap;

use chrono_tz::Tz;
use url::Url;

use crate::alerts::evidence::Evidence;
use crate::config::Alerts;
use crate::core::answer::Answer;
use crate::core::incident::{Incident, Ruling, Verdict};
use crate::core::{ArticleId, Channel, Kind, SourceId, Span, Time};
use crate::freshness::evidence::{Bypass, Missing, Stale};
use crate::monitor::summary::SourceSummary;
use crate::sources::failure::Failure;
use crate::sources::state::Certificate;
use crate::stories::article::Article;
use crate::stories::state::Recent;
use crate::urls::Key;

/// Evidence names this many of the oldest missing articles. Their incident keeps them all.
pub const HEADLINES: usize = 10;

/// What the rules are told, besides the summaries.
pub struct Round<'a> {
    pub now: Time,
    pub zone: Tz,
    pub interval: Span,
    pub alerts: Alerts,
    /// The site's open incidents.
    pub open: &'a [Incident],
    /// One for each source.
    pub profiles: &'a BTreeMap<SourceId, Profile<'a>>,
    /// In a round with a source's first poll: the newest dated stories that were listed, oldest first.
    pub baseline: &'a [Recent],
    /// The articles that may turn out to be missing, to name them.
    pub awaited: &'a BTreeMap<ArticleId, Article>,
    /// The other sites, if every one of them is unreachable.
    pub also_unreachable: &'a [String],
    /// How many new articles this round added to the site's summary.
    pub arrivals: usize,
    /// Articles that this round showed to be withdrawn.
    pub withdrawn: &'a [ArticleId],
}

/// What the config says of a source.
pub struct Profile<'a> {
    pub channel: Channel,
    pub name: &'a str,
    pub url: &'a Url,
    /// The site's front page, which picks from every section and is none itself.
    pub is_home: bool,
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
    /// Likewise, the links there that no source has ever shown.
    pub unmet: Option<Vec<Unmet>>,
}

#[derive(Clone, Debug)]
pub struct Unmet {
    pub key: Key,
    pub url: String,
    pub title: Option<String>,
    pub published: Option<Time>,
    /// Enough to tell that it is old.
    pub dated: Option<Time>,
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
    pub(super) paused: bool,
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

impl Judgement {
    /// Ends an incident. Only now does its `backlog` show all that it had hit.
    pub(super) fn resolve(&mut self, incident: &Incident, backlog: impl IntoIterator<Item = ArticleId>) {
        let (source, kind) = (incident.source_id(), incident.kind);
        let ruling = Ruling::wrong(incident.since, incident.evidence.clone()).hitting(backlog);
        self.verdicts.extend([Verdict { source, kind, ruling }, Verdict::right(source, kind)]);
    }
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

/// More time than this between polls is a gap. One or two slow rounds are not.
pub(super) fn longest_pause(interval: Span) -> Span {
    (interval * 3).max(Span::minutes(1))
}

impl Round<'_> {
    pub fn incident(&self, source: Option<SourceId>, kind: Kind) -> Option<&Incident> {
        self.open.iter().find(|incident| incident.kind == kind && incident.source_id() == source)
    }

    /// The open `stale` incident of a source or of the whole site, with its evidence.
    pub(super) fn stale(&self, source: Option<SourceId>) -> Option<(&Incident, &Stale)> {
        let incident = self.incident(source, Kind::Stale)?;
        let Evidence::Stale(stale) = &incident.evidence else { return None };
        Some((incident, stale))
    }

    /// The first few of these articles, each missing since its time.
    pub(super) fn name(&self, articles: impl Iterator<Item = (ArticleId, Time)>) -> Vec<Missing> {
        let missing = |(id, since)| {
            let article = self.awaited.get(&id)?;
            Some(Missing { url: article.url.clone(), title: article.title.clone(), since })
        };
        articles.filter_map(missing).take(HEADLINES).collect()
    }

    /// How long a story may be missing from a source whose usual delay is not known yet. By default
    /// it outlasts an hourly cache or rebuild.
    pub(super) fn first_patience(&self) -> Span {
        self.alerts.late_after * 2 + self.alerts.missing_after
    }

    /// When an article could first have been listed. A backdated one counts from the poll before
    /// its first sighting, and a scheduled one from its stated time.
    pub(super) fn start(&self, published: Option<Time>, first_seen: Time) -> Time {
        published.map_or(first_seen, |published| published.max(first_seen - self.interval))
    }
}
