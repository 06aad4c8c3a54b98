//! What each source needs to know of the site and of its other sources.

use std::collections::{BTreeMap, BTreeSet};

use super::inputs::{Inputs, Watched};
use super::quiet;
use super::shares::BROAD;
use crate::core::{Channel, Kind, SourceId, Span, StoryId};
use crate::freshness::evidence::Staleness;
use crate::freshness::state::{Awaited, Output};

/// Editors change their habits with the seasons, so a clean quarter clears the record.
const SKIP_REMEMBERED: Span = Span::days(90);
/// One slow section may hold up the count of unclaimed stories for no longer than this.
const LONGEST_LAG: Span = Span::minutes(20);

/// A source with this share of the output, most of which sections list too, is their parent, such as
/// "News". It would claim the stories of a frozen one.
const LARGE: f32 = 0.35;

/// One desk may write most of a small paper. Above this share, a page has every story as its witness.
const BROAD_PAGE: f32 = 0.85;

/// As they stood when the round began.
pub struct Peers {
    sources: BTreeMap<SourceId, Peer>,
    frozen_share: f32,
    /// How long the sections usually take to list a story.
    pub lag: Span,
    pub holiday: bool,
    /// The site's running total of stories due by the clock.
    pub due: f64,
    /// A source that lists everything is there to show unclaimed stories.
    pub exposing: bool,
    pub pages_answer: bool,
    /// No source of the site has chosen to leave a story out for months.
    pub flawless: bool,
    /// The stories of the site's open incident about those that reach no section.
    pub unclaimed: Vec<StoryId>,
    /// The stories that sections have listed in this round.
    pub claimed_now: BTreeSet<StoryId>,
    /// The newest story that any source has listed.
    newest: StoryId,
}

struct Peer {
    sound: bool,
    is_section: bool,
    is_broad: bool,
    /// The source's share of the site's output, times the chance that it is frozen.
    frozen_share: f32,
    lag: Span,
}

impl Peers {
    pub fn of(output: &Output, sources: &[Watched], inputs: &Inputs) -> Self {
        let (hour, holiday) = (inputs.hour(inputs.now()), quiet::is_holiday(output));
        let peer = |Watched { source, state: freshness, .. }: &Watched| {
            let sound = source.is_answering() && inputs.incident(Some(source.id), Kind::Stale).is_none();
            let total = freshness.rhythm.learned.total();
            let frozen = if sound { freshness.rhythm.chance_frozen() } else { 1.0 };
            let frozen_share = frozen * freshness.rhythm.learned.shares(hour, holiday).own;
            let is_broad =
                total.own > total.site * if source.config.channel == Channel::Category { BROAD_PAGE } else { BROAD };
            let is_umbrella = total.own > total.site * LARGE && freshness.rhythm.exposed < total.own / 2.0;
            let is_section = !is_broad && !is_umbrella && !source.is_home;
            (source.id, Peer { sound, is_section, is_broad, frozen_share, lag: freshness.usual_delay() })
        };
        let (watched, sources) = (sources, sources.iter().map(peer).collect::<BTreeMap<_, _>>());
        let polls =
            watched.iter().filter(|it| sources[&it.source.id].is_section).filter_map(|source| source.poll.as_ref());
        let claimed_now = polls.flat_map(|poll| poll.listed).map(|story| story.id).collect();
        let sections = || sources.values().filter(|peer| peer.is_section);
        let is_open = inputs.stale(None).is_some_and(|(_, stale)| matches!(stale.reason, Staleness::Unclaimed { .. }));
        Self {
            unclaimed: if is_open { output.unclaimed.run.unclaimed.clone() } else { Vec::new() },
            frozen_share: sections().map(|peer| peer.frozen_share).sum(),
            lag: sections().map(|peer| peer.lag).max().unwrap_or_default().min(LONGEST_LAG),
            exposing: sources.values().any(|peer| peer.sound && peer.is_broad),
            sources,
            claimed_now,
            newest: watched.iter().map(|it| it.state.newest.id).max().unwrap_or_default(),
            holiday,
            due: output.due,
            flawless: output.last_skip.is_none_or(|skip| inputs.now() - skip > SKIP_REMEMBERED),
            pages_answer: inputs.stories.pages_answer(),
        }
    }

    /// No source has got as far as the story, so it speaks against the whole site and against none alone.
    pub fn is_ahead_of_site(&self, story: &Awaited) -> bool {
        story.unlisted && story.id > self.newest
    }

    /// The source answers and is not stale.
    pub fn is_sound(&self, source: SourceId) -> bool {
        self.sources.get(&source).is_some_and(|peer| peer.sound)
    }

    /// The source lists one part of the site's output, rather than nearly all or the front page's pick.
    pub fn is_section(&self, source: SourceId) -> bool {
        self.sources.get(&source).is_some_and(|peer| peer.is_section)
    }

    /// The source lists nearly all of the site's output.
    pub fn is_broad(&self, source: SourceId) -> bool {
        self.sources.get(&source).is_some_and(|peer| peer.is_broad)
    }

    /// The share of the site's output that is unclaimed only because other sections may be frozen.
    pub fn frozen_share_besides(&self, source: SourceId) -> f32 {
        self.frozen_share
            - self.sources.get(&source).filter(|peer| peer.is_section).map_or(0.0, |peer| peer.frozen_share)
    }

    pub fn count(&self) -> usize {
        self.sources.len()
    }
}
