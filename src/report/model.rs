//! The one model under `status`, the digest, the dashboard and the metrics.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::PathBuf;

use chrono_tz::Tz;
use serde::Serialize;

use super::diagnosis::Setting;
use super::figures::{Delays, Figures, Polls};
use crate::model::article::Article;
use crate::model::incident::{Incident, Kind, Level, Mute};
use crate::model::summary::Guard;
use crate::model::visit::{Counts, FirstCrawl, LogTrouble};
use crate::model::{Channel, Language, SourceId, Span, Time};

pub struct Report {
    pub now: Time,
    /// The figures cover this much time, up to `now`.
    pub length: Span,
    pub language: Language,
    pub zone: Tz,
    pub undelivered: u64,
    /// Destinations in trouble, each with its last error.
    pub delivery_troubles: Vec<(String, String)>,
    /// Where mail goes while SMTP is not set.
    pub mail_folder: Option<PathBuf>,
    pub sites: Vec<SiteReport>,
}

pub struct SiteReport {
    pub name: String,
    pub url: String,
    pub zone: Tz,
    pub late_after: Span,
    pub interval: Span,
    /// In the config's order.
    pub sources: Vec<SourceReport>,
    /// The open ones, worst first.
    pub incidents: Vec<Incident>,
    pub mutes: Vec<Mute>,
    pub log_troubles: Vec<LogTrouble>,
    pub figures: Figures,
    /// For the digest and the dashboard; `status` does without.
    pub review: Option<Review>,
}

pub struct SourceReport {
    /// Absent until it is first polled.
    pub id: Option<SourceId>,
    pub channel: Channel,
    pub url: String,
    pub name: String,
    pub polling: Polling,
    /// Whether its last poll is recent enough to go by.
    pub current: bool,
}

/// What the rounds have recorded about a source.
#[derive(Clone, Copy, Debug, Default)]
pub struct Polling {
    pub first_poll: Option<Time>,
    pub last_poll: Option<Time>,
    pub last_good: Option<Time>,
    pub last_status: Option<u16>,
    pub last_fresh_link: Option<Time>,
    pub guard: Guard,
}

/// A look back over the period.
#[derive(Default)]
pub struct Review {
    /// The figures of the period before.
    pub before: Figures,
    /// All that were open during the period, oldest first.
    pub incidents: Vec<Incident>,
    pub incidents_before: usize,
    pub slowest: Vec<(Article, Channel, Span)>,
    /// The newest that some channels never listed.
    pub unlisted: Vec<(Article, Vec<Channel>)>,
    /// The watched crawlers. Empty if no access log covers the period.
    pub crawlers: Vec<CrawlerReport>,
}

pub struct CrawlerReport {
    pub name: &'static str,
    pub counts: Counts,
    /// The articles that came out while logs were kept.
    pub articles: usize,
    pub first_crawl: Option<FirstCrawl>,
    pub first_crawl_before: Option<FirstCrawl>,
}

/// A site's polls hour by hour, and the incidents of those hours.
#[derive(Default)]
pub struct Activity {
    pub hours: Vec<Time>,
    pub polls: BTreeMap<(SourceId, Time), Polls>,
    pub incidents: Vec<Incident>,
}

/// A site's figures in steps of equal length, oldest first.
#[derive(Default)]
pub struct History {
    pub start: Time,
    pub step: Span,
    pub delays: BTreeMap<Channel, Vec<Delays>>,
    pub polls: BTreeMap<Channel, Vec<Polls>>,
    /// Each watched crawler's visits an hour; unknown where no log was read.
    pub visits: Vec<(&'static str, Vec<Option<f64>>)>,
}

/// Best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum State {
    Ok,
    Unknown,
    Warning,
    Critical,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum SourceState {
    Ok,
    Stale,
    Failing,
    Unknown,
}

impl State {
    pub fn name(self) -> &'static str {
        match self {
            Self::Ok => "ok",
            Self::Unknown => "unknown",
            Self::Warning => "warning",
            Self::Critical => "critical",
        }
    }

    pub fn of(kind: Kind) -> Self {
        match kind.level() {
            Level::Warning => Self::Warning,
            Level::Critical => Self::Critical,
        }
    }
}

impl SourceState {
    pub fn name(self) -> &'static str {
        match self {
            Self::Ok => "ok",
            Self::Stale => "stale",
            Self::Failing => "failing",
            Self::Unknown => "unknown",
        }
    }
}

/// The `length` of time that ends with the second `now`.
pub fn period(length: Span, now: Time) -> Range<Time> {
    let end = now + Span::seconds(1);
    end - length..end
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

impl Report {
    /// A site that is not being polled keeps the whole from being ok.
    pub fn state(&self) -> State {
        if self.is_stopped() {
            return State::Unknown;
        }
        let incidents = self.sites.iter().flat_map(|site| &site.incidents).map(|incident| State::of(incident.kind));
        incidents.chain(self.sites.iter().map(SiteReport::state)).max().unwrap_or(State::Unknown)
    }

    pub fn is_stopped(&self) -> bool {
        !self.sites.iter().any(SiteReport::is_watched)
    }

    pub fn last_poll(&self) -> Option<Time> {
        self.sites.iter().filter_map(SiteReport::last_poll).max()
    }

    pub fn period(&self) -> Range<Time> {
        period(self.length, self.now)
    }

    pub fn setting<'a>(&self, site: &'a SiteReport) -> Setting<'a> {
        Setting { language: self.language, zone: site.zone, site_url: &site.url, now: self.now }
    }

    /// In the config's order within each state.
    pub fn worst_first(&self) -> Vec<&SiteReport> {
        let mut sites: Vec<_> = self.sites.iter().collect();
        sites.sort_by_cached_key(|site| std::cmp::Reverse(site.state()));
        sites
    }
}

impl SiteReport {
    pub fn state(&self) -> State {
        let worst = self.incidents.iter().map(|incident| State::of(incident.kind)).max();
        if self.is_watched() { worst.unwrap_or(State::Ok) } else { State::Unknown }
    }

    pub fn is_watched(&self) -> bool {
        self.sources.iter().any(|source| source.current)
    }

    pub fn first_poll(&self) -> Option<Time> {
        self.sources.iter().filter_map(|source| source.polling.first_poll).min()
    }

    pub fn last_poll(&self) -> Option<Time> {
        self.sources.iter().filter_map(|source| source.polling.last_poll).max()
    }

    /// The source's open incidents, worst first.
    pub fn incidents_of(&self, source: &SourceReport) -> impl Iterator<Item = &Incident> {
        let id = source.id;
        self.incidents.iter().filter(move |incident| id.is_some() && incident.source_id() == id)
    }

    pub fn source_state(&self, source: &SourceReport) -> SourceState {
        let has = |wanted: fn(Kind) -> bool| self.incidents_of(source).any(|incident| wanted(incident.kind));
        if has(Kind::is_failure) || source.current && source.polling.last_good != source.polling.last_poll {
            SourceState::Failing
        } else if has(|kind| kind == Kind::Stale) {
            SourceState::Stale
        } else if source.current {
            SourceState::Ok
        } else {
            SourceState::Unknown
        }
    }

    pub fn is_muted(&self, incident: &Incident, now: Time) -> bool {
        self.mutes.iter().any(|mute| mute.covers(incident, now))
    }

    /// Each with its source, unless it is for the whole site. Those of a removed source are left out.
    pub fn mutes_in_force(&self) -> impl Iterator<Item = (&Mute, Option<&SourceReport>)> {
        self.mutes.iter().filter_map(|mute| match mute.source {
            None => Some((mute, None)),
            id => Some((mute, Some(self.sources.iter().find(|source| source.id == id)?))),
        })
    }

    /// The share of the articles that belong on a source and that it passed over. Unknown unless
    /// witnesses tell which belong there, or it is the site's only feed or only sitemap.
    pub fn never_listed_share(&self, source: &SourceReport) -> Option<f64> {
        // What a frozen source lacks is not yet passed over, and its share would look perfect.
        if self.source_state(source) == SourceState::Stale {
            return None;
        }
        let figures = self.figures.source(source.id);
        if source.polling.guard == Guard::Witnesses || figures.missed > 0 {
            return super::figures::share(figures.missed, figures.missed + figures.listed);
        }
        let shared = || self.sources.iter().filter(|other| other.channel == source.channel).nth(1).is_some();
        if source.channel == Channel::Category || shared() {
            return None;
        }
        self.figures.channels.get(&source.channel)?.never_listed_share()
    }
}
