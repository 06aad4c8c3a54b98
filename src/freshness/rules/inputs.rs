//! What the rules of freshness are told.

use std::collections::BTreeMap;

use super::bypass::Bypassed;
use super::calendar::Hour;
use crate::config::Alerts;
use crate::core::{Answer, Incident, Kind, SourceId, Span, StoryId, Time, incident};
use crate::freshness::evidence::{FreshnessEvidence, Missing, Stale, Staleness};
use crate::freshness::state::Freshness;
use crate::sources::round::{Round, RoundSource, Timing};
use crate::stories::rules::outcome::RoundNews;
use crate::stories::state::{Recent, StoriesState};
use crate::stories::story::Story;

/// Evidence names this many of the oldest missing stories. Their incident keeps them all.
pub const HEADLINES: usize = 10;

pub struct Inputs<'a> {
    pub round: &'a Round<'a>,
    pub stories: &'a StoriesState,
    pub news: &'a RoundNews,
    pub open: &'a [Incident<FreshnessEvidence>],
    /// In a round with a source's first poll: the newest dated stories that were listed, oldest first.
    pub baseline: &'a [Recent],
    /// The stories that may turn out to be missing, to name them.
    pub awaited: &'a BTreeMap<StoryId, Story>,
    /// Of the sources that have been asked past the cache.
    pub bypasses: &'a BTreeMap<SourceId, Bypassed>,
}

/// A source, with what has been learned of it.
pub struct Watched<'a> {
    pub source: &'a RoundSource<'a>,
    pub poll: Option<GoodPoll<'a>>,
    pub state: &'a mut Freshness,
}

#[derive(Clone, Copy)]
pub struct GoodPoll<'a> {
    pub at: Time,
    pub answer: Option<&'a Answer>,
    /// Of an index, the child that last got stories.
    pub child: Option<&'a str>,
    pub timing: Timing,
    /// New stories that stand in its own list for the first time.
    pub listed: &'a [Story],
    /// Nearly all of its list was replaced, so stories may have come and gone unseen.
    pub overflowed: bool,
    pub bypassed: Option<&'a Bypassed>,
}

impl GoodPoll<'_> {
    /// The evidence of a freeze, as far as this poll gives it.
    pub(super) fn stale(&self, reason: Staleness) -> Stale {
        Stale { answer: self.answer.cloned(), child: self.child.map(str::to_owned), ..Stale::of(reason) }
    }
}

impl<'a> Inputs<'a> {
    pub(super) fn now(&self) -> Time {
        self.round.now
    }

    pub(super) fn alerts(&self) -> Alerts {
        self.round.site.alerts
    }

    pub(super) fn interval(&self) -> Span {
        self.round.site.interval
    }

    pub(super) fn hour(&self, time: Time) -> Hour {
        Hour::of(time, self.round.site.timezone)
    }

    /// Absent unless the source was polled in this round, and answered well.
    pub(super) fn good_poll(&self, source: &RoundSource<'a>) -> Option<GoodPoll<'a>> {
        let poll = source.good_poll()?;
        Some(GoodPoll {
            at: poll.at,
            answer: poll.answer.as_ref(),
            child: poll.outcome.as_ref().ok().and_then(|content| content.newest_child()),
            timing: source.timing,
            listed: self.news.listed_by(source.id),
            overflowed: self.news.overflowed.contains(&source.id),
            bypassed: self.bypasses.get(&source.id),
        })
    }

    pub(super) fn incident(&self, source: Option<SourceId>, kind: Kind) -> Option<&Incident<FreshnessEvidence>> {
        incident::find(self.open, source, kind)
    }

    /// The open `stale` incident of a source or of the whole site, with its evidence.
    pub(super) fn stale(&self, source: Option<SourceId>) -> Option<(&Incident<FreshnessEvidence>, &Stale)> {
        let incident = self.incident(source, Kind::Stale)?;
        let FreshnessEvidence::Stale(stale) = &incident.evidence else { return None };
        Some((incident, stale))
    }

    /// The first few of these stories, each missing since its time.
    pub(super) fn name(&self, stories: impl Iterator<Item = (StoryId, Time)>) -> Vec<Missing> {
        let missing = |(id, since)| {
            let story = self.awaited.get(&id)?;
            Some(Missing { url: story.url.clone(), title: story.title.clone(), since })
        };
        stories.filter_map(missing).take(HEADLINES).collect()
    }

    /// How long a story may be missing from a source whose usual delay is not known yet. By default
    /// it outlasts an hourly cache or rebuild.
    pub(super) fn first_patience(&self) -> Span {
        self.alerts().late_after * 2 + self.alerts().missing_after
    }

    /// When a story could first have been listed. A backdated one counts from the poll before
    /// its first sighting, and a scheduled one from its stated time.
    pub(super) fn start(&self, published: Option<Time>, first_seen: Time) -> Time {
        published.map_or(first_seen, |published| published.max(first_seen - self.interval()))
    }
}
