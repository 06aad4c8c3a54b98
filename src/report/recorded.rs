//! What the rounds have recorded, as reports read it back.

use std::collections::BTreeMap;
use std::ops::AddAssign;
use std::ops::Range;
use std::sync::Arc;

use crate::core::stats::share;
use crate::core::{Channel, Fault, SourceId, Span, StoryId, Time};
use crate::freshness::state::Guard;
use crate::stories::story::Sighting;

/// How a source's polling stands.
#[derive(Clone, Copy, Debug, Default)]
pub struct Polling {
    pub first_poll: Option<Time>,
    pub last_poll: Option<Time>,
    pub last_good: Option<Time>,
    pub last_status: Option<u16>,
    pub last_fresh_link: Option<Time>,
    pub guard: Guard,
    /// The source's stories name no section, so only its rhythm would show a freeze.
    pub lacks_labels: bool,
}

/// Polls, summed.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Polls {
    pub polls: u64,
    pub failed: u64,
    pub answered: u64,
    /// The response times of the answered ones.
    pub elapsed: Span,
    pub fresh_links: u64,
    /// The time between polls, without the gaps.
    pub watched: Span,
}

/// What statistics need of a story.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct StorySightings {
    pub id: StoryId,
    pub published: Option<Time>,
    pub first_seen: Time,
    pub section: Option<Arc<str>>,
    /// What the last check of its page found, if one was made.
    pub page_faults: Option<Arc<[Fault]>>,
    pub sightings: Vec<ChannelSighting>,
    /// The sources on which witnesses expected it, and that passed it over.
    pub missed_by: Vec<SourceId>,
}

/// When a source first listed a story.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ChannelSighting {
    pub source: SourceId,
    pub channel: Channel,
    pub sighting: Sighting,
}

/// As [`ChannelSighting`], with the source's address and name.
#[derive(Clone, Debug)]
pub struct SourceSighting {
    pub source: SourceId,
    pub channel: Channel,
    pub url: String,
    pub name: String,
    pub sighting: Sighting,
}

/// Of sightings at one moment, the one that says the most about delay.
pub fn earliest(sightings: impl Iterator<Item = Sighting>) -> Option<Sighting> {
    sightings.min_by_key(|sighting| (sighting.at, sighting.after.is_none(), sighting.gap, sighting.after))
}

impl Polling {
    /// A poll from the future shows a clock that was set back, and is no more current than an old one.
    pub fn is_current(&self, interval: Span, now: Time) -> bool {
        // A server that asks for a rest gets up to four intervals before the next poll is due.
        let intervals = if matches!(self.last_status, Some(429 | 503)) { 5 } else { 3 };
        let limit = (interval * intervals).max(Span::minutes(1));
        self.last_poll.is_some_and(|at| (now - at).max(at - now) <= limit)
    }
}

impl Polls {
    pub fn error_rate(&self) -> Option<f64> {
        share(self.failed, self.polls)
    }

    pub fn mean_response(&self) -> Option<Span> {
        self.elapsed.as_millis().checked_div(self.answered as i64).map(Span::millis)
    }
}

impl AddAssign for Polls {
    fn add_assign(&mut self, more: Self) {
        self.polls += more.polls;
        self.failed += more.failed;
        self.answered += more.answered;
        self.elapsed = self.elapsed + more.elapsed;
        self.fresh_links += more.fresh_links;
        self.watched = self.watched + more.watched;
    }
}

impl StorySightings {
    pub fn came_out(&self) -> Time {
        self.published.unwrap_or(self.first_seen)
    }

    pub fn in_channel(&self, channel: Channel) -> Option<Sighting> {
        earliest(self.sightings.iter().filter(|one| one.channel == channel).map(|one| one.sighting))
    }

    /// The sources that have had the story in their own list, not only in a side box.
    pub fn in_own_lists(&self) -> impl Iterator<Item = &ChannelSighting> {
        self.sightings.iter().filter(|one| one.sighting.own)
    }

    /// Whether the story's own page keeps it out of search.
    pub fn is_kept_out(&self) -> bool {
        self.page_faults.as_ref().is_some_and(|faults| faults.iter().any(|fault| fault.keeps_out()))
    }

    /// The delay that counts in statistics. A baseline has none, and a gap in polling blurs it.
    pub fn measured(&self, sighting: Sighting) -> Option<Span> {
        let delay = sighting.delay(self.came_out())?;
        (!sighting.gap).then_some(delay.max)
    }

    /// Whether the story came out while nobody was polling, so it may have come and gone on a page unseen.
    pub fn came_unwatched(&self) -> bool {
        let mut first = self.sightings.iter().filter(|one| one.sighting.at <= self.first_seen).peekable();
        first.peek().is_some() && first.all(|one| one.sighting.gap)
    }
}

/// Whether a story reached a channel, as far as newsmon was there to see.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ListingStatus {
    /// In a source's own list.
    Listed,
    /// Only in a side box, although there was time for more.
    SideBoxOnly,
    /// Not in an own list, but too young to be missed.
    Waiting,
    Missing,
    /// Not seen there, but it may have come and gone while newsmon was not polling the channel.
    Unknown,
}

/// What newsmon was in a position to see of a site.
#[derive(Clone, Debug, Default)]
pub struct WatchedChannels {
    /// The site's channels, and when each was first polled.
    pub channels: BTreeMap<Channel, Option<Time>>,
    /// A story first seen later than this may yet be listed.
    pub settled: Option<Time>,
    /// How long a story has to be listed.
    pub patience: Span,
    /// When polling stopped for long, in order.
    pub gaps: Vec<Range<Time>>,
}

impl ListingStatus {
    pub fn is_loss(self) -> bool {
        matches!(self, Self::SideBoxOnly | Self::Missing)
    }
}

impl WatchedChannels {
    /// For a story that came as new.
    pub fn reach(&self, story: &StorySightings, channel: Channel) -> ListingStatus {
        if story.in_own_lists().any(|own| own.channel == channel) {
            return ListingStatus::Listed;
        }
        let first_poll = self.channels.get(&channel).copied().flatten();
        let next_gap = self.gaps.get(self.gaps.partition_point(|gap| gap.start < story.first_seen));
        let was_cut_short = next_gap.is_some_and(|gap| gap.start - story.first_seen < self.patience);
        if first_poll.is_none_or(|at| at > story.first_seen) || story.came_unwatched() || was_cut_short {
            ListingStatus::Unknown
        } else if Some(story.first_seen) > self.settled {
            ListingStatus::Waiting
        } else if story.in_channel(channel).is_some() {
            ListingStatus::SideBoxOnly
        } else {
            ListingStatus::Missing
        }
    }
}
