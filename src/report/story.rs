//! One story: its record for export, and its timeline in words.

use std::collections::BTreeMap;

use serde::Serialize;

use super::recorded::{ChannelSighting, SourceSighting, StorySightings, earliest};
use crate::core::crawler::CrawlerPurpose;
use crate::core::{Channel, Crawler, Language, Span, Time, Zone};
use crate::document::json::object;
use crate::document::phrases::channel_name;
use crate::document::readable_url;
use crate::document::words::{span, t};
use crate::engines;
use crate::engines::types::EngineRecord;
use crate::stories::story::{Arrival, Correction, Story};

/// A story, and all that is known of it.
#[derive(Clone, Debug)]
pub struct StoryDetails {
    pub site: String,
    pub zone: Zone,
    pub stored: Story,
    /// Earliest first.
    pub sightings: Vec<SourceSighting>,
    /// Each crawler's first fetch.
    pub crawled: BTreeMap<String, Time>,
    pub first_search_visit: Option<Time>,
    pub engines: EngineRecord,
    /// Oldest first.
    pub corrections: Vec<Correction>,
    /// Each crawler's latest fetch since the last of them.
    pub crawled_again: BTreeMap<String, Time>,
}

/// A channel's earliest sighting.
#[derive(Serialize)]
pub struct Seen<'a> {
    pub at: Time,
    pub delay_min: Option<Span>,
    pub delay_max: Option<Span>,
    pub delay_from: DelayFrom,
    pub after_gap: bool,
    pub source: &'a str,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum DelayFrom {
    Publication,
    FirstSighting,
}

/// One line of a timeline. The text is not yet cleaned or escaped.
#[derive(Clone, Debug, PartialEq)]
pub struct TimelineStep {
    pub at: Time,
    pub text: String,
}

impl StoryDetails {
    /// The object that `export` and `explain` print.
    pub fn json(&self) -> impl Serialize {
        let story = &self.stored;
        let seen = Channel::ALL.into_iter().filter_map(|channel| Some((channel, self.seen(channel)?)));
        object! {
            site: &self.site,
            url: &story.url,
            title: &story.title,
            section: &story.section,
            author: &story.author,
            baseline: story.arrival == Arrival::Baseline,
            arrival: story.arrival,
            published: story.published,
            announced: story.announced,
            first_seen: story.first_seen,
            seen: BTreeMap::from_iter(seen),
            crawled: &self.crawled,
            first_search_visit: self.first_search_visit,
            corrections: &self.corrections,
            #[serde(flatten)]
            engines: &self.engines,
        }
    }

    /// What statistics need of the story.
    pub fn sighted(&self) -> StorySightings {
        let Story { id, published, first_seen, ref section, .. } = self.stored;
        let sightings = self
            .sightings
            .iter()
            .map(|&SourceSighting { source, channel, sighting, .. }| ChannelSighting { source, channel, sighting })
            .collect();
        StorySightings {
            id,
            published,
            first_seen,
            section: section.as_deref().map(Into::into),
            sightings,
            ..StorySightings::default()
        }
    }

    /// The first fetch by a search engine, and which it was. Other crawlers bring no story into search.
    pub fn first_search_crawl(&self) -> Option<(Time, &str)> {
        let is_for_search = |name: &str| Crawler::named(name).is_some_and(|it| it.purpose == CrawlerPurpose::Search);
        self.crawled.iter().map(|(name, at)| (*at, name.as_str())).filter(|(_, name)| is_for_search(name)).min()
    }

    pub fn delay_from(&self) -> DelayFrom {
        if self.stored.published.is_some() { DelayFrom::Publication } else { DelayFrom::FirstSighting }
    }

    pub fn seen(&self, channel: Channel) -> Option<Seen<'_>> {
        let listings = || self.sightings.iter().filter(|listing| listing.channel == channel);
        let sighting = earliest(listings().map(|listing| listing.sighting))?;
        let delay = sighting.delay(self.stored.came_out());
        Some(Seen {
            at: sighting.at,
            delay_min: delay.map(|delay| delay.min),
            delay_max: delay.map(|delay| delay.max),
            delay_from: self.delay_from(),
            after_gap: sighting.gap,
            source: &listings().find(|listing| listing.sighting == sighting)?.url,
        })
    }

    /// From publication to the first reader from a search engine, in order.
    pub fn timeline(&self, language: Language) -> Vec<TimelineStep> {
        let mut steps = Vec::new();
        let mut add = |at: Time, text: String| steps.push(TimelineStep { at, text });
        let since_publication = |at: Time, text: String| match self.stored.published {
            Some(published) if at >= published => {
                t!(language, "report-step-after", step = text, delay = span(language, at - published))
            }
            _ => text,
        };
        if let Some(at) = self.stored.published {
            add(at, t!(language, "report-step-published"));
        }
        if let Some(at) = self.stored.announced {
            add(at, t!(language, "cms-step-announced"));
        }
        for (place, Correction { at, former_title, sent }) in self.corrections.iter().enumerate() {
            add(*at, t!(language, "cms-step-corrected", former = former_title));
            let is_told = self.corrections[..place].iter().any(|earlier| earlier.sent == *sent);
            if let Some(sent) = sent.filter(|at| !is_told && self.engines.indexnow.is_some_and(|first| first.at != *at))
            {
                add(sent, t!(language, "cms-step-sent-again"));
            }
        }
        for (crawler, &at) in &self.crawled_again {
            add(at, t!(language, "cms-step-fetched-again", crawler = crawler.as_str()));
        }
        // A side box runs on every page, and its first showing tells it all.
        let first_box = self.sightings.iter().position(|listing| !listing.sighting.own);
        for (index, listing) in self.sightings.iter().enumerate() {
            if listing.sighting.own || Some(index) == first_box {
                add(listing.sighting.at, self.listing_in_words(listing, language));
            }
        }
        for (crawler, &at) in &self.crawled {
            add(at, since_publication(at, t!(language, "report-step-crawled", crawler = crawler.as_str())));
        }
        if let Some(at) = self.first_search_visit {
            add(at, since_publication(at, t!(language, "report-step-search")));
        }
        let in_log = self.crawled.contains_key("Googlebot");
        for (at, text) in engines::words::steps(&self.engines, self.stored.published, in_log, language) {
            add(at, text);
        }
        steps.sort_by_key(|step| step.at);
        steps
    }

    fn listing_in_words(&self, listing: &SourceSighting, language: Language) -> String {
        let SourceSighting { channel, name, sighting, .. } = listing;
        let (channel, name) = (channel_name(language, *channel), name.as_str());
        let step = match sighting.own {
            true => t!(language, "report-step-listed", channel = channel, name = name),
            false => t!(language, "report-step-boxed", channel = channel, name = name),
        };
        let Some(delay) = sighting.delay(self.stored.came_out()) else {
            return t!(language, "report-step-baseline", step = step);
        };
        let (min, max) = (span(language, delay.min), span(language, delay.max));
        let step = match self.delay_from() {
            DelayFrom::Publication if delay.min == Span::ZERO => {
                t!(language, "report-step-within", step = step, max = max)
            }
            DelayFrom::Publication => t!(language, "report-step-between", step = step, min = min, max = max),
            DelayFrom::FirstSighting if delay.max == Span::ZERO => t!(language, "report-step-first", step = step),
            DelayFrom::FirstSighting => t!(language, "report-step-undated", step = step, max = max),
        };
        if sighting.gap { t!(language, "report-step-gap", step = step) } else { step }
    }
}

pub fn headline(story: &Story) -> String {
    story.title.clone().filter(|title| !title.trim().is_empty()).unwrap_or_else(|| readable_url(&story.url))
}
