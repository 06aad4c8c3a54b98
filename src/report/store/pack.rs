//! The form of a packed hour: MessagePack arrays, with times as seconds from the hour's start.
//!
//! Fields go by position. A release that changes them must empty `packed_hours` in its migration.

use std::borrow::Borrow;
use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::core::{Channel, Fault, SourceId, Span, StoryId, Time};
use crate::report::recorded::{ChannelSighting, Polls, StorySightings};
use crate::stories::story::Sighting;

/// Flat lists, so that reading allocates nothing for each story.
#[derive(Default, Serialize, Deserialize)]
pub struct PackedStories {
    sections: Vec<String>,
    page_faults: Vec<Vec<Fault>>,
    stories: Vec<PackedStory>,
    sightings: Vec<PackedSighting>,
    misses: Vec<SourceId>,
}

#[derive(Serialize, Deserialize)]
struct PackedStory {
    id: StoryId,
    published: Option<i64>,
    first_seen: i64,
    /// Positions in the lists of those names.
    section: Option<usize>,
    page_faults: Option<usize>,
    /// How many of the next sightings and misses are its own.
    sightings: usize,
    misses: usize,
}

#[derive(Serialize, Deserialize)]
struct PackedSighting {
    source: SourceId,
    at: i64,
    after: Option<i64>,
    gap: bool,
    own: bool,
}

#[derive(Serialize, Deserialize)]
struct PackedPolls {
    source: SourceId,
    polls: u64,
    failed: u64,
    answered: u64,
    elapsed_millis: i64,
    fresh_links: u64,
    watched_seconds: i64,
}

impl PackedStories {
    pub fn read(bytes: &[u8]) -> Result<Self> {
        Ok(rmp_serde::from_slice(bytes)?)
    }

    pub fn bytes(&self) -> Result<Vec<u8>> {
        Ok(rmp_serde::to_vec(self)?)
    }

    pub fn push(&mut self, hour: Time, story: &StorySightings) {
        let offset = |at: Time| (at - hour).as_seconds();
        self.stories.push(PackedStory {
            id: story.id,
            published: story.published.map(offset),
            first_seen: offset(story.first_seen),
            section: story.section.as_deref().map(|name| position(&mut self.sections, name)),
            page_faults: story.page_faults.as_deref().map(|faults| position(&mut self.page_faults, faults)),
            sightings: story.sightings.len(),
            misses: story.missed_by.len(),
        });
        for one in &story.sightings {
            let Sighting { at, after, gap, own } = one.sighting;
            self.sightings.push(PackedSighting {
                source: one.source,
                at: offset(at),
                after: after.map(offset),
                gap,
                own,
            });
        }
        self.misses.extend(&story.missed_by);
    }

    /// Sightings after `now` are left out.
    pub fn each(
        self,
        hour: Time,
        channels: &BTreeMap<SourceId, Channel>,
        now: Time,
        mut take: impl FnMut(&StorySightings),
    ) {
        let time = |offset: i64| Time::from_unix(hour.unix() + offset);
        let sections: Vec<Arc<str>> = self.sections.into_iter().map(Arc::from).collect();
        let page_faults: Vec<Arc<[Fault]>> = self.page_faults.into_iter().map(Arc::from).collect();
        let (mut sightings, mut misses) = (self.sightings.into_iter(), self.misses.into_iter());
        let mut story = StorySightings::default();
        for packed in self.stories {
            story.id = packed.id;
            story.published = packed.published.map(time);
            story.first_seen = time(packed.first_seen);
            story.section = packed.section.and_then(|position| sections.get(position)).cloned();
            story.page_faults = packed.page_faults.and_then(|position| page_faults.get(position)).cloned();
            story.sightings.clear();
            for PackedSighting { source, at, after, gap, own } in sightings.by_ref().take(packed.sightings) {
                let sighting = Sighting { at: time(at), after: after.map(time), gap, own };
                if sighting.at <= now
                    && let Some(&channel) = channels.get(&source)
                {
                    story.sightings.push(ChannelSighting { source, channel, sighting });
                }
            }
            story.missed_by.clear();
            story.missed_by.extend(misses.by_ref().take(packed.misses));
            take(&story);
        }
    }
}

/// Adds `value` to the list if it is new.
fn position<T: PartialEq + ToOwned + ?Sized>(list: &mut Vec<T::Owned>, value: &T) -> usize {
    list.iter().position(|known| known.borrow() == value).unwrap_or_else(|| {
        list.push(value.to_owned());
        list.len() - 1
    })
}

pub fn pack_polls(sources: impl Iterator<Item = (SourceId, Polls)>) -> Result<Vec<u8>> {
    let packed = sources.map(|(source, Polls { polls, failed, answered, elapsed, fresh_links, watched })| {
        let (elapsed_millis, watched_seconds) = (elapsed.as_millis(), watched.as_seconds());
        PackedPolls { source, polls, failed, answered, elapsed_millis, fresh_links, watched_seconds }
    });
    Ok(rmp_serde::to_vec(&packed.collect::<Vec<_>>())?)
}

pub fn unpack_polls(bytes: &[u8]) -> Result<impl Iterator<Item = (SourceId, Polls)>> {
    Ok(rmp_serde::from_slice::<Vec<PackedPolls>>(bytes)?.into_iter().map(|packed| {
        let PackedPolls { source, polls, failed, answered, fresh_links, .. } = packed;
        let (elapsed, watched) = (Span::millis(packed.elapsed_millis), Span::seconds(packed.watched_seconds));
        (source, Polls { polls, failed, answered, elapsed, fresh_links, watched })
    }))
}
