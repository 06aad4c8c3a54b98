//! The one model under `status`, the digest, the dashboard and the metrics.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::PathBuf;

use super::episode::{IncidentEpisode, episodes};
use super::figures::{Delays, Figures, Loss, SlowStory};
use super::impact::AffectedStories;
use super::recorded::{Polling, Polls};
use super::steps::StepState;
use crate::alerts::evidence::Incident;
use crate::alerts::rules::notices::Mute;
use crate::audit::words::daily::DailyFindings;
use crate::cms::state::CmsHealth;
use crate::config::{Acceptance, Cause};
use crate::core::periods::{joined, watched_length};
use crate::core::stats::share;
use crate::core::{Channel, JobFailure, Kind, Language, Level, SourceId, Span, Time, Zone};
use crate::discovery;
use crate::document::phrases::some_names;
use crate::document::{Audience, Condition, DashboardLinks, SourceState};
use crate::engines::words::Engines;
use crate::freshness::evidence::Stale;
use crate::freshness::state::Guard;
use crate::freshness::words::rhythm_only;
use crate::logs::types::{Counts, FirstCrawl, LogTrouble};
use crate::sources::found::FoundSource;
use crate::store::acceptances::Accepted;
use crate::stories::store::follows::Follow;
use crate::stories::story::Story;

/// The share of each week that must have been watched. Less may be all weekend, or all one busy day.
pub const ENOUGH_TO_COMPARE: f64 = 0.5;

pub struct Report {
    pub now: Time,
    /// What the figures cover, in the report's zone.
    pub period: Range<Time>,
    /// The reader chose the period. The report is then about that time alone, and not about the present.
    pub is_chosen: bool,
    pub language: Language,
    pub zone: Zone,
    pub pages: DashboardLinks,
    pub undelivered: u64,
    /// An alert has waited since then, and no destination takes it.
    pub delivery_stalled_since: Option<Time>,
    /// Destinations in trouble, each with its last error.
    pub delivery_troubles: Vec<(String, String)>,
    /// Where mail goes while SMTP is not set.
    pub mail_folder: Option<PathBuf>,
    pub sites: Vec<SiteReport>,
}

pub struct SiteReport {
    pub name: String,
    pub url: String,
    pub zone: Zone,
    /// A period of whole days begins at another moment in each zone.
    pub period: Range<Time>,
    pub late_after: Span,
    pub interval: Span,
    /// In the config's order.
    pub sources: Vec<SourceReport>,
    /// The open incidents, worst first.
    pub incidents: Vec<Incident>,
    /// Of the open incidents, and of those in the review.
    pub hits: AffectedStories,
    /// A maintenance window among them.
    pub mutes: Vec<Mute>,
    pub accepted: Vec<Accepted>,
    pub audit: DailyFindings,
    pub engines: Engines,
    /// Sources that were found, and are not watched.
    pub suggested: Vec<FoundSource>,
    pub job_failures: Vec<JobFailure>,
    pub cms: CmsHealth,
    /// How many announced stories every list is behind on.
    pub waiting: usize,
    /// A cache keeps newsmon from telling a quiet hour from a freeze.
    pub is_hidden_by_cache: bool,
    /// When polling stopped for long, in order.
    pub gaps: Vec<Range<Time>>,
    pub follows: Vec<Follow>,
    pub has_logs: bool,
    pub log_troubles: Vec<LogTrouble>,
    /// Going by the latest checks of stories' pages alone.
    pub pages: StepState,
    pub figures: Figures,
    /// For the digest and the dashboard; `status` does without.
    pub review: Option<WeekReview>,
}

pub struct SourceReport {
    /// Absent until the source is first polled.
    pub id: Option<SourceId>,
    pub channel: Channel,
    pub url: String,
    pub name: String,
    /// newsmon found it, and the config does not list it.
    pub found: bool,
    pub polling: Polling,
    /// Whether its last poll is recent enough to go by.
    pub current: bool,
}

/// A look back over the period.
#[derive(Default)]
pub struct WeekReview {
    /// Whether enough of this period and of the one before was watched to compare them.
    pub compared: bool,
    /// The period before. Empty unless `compared`.
    pub before: Figures,
    /// All that were open during the period, oldest first.
    pub incidents: Vec<Incident>,
    /// Those from before the period that such an incident may explain.
    pub earlier_losses: Vec<Loss>,
    pub episodes_before: usize,
    pub slowest: Vec<(Story, SlowStory)>,
    /// The first few of the `unlisted_count` stories that some channels never listed.
    pub unlisted: Vec<(Story, Vec<Loss>)>,
    pub unlisted_count: usize,
    /// The watched crawlers. Empty if no access log covers the period.
    pub crawlers: Vec<CrawlerReport>,
}

pub struct CrawlerReport {
    pub name: &'static str,
    pub counts: Counts,
    /// The stories that came out while logs were kept.
    pub stories: usize,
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
pub struct ChartData {
    pub start: Time,
    pub step: Span,
    pub delays: BTreeMap<Channel, Vec<Delays>>,
    pub polls: BTreeMap<Channel, Vec<Polls>>,
    /// Each watched crawler's visits an hour; unknown where no log was read.
    pub visits: Vec<(&'static str, Vec<Option<f64>>)>,
}

/// The `length` of time that ends with the second `now`.
pub fn period(length: Span, now: Time) -> Range<Time> {
    let end = now + Span::seconds(1);
    end - length..end
}

impl Report {
    /// A site that is not being polled keeps the whole from being ok, and so do alerts that reach nobody.
    pub fn state(&self) -> Condition {
        if self.is_stopped() {
            return Condition::Unknown;
        }
        let incidents = self.sites.iter().flat_map(|site| &site.incidents).map(|incident| Condition::of(incident.kind));
        let stalled = self.delivery_stalled_since.map(|_| Condition::Warning);
        incidents.chain(self.sites.iter().map(SiteReport::state)).chain(stalled).max().unwrap_or(Condition::Unknown)
    }

    pub fn is_stopped(&self) -> bool {
        !self.sites.iter().any(SiteReport::is_watched)
    }

    pub fn last_poll(&self) -> Option<Time> {
        self.sites.iter().filter_map(SiteReport::last_poll).max()
    }

    pub fn length(&self) -> Span {
        self.period.end - self.period.start
    }

    pub fn audience<'a>(&self, site: &'a SiteReport) -> Audience<'a> {
        Audience { language: self.language, zone: site.zone, site_url: &site.url, now: self.now }
    }

    /// Whether a time needs its zone beside it.
    pub fn zones_differ(&self) -> bool {
        self.sites.iter().any(|site| site.zone != self.zone)
    }

    /// With its zone, where sites differ.
    pub fn site_title(&self, site: &SiteReport, name: String) -> String {
        if self.zones_differ() { format!("{name} ({})", site.zone) } else { name }
    }

    /// In the config's order within each state.
    pub fn worst_first(&self) -> Vec<&SiteReport> {
        let mut sites: Vec<_> = self.sites.iter().collect();
        sites.sort_by_cached_key(|site| std::cmp::Reverse(site.state()));
        sites
    }
}

impl SiteReport {
    pub fn state(&self) -> Condition {
        let worst = self.incidents.iter().map(|incident| Condition::of(incident.kind)).max();
        let worst = worst.max(self.audit.errors().next().map(|_| Condition::Warning));
        if self.is_watched() { worst.unwrap_or(Condition::Ok) } else { Condition::Unknown }
    }

    pub fn sources_in(&self, channel: Channel) -> impl Iterator<Item = &SourceReport> {
        self.sources.iter().filter(move |source| source.channel == channel)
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

    /// Worst first.
    pub fn open_episodes(&self) -> Vec<IncidentEpisode<'_>> {
        let mut open = episodes(&self.incidents);
        open.sort_by_key(IncidentEpisode::kind);
        open
    }

    /// The episodes of the review, open or past, oldest first.
    pub fn week_episodes(&self) -> Vec<IncidentEpisode<'_>> {
        episodes(self.review.iter().flat_map(|review| &review.incidents))
    }

    /// For how much of the period the site had critical trouble, without planned work and one story's own.
    pub fn outage(&self) -> Span {
        let all = self.review.iter().flat_map(|review| &review.incidents);
        let critical = all.filter(|it| it.kind.level() == Level::Critical && it.kind != Kind::FollowedStory);
        watched_length(self.spells(critical.filter(|it| !it.was_planned())), &self.gaps)
    }

    /// When in the period any of these troubles was there, up to the last poll if polling has stopped.
    pub fn spells<'a>(&self, incidents: impl Iterator<Item = &'a Incident>) -> Vec<Range<Time>> {
        let Range { start, end } = self.period;
        let end = self.last_poll().filter(|_| !self.is_watched()).map_or(end, |last| last.min(end));
        let spells = incidents.flat_map(|incident| incident.spells(end));
        let within = spells.map(|spell| spell.start.max(start)..spell.end.min(end));
        joined(within.filter(|spell| spell.start <= spell.end).collect())
    }

    /// The week's incident that kept a story out of a channel.
    pub fn cause_of(&self, loss: &Loss) -> Option<&Incident> {
        self.review.as_ref()?.incidents.iter().find(|incident| self.hits.explains(incident, loss))
    }

    /// The warning about the sections that only their rhythm guards, if there are any.
    pub fn rhythm_only(&self, language: Language) -> Option<String> {
        let names: Vec<_> =
            self.sources.iter().filter(|it| it.polling.lacks_labels).map(|it| it.name.as_str()).collect();
        (!names.is_empty()).then(|| rhythm_only(&some_names(language, names, 5), language))
    }

    /// What to add to the config in order to watch the suggested sources.
    pub fn suggested_lines(&self) -> Vec<String> {
        discovery::words::config_lines(&self.suggested.iter().collect::<Vec<_>>(), &self.url)
    }

    /// The source's open incidents, worst first.
    pub fn incidents_of(&self, source: &SourceReport) -> impl Iterator<Item = &Incident> {
        let id = source.id;
        let stops_all = |incident: &Incident| incident.evidence.stale().is_some_and(Stale::is_of_every_source);
        self.incidents
            .iter()
            .filter(move |incident| id.is_some() && (incident.source_id() == id || stops_all(incident)))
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

    /// Whether staff have accepted that the source fails.
    pub fn fails_as_accepted(&self, source: &SourceReport) -> bool {
        let fails = |it: &&Acceptance| matches!(it.cause, Cause::Incident(kind) if kind.is_failure() || kind == Kind::Malformed);
        let mut accepted = self.accepted.iter().flat_map(|accepted| &accepted.covers).filter(fails);
        source.url.parse().is_ok_and(|url| accepted.any(|it| it.scope.holds(&url, &[])))
            && self.incidents_of(source).next().is_none()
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

    /// The share of the stories that belong on a source and that it passed over. Unknown unless it is its
    /// channel's only source, or witnesses tell which belong there.
    pub fn never_listed_share(&self, source: &SourceReport) -> Option<f64> {
        if self.sources_in(source.channel).nth(1).is_none() {
            return self.figures.channels.get(&source.channel)?.never_listed_share();
        }
        // What a frozen source lacks is not yet passed over, and its share would look perfect.
        let figures = self.figures.source(source.id);
        let witnessed = source.polling.guard == Guard::Witnesses || figures.missed > 0;
        if !witnessed || self.source_state(source) == SourceState::Stale {
            return None;
        }
        share(figures.missed, figures.missed + figures.listed)
    }
}
