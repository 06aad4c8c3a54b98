//! A period's statistics: delay and coverage by channel, source and section.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use super::recorded::Polls;
use crate::core::stats::{percentile, share};
use crate::core::{ArticleId, Channel, SourceId, Span};
use crate::engines::figures::MarkupCounts;

#[derive(Clone, Debug, Default)]
pub struct Figures {
    /// New articles, first seen in the period.
    pub articles: u64,
    /// Those among them with no publication time, whose delay runs from the first sighting.
    pub undated: u64,
    pub channels: BTreeMap<Channel, ChannelFigures>,
    pub sources: BTreeMap<SourceId, SourceFigures>,
    /// By the name that the site gives them.
    pub sections: BTreeMap<Arc<str>, SectionFigures>,
    /// Of the stories whose own page was found sound.
    pub markup: MarkupCounts,
    /// Oldest first. A story that two channels lack is here twice.
    pub losses: Vec<Loss>,
    /// The stories that took longest to reach a channel, slowest first.
    pub slowest: Vec<(ArticleId, Channel, Span)>,
}

#[derive(Clone, Debug, Default)]
pub struct ChannelFigures {
    /// Side boxes included.
    pub listed: u64,
    /// Those among them that no own list took, although there was time for it.
    pub side_box_only: u64,
    /// Not listed, although there was time for it and newsmon was watching.
    pub never_listed: u64,
    pub delays: Delays,
}

#[derive(Clone, Debug, Default)]
pub struct SourceFigures {
    /// In its own list, not only in a side box.
    pub listed: u64,
    /// Expected by witnesses, and passed over.
    pub missed: u64,
    pub delays: Delays,
    pub polls: Polls,
}

#[derive(Clone, Debug, Default)]
pub struct SectionFigures {
    pub articles: u64,
    /// In the site's leading channel.
    pub channel: ChannelFigures,
}

/// A story that a channel should have listed and did not.
#[derive(Clone, Debug, PartialEq)]
pub struct Loss {
    pub story: ArticleId,
    pub channel: Channel,
    pub section: Option<Arc<str>>,
    /// A side box showed it, for as long as that lasts.
    pub in_side_box: bool,
}

/// The upper ends of delays, sorted.
#[derive(Clone, Debug, Default)]
pub struct Delays(Vec<Span>);

impl Figures {
    pub fn source(&self, id: Option<SourceId>) -> &SourceFigures {
        static NOTHING: LazyLock<SourceFigures> = LazyLock::new(SourceFigures::default);
        id.and_then(|id| self.sources.get(&id)).unwrap_or(&NOTHING)
    }

    /// The one that stands for the site: category pages, if any are watched.
    pub fn leading_channel(&self) -> Option<Channel> {
        self.channels.keys().next().copied()
    }

    /// All the sources' polls. The site was watched for as long as its most watched source.
    pub fn polls(&self) -> Polls {
        let mut all = Polls::default();
        for source in self.sources.values() {
            let watched = all.watched.max(source.polls.watched);
            all += source.polls;
            all.watched = watched;
        }
        all
    }
}

impl ChannelFigures {
    pub fn never_listed_share(&self) -> Option<f64> {
        self.share_of(self.never_listed)
    }

    /// The share that reached an own list.
    pub fn coverage(&self) -> Option<f64> {
        self.share_of(self.listed - self.side_box_only)
    }

    /// Of the stories whose fate is known.
    pub fn share_of(&self, count: u64) -> Option<f64> {
        share(count, self.listed + self.never_listed)
    }
}

impl Delays {
    pub fn median(&self) -> Option<Span> {
        percentile(&self.0, 50)
    }

    pub fn p95(&self) -> Option<Span> {
        percentile(&self.0, 95)
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = Span> {
        self.0.iter().copied()
    }

    /// [`Self::sort`] must follow before any is read.
    pub(super) fn push(&mut self, delay: Option<Span>) {
        self.0.extend(delay);
    }

    pub(super) fn sort(&mut self) {
        self.0.sort_unstable();
    }
}

impl FromIterator<Span> for Delays {
    fn from_iter<I: IntoIterator<Item = Span>>(delays: I) -> Self {
        let mut delays = Self(delays.into_iter().collect());
        delays.sort();
        delays
    }
}
