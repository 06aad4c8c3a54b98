//! Counts a period's stories into its figures, without keeping them.

#[cfg(test)]
mod tests;

use super::figures::{ChannelFigures, Figures, Loss};
use super::reach::{Reach, Watching};
use super::recorded::Sighted;
use crate::core::{Channel, Span};

/// As many as the longest list in a report shows.
const SLOWEST_KEPT: usize = 10;

pub struct Census<'a> {
    watching: &'a Watching,
    figures: Figures,
}

/// How one story fared in one channel.
#[derive(Clone, Copy)]
struct Fate {
    reach: Reach,
    /// Side boxes included.
    shown: bool,
    delay: Option<Span>,
}

impl<'a> Census<'a> {
    pub fn new(watching: &'a Watching) -> Self {
        let channels = watching.channels.keys().map(|channel| (*channel, ChannelFigures::default())).collect();
        Self { watching, figures: Figures { channels, ..Figures::default() } }
    }

    /// Oldest first.
    pub fn add(&mut self, story: &Sighted) {
        self.figures.articles += 1;
        self.figures.undated += u64::from(story.published.is_none());
        self.add_to_sources(story);
        self.add_markup(story);
        let (mut leading, mut slowest) = (None, None);
        for (&channel, figures) in &mut self.figures.channels {
            let sighting = story.in_channel(channel);
            let delay = sighting.and_then(|sighting| story.measured(sighting));
            let fate = Fate { reach: self.watching.reach(story, channel), shown: sighting.is_some(), delay };
            fate.add_to(figures);
            if fate.reach.is_loss() {
                let loss = Loss { story: story.id, channel, section: story.section.clone(), in_side_box: fate.shown };
                self.figures.losses.push(loss);
            }
            leading.get_or_insert(fate);
            slowest = slowest.max(delay.map(|delay| (delay, channel)));
        }
        if let Some((name, fate)) = story.section.as_ref().zip(leading) {
            let section = self.figures.sections.entry(name.clone()).or_default();
            section.articles += 1;
            fate.add_to(&mut section.channel);
        }
        if let Some((delay, channel)) = slowest {
            self.keep_if_slow(story, channel, delay);
        }
    }

    pub fn finish(self) -> Figures {
        let mut figures = self.figures;
        figures.channels.values_mut().for_each(|channel| channel.delays.sort());
        figures.sources.values_mut().for_each(|source| source.delays.sort());
        figures.sections.values_mut().for_each(|section| section.channel.delays.sort());
        figures
    }

    fn add_to_sources(&mut self, story: &Sighted) {
        for (source, _, sighting) in story.in_own_lists() {
            let figures = self.figures.sources.entry(*source).or_default();
            figures.listed += 1;
            figures.delays.push(story.measured(*sighting));
        }
        for source in story.missed_by.iter().filter(|source| story.in_own_lists().all(|(id, ..)| id != *source)) {
            self.figures.sources.entry(*source).or_default().missed += 1;
        }
    }

    fn add_markup(&mut self, story: &Sighted) {
        let Some(faults) = story.page_faults.as_ref().filter(|_| !story.is_kept_out()) else { return };
        self.figures.markup.checked += 1;
        for fault in faults.iter().filter(|fault| fault.code().starts_with("article-")) {
            *self.figures.markup.faults.entry(*fault).or_default() += 1;
        }
    }

    fn keep_if_slow(&mut self, story: &Sighted, channel: Channel, delay: Span) {
        let slowest = &mut self.figures.slowest;
        if slowest.get(SLOWEST_KEPT - 1).is_none_or(|(_, _, last)| *last <= delay) {
            slowest.insert(slowest.partition_point(|(_, _, other)| *other > delay), (story.id, channel, delay));
            slowest.truncate(SLOWEST_KEPT);
        }
    }
}

impl Fate {
    fn add_to(self, figures: &mut ChannelFigures) {
        figures.listed += u64::from(self.shown);
        figures.side_box_only += u64::from(self.reach == Reach::SideBoxOnly);
        figures.never_listed += u64::from(self.reach == Reach::Missing);
        figures.delays.push(self.delay);
    }
}
