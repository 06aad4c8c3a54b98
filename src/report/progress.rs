//! How far one story has come on its way into search, as far as that is known.

use std::collections::BTreeMap;

use chrono_tz::Tz;

use super::reach::Reach;
use crate::alerts::evidence::Incident;
use crate::audit::record::PageRecord;
use crate::core::{Channel, Kind, Language, Span, Time};
use crate::document::phrases::{places, source_name};
use crate::document::terminal::Tone;
use crate::document::words::{moment, t};
use crate::engines::types::IndexStatus;

#[derive(Clone, Debug)]
pub struct Progress {
    /// In each channel that the site has.
    pub reach: BTreeMap<Channel, Reach>,
    pub page: Option<PageRecord>,
    pub crawl: Crawl,
    /// Those that have hit it, open or past.
    pub incidents: Vec<Incident>,
    /// The open ones among them that still keep it off their source.
    pub held_by: Vec<Incident>,
}

/// What the access logs tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Crawl {
    Fetched,
    /// They cover the time from its publication to `until`.
    NotFetched {
        until: Time,
    },
    /// They began after it came out, or had stopped by then.
    Unknown,
    NoLog,
}

/// Whether Google still lacked a story when it had had its time.
pub fn is_left_out(index: &IndexStatus, came_out: Time) -> bool {
    /// Google takes in most news within minutes, and after this long a story has lost most of its readers.
    const INDEXED_WITHIN: Span = Span::hours(3);
    !index.is_indexed() && index.checked - came_out >= INDEXED_WITHIN
}

impl Progress {
    /// The names of the stale sources that it is waiting for.
    pub fn frozen_sources(&self) -> Vec<String> {
        let frozen = self.held_by.iter().filter(|incident| incident.kind == Kind::Stale);
        frozen.filter_map(|incident| Some(incident.source.as_ref()?.name.clone())).collect()
    }

    /// What has not happened, and what is not known.
    pub fn notes(&self, language: Language, zone: Tz) -> Vec<(Tone, String)> {
        let held = self.held_by.iter().map(|incident| {
            let since = moment(language, incident.since, zone);
            let note = match incident.source.as_ref().map(|source| source_name(&source.name, 60)) {
                Some(name) if incident.kind == Kind::Stale => {
                    t!(language, "report-held-frozen", name = name, since = since)
                }
                Some(name) if incident.kind == Kind::Late => {
                    t!(language, "report-held-late", name = name, since = since)
                }
                Some(name) => t!(language, "report-held-failing", name = name, since = since),
                None => t!(language, "report-held-site", since = since),
            };
            (Tone::Bad, note)
        });
        let channels = |wanted: Reach| {
            let channels: Vec<_> =
                self.reach.iter().filter(|(_, reach)| **reach == wanted).map(|(it, _)| *it).collect();
            (!channels.is_empty()).then(|| places(language, &channels))
        };
        let reach = [
            channels(Reach::Missing).map(|it| (Tone::Warning, t!(language, "report-article-absent", places = it))),
            channels(Reach::SideBoxOnly).map(|_| (Tone::Warning, t!(language, "report-article-side-box"))),
            channels(Reach::Waiting).map(|it| (Tone::Plain, t!(language, "report-article-waiting", places = it))),
            channels(Reach::Unknown).map(|it| (Tone::Dim, t!(language, "report-article-unwatched", places = it))),
        ];
        let crawl = match self.crawl {
            Crawl::Fetched => None,
            Crawl::NotFetched { until } => {
                Some(t!(language, "report-article-uncrawled", until = moment(language, until, zone)))
            }
            Crawl::Unknown => Some(t!(language, "report-article-unlogged")),
            Crawl::NoLog => Some(t!(language, "report-no-logs")),
        };
        held.chain(reach.into_iter().flatten()).chain(crawl.map(|note| (Tone::Dim, note))).collect()
    }
}
