//! A period's statistics: delay and coverage by channel, source and section.

#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use super::recorded::{ChannelSighting, ListingStatus, Polls, StorySightings, WatchedChannels, earliest};
use crate::core::stats::{percentile, share};
use crate::core::{Channel, SourceId, Span, StoryId, Time};
use crate::engines::figures::MarkupCounts;

#[derive(Clone, Debug, Default)]
pub struct Figures {
    /// New stories, first seen in the period.
    pub stories: u64,
    /// The new stories with no publication time, whose delay runs from the first sighting.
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
    pub slowest: Vec<SlowStory>,
}

#[derive(Clone, Debug, Default)]
pub struct ChannelFigures {
    /// Side boxes included.
    pub listed: u64,
    /// The listed stories that no own list took, although there was time for it.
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
    pub stories: u64,
    /// In the site's leading channel.
    pub channel: ChannelFigures,
}

/// A story that a channel should have listed and did not.
#[derive(Clone, Debug, PartialEq)]
pub struct Loss {
    pub story: StoryId,
    pub came_out: Time,
    pub channel: Channel,
    pub section: Option<Arc<str>>,
    /// A side box showed it, for as long as that lasts.
    pub in_side_box: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SlowStory {
    pub story: StoryId,
    pub channel: Channel,
    pub delay: Span,
}

/// The upper ends of delays, sorted.
#[derive(Clone, Debug, Default)]
pub struct Delays(Vec<Span>);

impl Figures {
    pub fn source(&self, id: Option<SourceId>) -> &SourceFigures {
        static NOTHING: LazyLock<SourceFigures> = LazyLock::new(SourceFigures::default);
        id.and_then(|id| self.sources.get(&id)).unwrap_or(&NOTHING)
    }

    /// The channel that stands for the site: category pages, if any are watched.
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

    /// As a share of the stories that are known to be listed or missing.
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
    fn push(&mut self, delay: Option<Span>) {
        self.0.extend(delay);
    }

    fn sort(&mut self) {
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

/// As many as the longest list in a report shows.
const SLOWEST_KEPT: usize = 10;

/// Counts a period's stories into its figures, without keeping them.
pub struct FigureCounter<'a> {
    watching: &'a WatchedChannels,
    figures: Figures,
}

/// How one story fared in one channel.
#[derive(Clone, Copy)]
struct ChannelOutcome {
    reach: ListingStatus,
    /// Side boxes included.
    shown: bool,
    delay: Option<Span>,
}

impl<'a> FigureCounter<'a> {
    pub fn new(watching: &'a WatchedChannels) -> Self {
        let channels = watching.channels.keys().map(|channel| (*channel, ChannelFigures::default())).collect();
        Self { watching, figures: Figures { channels, ..Figures::default() } }
    }

    /// Stories must come oldest first.
    pub fn add(&mut self, story: &StorySightings) {
        self.figures.stories += 1;
        self.figures.undated += u64::from(story.published.is_none());
        self.add_to_sources(story);
        self.add_markup(story);
        let (mut leading, mut slowest) = (None, None);
        for (&channel, figures) in &mut self.figures.channels {
            let sighting = story.in_channel(channel);
            let delay = sighting.and_then(|sighting| story.measured(sighting));
            let outcome =
                ChannelOutcome { reach: self.watching.reach(story, channel), shown: sighting.is_some(), delay };
            outcome.add_to(figures);
            if outcome.reach.is_loss() {
                let loss = Loss {
                    story: story.id,
                    came_out: story.came_out(),
                    channel,
                    section: story.section.clone(),
                    in_side_box: outcome.shown,
                };
                self.figures.losses.push(loss);
            }
            // A side box lets crawlers find the story, but says nothing of how soon its section had it.
            let own = || earliest(story.in_own_lists().filter(|it| it.channel == channel).map(|it| it.sighting));
            leading.get_or_insert_with(|| ChannelOutcome { delay: own().and_then(|it| story.measured(it)), ..outcome });
            slowest = slowest.max(delay.map(|delay| (delay, channel)));
        }
        if let Some((name, outcome)) = story.section.as_ref().zip(leading) {
            let section = self.figures.sections.entry(name.clone()).or_default();
            section.stories += 1;
            outcome.add_to(&mut section.channel);
        }
        if let Some((delay, channel)) = slowest {
            self.keep_if_slow(story, channel, delay);
        }
    }

    pub fn finish(self) -> Figures {
        let mut figures = self.figures;
        for channel in figures.channels.values_mut() {
            channel.delays.sort();
        }
        for source in figures.sources.values_mut() {
            source.delays.sort();
        }
        for section in figures.sections.values_mut() {
            section.channel.delays.sort();
        }
        figures
    }

    fn add_to_sources(&mut self, story: &StorySightings) {
        for ChannelSighting { source, sighting, .. } in story.in_own_lists() {
            let figures = self.figures.sources.entry(*source).or_default();
            figures.listed += 1;
            figures.delays.push(story.measured(*sighting));
        }
        for source in story.missed_by.iter().filter(|source| story.in_own_lists().all(|own| own.source != **source)) {
            self.figures.sources.entry(*source).or_default().missed += 1;
        }
    }

    fn add_markup(&mut self, story: &StorySightings) {
        let Some(faults) = &story.page_faults else { return };
        if story.is_kept_out() {
            return;
        }
        self.figures.markup.checked += 1;
        for fault in faults.iter().filter(|fault| fault.code().starts_with("article-")) {
            *self.figures.markup.faults.entry(*fault).or_default() += 1;
        }
    }

    fn keep_if_slow(&mut self, story: &StorySightings, channel: Channel, delay: Span) {
        let slowest = &mut self.figures.slowest;
        if slowest.get(SLOWEST_KEPT - 1).is_none_or(|last| last.delay <= delay) {
            slowest.insert(
                slowest.partition_point(|other| other.delay > delay),
                SlowStory { story: story.id, channel, delay },
            );
            slowest.truncate(SLOWEST_KEPT);
        }
    }
}

impl ChannelOutcome {
    fn add_to(self, figures: &mut ChannelFigures) {
        figures.listed += u64::from(self.shown);
        figures.side_box_only += u64::from(self.reach == ListingStatus::SideBoxOnly);
        figures.never_listed += u64::from(self.reach == ListingStatus::Missing);
        figures.delays.push(self.delay);
    }
}
