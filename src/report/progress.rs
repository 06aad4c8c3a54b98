//! How far one story has come on its way into search, as far as that is known.

use std::collections::BTreeMap;

use super::recorded::ListingStatus;
use crate::alerts::evidence::Incident;
use crate::audit::record::PageRecord;
use crate::core::{Channel, Kind, Language, Span, Time, Zone};
use crate::document::phrases::{places, source_name};
use crate::document::words::{moment, t};
use crate::document::{Block, Tone};
use crate::engines::types::IndexStatus;
use crate::freshness::evidence::Stale;

#[derive(Clone, Debug)]
pub struct StoryProgress {
    /// In each channel that the site has.
    pub reach: BTreeMap<Channel, ListingStatus>,
    pub page: Option<PageRecord>,
    pub crawl: Crawl,
    /// The incidents that have hit the story, open or past.
    pub incidents: Vec<Incident>,
    /// The open ones among them that still keep it off their source.
    pub held_by: Vec<Incident>,
    pub followed_until: Option<Time>,
    /// Its headline was corrected, and neither the logs nor Google show a fetch since.
    pub awaits_recrawl: bool,
}

/// What the access logs tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Crawl {
    Fetched,
    /// The logs cover the time from its publication to `until`.
    NotFetched {
        until: Time,
    },
    /// The logs began after the story came out, or had stopped by then.
    Unknown,
    NoLog,
}

/// Whether Google still lacked a story when it had had its time.
pub fn is_left_out(index: &IndexStatus, came_out: Time) -> bool {
    /// Google takes in most news within minutes, and after this long a story has lost most of its readers.
    const INDEXED_WITHIN: Span = Span::hours(3);
    !index.is_indexed() && index.checked - came_out >= INDEXED_WITHIN
}

impl StoryProgress {
    /// The names of the stale sources that the story is waiting for.
    pub fn frozen_sources(&self) -> Vec<String> {
        let frozen = self.held_by.iter().filter(|incident| incident.kind == Kind::Stale);
        frozen.filter_map(|incident| Some(incident.source.as_ref()?.name.clone())).collect()
    }

    pub fn awaits_every_source(&self) -> bool {
        self.held_by.iter().any(|incident| incident.evidence.stale().is_some_and(Stale::is_of_every_source))
    }

    /// What has not happened, and what is not known.
    pub fn notes(&self, language: Language, zone: Zone) -> Vec<Block> {
        let mut notes = Vec::new();
        let mut add = |tone, text| notes.push(Block::note(tone, text));
        if let Some(until) = self.followed_until {
            add(Tone::Plain, t!(language, "follow-note", until = moment(language, until, zone)));
        }
        if self.awaits_recrawl {
            add(Tone::Dim, t!(language, "cms-not-fetched-again"));
        }
        for incident in &self.held_by {
            let since = moment(language, incident.since, zone);
            let name = incident.source.as_ref().map(|source| source_name(&source.name, 60));
            let text = match (name, incident.kind) {
                (Some(name), Kind::Stale) => t!(language, "report-held-frozen", name = name, since = since),
                (Some(name), Kind::Late) => t!(language, "report-held-late", name = name, since = since),
                (Some(name), _) => t!(language, "report-held-failing", name = name, since = since),
                (None, _) => t!(language, "report-held-site", since = since),
            };
            add(Tone::Bad, text);
        }
        for (wanted, tone, key) in [
            (ListingStatus::Missing, Tone::Warning, "report-article-absent"),
            (ListingStatus::SideBoxOnly, Tone::Warning, "report-article-side-box"),
            (ListingStatus::Waiting, Tone::Plain, "report-article-waiting"),
            (ListingStatus::Unknown, Tone::Dim, "report-article-unwatched"),
        ] {
            let channels: Vec<_> = self.reach.keys().copied().filter(|channel| self.reach[channel] == wanted).collect();
            if !channels.is_empty() {
                add(tone, t!(language, key, places = places(language, &channels)));
            }
        }
        match self.crawl {
            Crawl::Fetched => {}
            Crawl::NotFetched { until } => {
                add(Tone::Dim, t!(language, "report-article-uncrawled", until = moment(language, until, zone)))
            }
            Crawl::Unknown => add(Tone::Dim, t!(language, "report-article-unlogged")),
            Crawl::NoLog => add(Tone::Dim, t!(language, "report-no-logs")),
        }
        notes
    }
}
