//! What to fix first. Open incidents come before what the week's figures show.

use std::cmp::Reverse;

use super::crawls::describe_trouble;
use super::document::Fix;
use super::figures::{Delays, share};
use super::model::{Report, Review, SiteReport, State};
use super::phrases::{channel_name, kind_name, number, percent, some_names, tone};
use super::problems;
use super::terminal::{Tone, shorten};
use super::trend::Trend;
use super::words::{span, t};
use crate::model::incident::{Incident, Kind};
use crate::model::{Channel, Span};

/// Most pressing first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    Unwatched,
    OpenCritical,
    OpenWarning,
    /// Stories did not get through, or came late.
    Loss,
    Risk,
    Advice,
}

pub struct Ranked {
    pub rank: Rank,
    /// Within a rank, the share of stories, visits or time that it costs.
    weight: f64,
    pub fix: Fix,
}

/// A median of fewer articles says little.
const ENOUGH: usize = 5;

pub fn ranked(report: &Report) -> Vec<Ranked> {
    let mut found = Vec::new();
    for site in &report.sites {
        let mut finder = Finder { report, site, found: &mut found };
        finder.present();
        finder.listings();
        finder.setup();
        if let Some(review) = &site.review {
            finder.past_incidents(review);
            finder.crawlers(review);
        }
    }
    found.sort_by(|a, b| a.rank.cmp(&b.rank).then(b.weight.total_cmp(&a.weight)));
    found
}

struct Finder<'a> {
    report: &'a Report,
    site: &'a SiteReport,
    found: &'a mut Vec<Ranked>,
}

impl Finder<'_> {
    fn add(&mut self, rank: Rank, weight: f64, title: String, text: String) {
        let tone = match rank {
            Rank::OpenCritical => tone(State::Critical),
            Rank::Advice => Tone::Strong,
            _ => tone(State::Warning),
        };
        let several = self.report.sites.len() > 1;
        let title = if several { format!("{} · {title}", shorten(&self.site.name, 40)) } else { title };
        self.found.push(Ranked { rank, weight, fix: Fix { tone, title, text: shorten(&text, 900) } });
    }

    fn present(&mut self) {
        let (site, language, setting) = (self.site, self.report.language, self.report.setting(self.site));
        if !site.is_watched() && !self.report.is_stopped() {
            let text = t!(language, "report-unwatched", sites = site.name.as_str());
            self.add(Rank::Unwatched, 0.0, t!(language, "report-fix-unwatched"), text);
        }
        for group in problems::group(&site.incidents, setting) {
            let rank = if State::of(group.kind()) == State::Critical { Rank::OpenCritical } else { Rank::OpenWarning };
            let text = format!("{} {}", group.diagnosis().summary, group.diagnosis().cause);
            self.add(rank, group.incidents().len() as f64, group.title(setting), text);
        }
    }

    fn listings(&mut self) {
        let (site, language) = (self.site, self.report.language);
        let median = |delays: &Delays| delays.median().filter(|_| delays.iter().len() >= ENOUGH);
        for (&channel, figures) in &site.figures.channels {
            let (count, lost) = (figures.never_listed, figures.never_listed_share().unwrap_or(0.0));
            // What an open incident explains is told already, and a feed is often a selection.
            let open = site.incidents.iter().filter(|one| one.kind.is_failure() || one.kind == Kind::Stale);
            let open = open.filter(|one| one.source.as_ref().is_some_and(|source| source.channel == channel));
            let explained: u64 = open.map(|one| problems::overdue(one).map_or(count, u64::from)).sum();
            if count > explained * 3 / 2 && (channel != Channel::Feed || lost >= 0.1) {
                let rank = if lost >= 0.05 && channel != Channel::Feed { Rank::Loss } else { Rank::Risk };
                let (name, share) = (channel.name(), percent(Some(lost)));
                let title = t!(language, "report-fix-unlisted", channel = name, number = number(count), share = share);
                self.add(rank, lost, title, t!(language, "report-fix-unlisted-how", channel = name));
            }
        }

        let slow = site.late_after.min(Span::minutes(10));
        let timed =
            site.sources.iter().filter_map(|source| Some((median(&site.figures.source(source.id).delays)?, source)));
        let mut late: Vec<_> = timed.filter(|(delay, _)| *delay > slow.max(site.interval * 2)).collect();
        late.retain(|(_, source)| site.incidents_of(source).next().is_none());
        late.sort_by_key(|(delay, _)| Reverse(*delay));
        if let Some((delay, source)) = late.first() {
            let rank = if *delay > site.late_after { Rank::Loss } else { Rank::Risk };
            let weight = share(site.figures.source(source.id).listed, site.figures.articles).unwrap_or(0.0) / 4.0;
            let (channel, name) = (channel_name(language, source.channel), shorten(&source.name, 40));
            let title = t!(language, "report-fix-late", channel = channel, name = name, delay = span(language, *delay));
            self.add(rank, weight, title, t!(language, "report-fix-late-how"));
        }
    }

    fn past_incidents(&mut self, review: &Review) {
        let (site, language, start) = (self.site, self.report.language, self.report.period().start);
        let critical = Kind::ALL.into_iter().filter(|kind| State::of(*kind) == State::Critical);
        for kind in critical {
            let again =
                |one: &Incident| site.incidents.iter().any(|open| (open.kind, &open.source) == (kind, &one.source));
            let past: Vec<_> =
                review.incidents.iter().filter(|one| one.kind == kind && !one.retired && !again(one)).collect();
            let mut spells: Vec<_> =
                past.iter().filter_map(|one| Some((one.since.max(start), one.resolved?))).collect();
            spells.sort();
            // Sources that were down together count once.
            let (mut times, mut total, mut covered) = (0, Span::ZERO, None);
            for (from, to) in spells {
                times += usize::from(Some(from) > covered);
                let from = from.max(covered.unwrap_or(from));
                total = total + (to.max(from) - from);
                covered = Some(to.max(from));
            }
            if times > 0 {
                let mut names: Vec<_> =
                    past.iter().map(|one| one.source.as_ref().map_or(&*site.name, |s| &s.name)).collect();
                names.sort_unstable();
                names.dedup();
                let what = format!("{}: {}", kind_name(language, kind), some_names(language, names.into_iter(), 3));
                let title = t!(language, "report-fix-past", what = what, count = times, length = span(language, total));
                let rank = if total >= Span::hours(6) { Rank::Loss } else { Rank::Risk };
                self.add(
                    rank,
                    total.ratio(self.report.length),
                    title,
                    t!(language, "report-fix-past-how", kind = kind.name()),
                );
            }
        }
        let rate = site.figures.polls().error_rate().unwrap_or(0.0);
        if rate >= 0.01 && !review.incidents.iter().any(|incident| incident.kind.is_failure()) {
            let title = t!(language, "report-fix-errors", share = percent(Some(rate)));
            self.add(Rank::Risk, rate, title, t!(language, "report-fix-errors-how"));
        }
    }

    fn crawlers(&mut self, review: &Review) {
        let language = self.report.language;
        let told = review.incidents.iter().any(|incident| incident.kind == Kind::CrawlerErrors);
        for crawler in &review.crawlers {
            let errors = share(crawler.counts.errors().unsigned_abs(), crawler.counts.visits.unsigned_abs());
            match errors {
                Some(rate) if rate >= 0.02 && crawler.counts.errors() >= 5 && !told => {
                    let title =
                        t!(language, "report-fix-crawler-errors", crawler = crawler.name, share = percent(errors));
                    self.add(Rank::Risk, rate, title, t!(language, "report-fix-crawler-errors-how"));
                }
                None if crawler.articles >= 10 * ENOUGH => {
                    let title = t!(language, "report-fix-no-visits", crawler = crawler.name);
                    self.add(Rank::Advice, 0.5, title, t!(language, "report-fix-no-visits-how"));
                }
                _ => {}
            }
        }
    }

    fn setup(&mut self) {
        let (site, language) = (self.site, self.report.language);
        let watched = Trend::of(self.report, [site]).now.watched;
        if watched < 0.9 && site.first_poll().is_some_and(|at| at < self.report.period().start) {
            let title = t!(language, "report-fix-gaps", share = percent(Some(watched)));
            self.add(Rank::Risk, 1.0 - watched, title, t!(language, "report-fix-gaps-how"));
        }
        if let Some(trouble) = site.log_troubles.first() {
            self.add(
                Rank::Advice,
                0.6,
                t!(language, "report-fix-logs"),
                describe_trouble(trouble, language, site.zone),
            );
        }
        if !site.figures.channels.contains_key(&Channel::Sitemap) {
            self.add(Rank::Advice, 0.1, t!(language, "report-fix-sitemap"), t!(language, "report-fix-sitemap-how"));
        }
    }
}
