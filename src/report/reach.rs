//! Whether a story reached a channel, as far as newsmon was there to see.

use std::collections::BTreeMap;

use super::recorded::Sighted;
use crate::core::{Channel, Time};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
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
pub struct Watching {
    /// The site's channels, and when each was first polled.
    pub channels: BTreeMap<Channel, Option<Time>>,
    /// A story first seen later than this may yet be listed.
    pub settled: Option<Time>,
}

impl Reach {
    pub fn is_loss(self) -> bool {
        matches!(self, Self::SideBoxOnly | Self::Missing)
    }
}

impl Watching {
    /// For a story that came as new.
    pub fn reach(&self, story: &Sighted, channel: Channel) -> Reach {
        if story.in_own_lists().any(|(_, listed_in, _)| *listed_in == channel) {
            return Reach::Listed;
        }
        let first_poll = self.channels.get(&channel).copied().flatten();
        if first_poll.is_none_or(|at| at > story.first_seen) || story.came_unwatched() {
            Reach::Unknown
        } else if Some(story.first_seen) > self.settled {
            Reach::Waiting
        } else if story.in_channel(channel).is_some() {
            Reach::SideBoxOnly
        } else {
            Reach::Missing
        }
    }
}
