//! One round of one site, as every room's rules read it.

use anyhow::Result;

use super::failure::Failure;
use super::poll::{Part, Poll};
use super::state::{PollState, Reading};
use crate::config::{Acceptance, Cause, Site, Source};
use crate::core::{Channel, Crawler, InOutage, Kind, SiteId, SourceId, Span, Time};
use crate::job::Turn;
use crate::store::Store;
use crate::store::sites::RoundTimes;
use crate::urls::FileKey;
use crate::urls::home::is_home;

pub struct Round<'a> {
    pub now: Time,
    pub site: &'a Site,
    /// The crawlers whose access is watched.
    pub crawlers: &'a [&'static Crawler],
    /// What is meant, by the config and, once `with_acceptances`, by staff.
    pub accepted: Vec<Acceptance>,
    /// The rounds before this one.
    pub earlier: RoundTimes,
    /// All of the site's, polled or not, in the config's order.
    pub sources: Vec<RoundSource<'a>>,
}

/// A source as it stands after this round's poll, if it had one.
pub struct RoundSource<'a> {
    pub id: SourceId,
    pub config: &'a Source,
    /// The site's front page, which picks from every section and is none itself.
    pub is_home: bool,
    pub poll: Option<&'a Poll>,
    pub timing: Timing,
    pub first_poll: Option<Time>,
    pub last_good: Option<Time>,
    pub last_failure: Option<Kind>,
    /// The children of an index whose links are stored, and that this poll has let go.
    pub dropped_children: Vec<FileKey>,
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
    /// Over three intervals passed without a poll.
    pub(super) paused: bool,
    /// The first poll after a gap. Later ones in a row are just a slower pace than configured.
    pub resumes: bool,
}

impl<'a> Round<'a> {
    /// `ids` and `states` are in the order of the site's sources, as they were before the `polls`.
    pub fn new(
        site: &'a Site,
        crawlers: &'a [&'static Crawler],
        ids: &[SourceId],
        states: &[PollState],
        polls: &'a [Poll],
        earlier: RoundTimes,
        now: Time,
    ) -> Self {
        let source = |(position, config): (usize, &'a Source)| RoundSource {
            id: ids[position],
            config,
            is_home: config.channel == Channel::Category && is_home(&config.url, &site.url),
            poll: None,
            timing: Timing::default(),
            first_poll: states[position].first_poll,
            last_good: states[position].last_good,
            last_failure: states[position].last_failure(),
            dropped_children: Vec::new(),
        };
        let mut sources: Vec<_> = site.sources.iter().enumerate().map(source).collect();
        for poll in polls {
            let source = &mut sources[poll.position];
            source.poll = Some(poll);
            source.timing = Timing::of(&states[poll.position], poll, site.interval);
            source.dropped_children = states[poll.position].dropped_children(poll);
            source.first_poll.get_or_insert(poll.at);
            source.last_failure = poll.failure().map(Failure::kind);
            if poll.outcome.is_ok() {
                source.last_good = Some(poll.at);
            }
        }
        Self { now, site, crawlers, accepted: site.accept.clone(), earlier, sources }
    }

    pub fn with_acceptances(self, store: &Store, id: SiteId) -> Result<Self> {
        Ok(Self { accepted: store.accepted(id, self.site)?, ..self })
    }

    /// For a kind that has only one cause.
    pub fn is_accepted(&self, source: &RoundSource, kind: Kind) -> bool {
        self.accepted.iter().any(|it| it.cause == Cause::Incident(kind) && it.scope.holds(&source.config.url, &[]))
    }

    /// For a side job: the site as its last round left it.
    pub fn without_polls(store: &Store, turn: &'a Turn, now: Time) -> Result<Self> {
        let (states, earlier) = (store.source_states(&turn.sources)?, store.round_times(turn.id)?);
        Ok(Self::new(turn.site(), &turn.config.crawlers.watch, &turn.sources, &states, &[], earlier, now))
    }

    pub fn source_ids(&self) -> Vec<SourceId> {
        self.sources.iter().map(|source| source.id).collect()
    }

    /// When watching began.
    pub fn began(&self) -> Time {
        self.earlier.first.unwrap_or(self.now)
    }

    /// Most of the site is down. Whatever else looks wrong then has the same cause.
    pub fn is_outage(&self) -> bool {
        self.are_most(|source| source.last_failure.is_some_and(|kind| kind.in_outage() == InOutage::Is))
    }

    /// Most sources are down or refuse us, so more requests would show nothing new.
    pub fn is_mostly_failing(&self) -> bool {
        self.are_most(|source| source.last_failure.is_some())
    }

    pub fn are_most(&self, is_such: impl Fn(&RoundSource) -> bool) -> bool {
        self.sources.iter().filter(|source| is_such(source)).count() * 2 > self.sources.len()
    }

    /// Every source was unreachable at its last poll.
    pub fn is_unreachable(&self) -> bool {
        self.sources.iter().all(|source| source.last_failure == Some(Kind::Unreachable))
    }
}

impl<'a> RoundSource<'a> {
    /// Whether its last poll was good.
    pub fn is_answering(&self) -> bool {
        self.last_good.is_some() && self.last_failure.is_none()
    }

    /// This round's poll, unless it failed.
    pub fn good_poll(&self) -> Option<&'a Poll> {
        self.poll.filter(|poll| poll.outcome.is_ok())
    }

    /// The documents that this round read of it.
    pub fn parts(&self) -> &'a [Part] {
        self.poll.map_or(&[], Poll::parts)
    }
}

impl Timing {
    fn of(state: &PollState, poll: &Poll, interval: Span) -> Self {
        let Some(previous) = state.last_poll else { return Self::default() };
        // One or two slow rounds are no gap.
        let paused = poll.at < previous || poll.at - previous > (interval * 3).max(Span::minutes(1));
        let failed = !state.is_answering();
        // Under another selector or pattern, links that were there all along would pass for new.
        let rules = |reading: &Reading| (reading.rules, reading.generation);
        let has_new_rules = poll.outcome.as_ref().is_ok_and(|content| rules(&content.reading) != rules(&state.reading));
        Self {
            after: if has_new_rules { None } else { state.last_good.map(|good| good.min(poll.at)) },
            gap: paused || failed,
            watched: if paused { Span::ZERO } else { poll.at - previous },
            paused,
            resumes: failed || poll.at < previous || (paused && !state.after_pause),
        }
    }
}
