//! This week against last week.

use std::collections::BTreeSet;

use super::figures::{ChannelFigures, Figures};
use super::model::{ENOUGH_TO_COMPARE, Report, SiteReport};
use super::recorded::Polls;
use crate::core::stats::share;
use crate::core::{Channel, Language, Span};
use crate::document::change::{change, compared};
use crate::document::phrases::number;
use crate::document::words::t;
use crate::document::{Block, Comparison, Tile, WeeklyChange};
use crate::engines::figures::{GoogleReport, IndexFigures};

/// A week of which less was watched has gaps worth a word. Restarts and upgrades take far less.
pub const WELL_WATCHED: f64 = 0.9;

/// Several sites' figures for one week, added up.
pub struct Totals {
    pub stories: u64,
    pub channel: ChannelFigures,
    pub polls: Polls,
    /// The share of the week in which the sites were being polled, on average.
    pub watched: f64,
    pub incidents: usize,
}

/// One site's part of the [`Totals`].
struct SiteWeek<'a> {
    figures: &'a Figures,
    incidents: usize,
}

/// Some sites' week, and the one before.
pub struct Trend {
    /// The channel that stands for the sites: category pages, if any are watched.
    pub channel: Channel,
    pub now: Totals,
    pub before: Totals,
    /// The share of the stories that Google was asked about.
    pub indexed: Comparison<f64>,
}

impl Totals {
    fn of(weeks: &[SiteWeek], channel: Channel, week: Span) -> Self {
        let channels = || weeks.iter().filter_map(|site| site.figures.channels.get(&channel));
        let mut polls = Polls::default();
        for site in weeks {
            polls += site.figures.polls();
        }
        Self {
            stories: weeks.iter().map(|site| site.figures.stories).sum(),
            channel: ChannelFigures {
                listed: channels().map(|figures| figures.listed).sum(),
                side_box_only: channels().map(|figures| figures.side_box_only).sum(),
                never_listed: channels().map(|figures| figures.never_listed).sum(),
                delays: channels().flat_map(|figures| figures.delays.iter()).collect(),
            },
            polls,
            watched: watched_share(polls.watched, week * weeks.len().max(1) as i64),
            incidents: weeks.iter().map(|site| site.incidents).sum(),
        }
    }
}

/// Polls are kept by the hour, so the period's first hour may be missing without any gap.
pub fn watched_share(watched: Span, whole: Span) -> f64 {
    let share = watched.ratio(whole);
    if share > 0.993 { 1.0 } else { share }
}

impl Trend {
    pub fn of<'a>(report: &Report, sites: impl IntoIterator<Item = &'a SiteReport>) -> Self {
        let (mut now, mut before, mut channels) = (Vec::new(), Vec::new(), BTreeSet::new());
        let mut google = Vec::new();
        for site in sites {
            google.extend(&site.engines.google);
            channels.extend(site.figures.channels.keys().copied());
            now.push(SiteWeek { figures: &site.figures, incidents: site.week_episodes().len() });
            before.extend(
                site.review
                    .as_ref()
                    .map(|review| SiteWeek { figures: &review.before, incidents: review.episodes_before }),
            );
        }
        let channel = channels.first().copied().unwrap_or(Channel::Category);
        let totals = |weeks: &[SiteWeek]| Totals::of(weeks, channel, report.length());
        let (now, last_week) = (totals(&now), totals(&before));
        // Each site's own weeks were weighed already, but a few sites must not stand for all.
        let before = if last_week.watched >= ENOUGH_TO_COMPARE { last_week } else { totals(&[]) };
        let indexed = |of: fn(&GoogleReport) -> &IndexFigures| {
            share(google.iter().map(|it| of(it).indexed).sum(), google.iter().map(|it| of(it).asked).sum())
        };
        Self { channel, now, before, indexed: Comparison::new(indexed(|it| &it.figures), indexed(|it| &it.before)) }
    }

    pub fn delay(&self) -> Comparison<Span> {
        Comparison::new(self.now.channel.delays.median(), self.before.channel.delays.median())
    }

    pub fn coverage(&self) -> Comparison<f64> {
        Comparison::new(self.now.channel.coverage(), self.before.channel.coverage())
    }

    /// Counts can be compared only between weeks that were watched alike.
    fn counts_compare(&self) -> bool {
        self.before.watched > 0.0 && (self.now.watched - self.before.watched).abs() < 0.15
    }

    fn incidents_change(&self) -> Option<WeeklyChange> {
        let (now, before) = (self.now.incidents, self.before.incidents);
        self.counts_compare().then(|| change(now.abs_diff(before) * 4 > now.max(before), now > before))
    }

    pub fn tiles(&self, report: &Report) -> Block {
        let (language, days) = (report.language, report.length().ratio(Span::days(1)).round().max(1.0));
        let count = |now: u64, before: u64, change| {
            compared(language, number(now), self.counts_compare().then(|| number(before)), change, WeeklyChange::Down)
        };
        let channel = self.channel.name();
        let incidents = count(self.now.incidents as u64, self.before.incidents as u64, self.incidents_change());
        let tiles = [
            Some((
                t!(language, "report-tile-articles", days = days),
                count(self.now.stories, self.before.stories, None),
            )),
            Some((t!(language, "report-tile-delay", channel = channel), self.delay().delay(language))),
            Some((t!(language, "report-tile-coverage", channel = channel), self.coverage().coverage(language))),
            self.indexed.now.map(|_| (t!(language, "report-tile-indexed"), self.indexed.coverage(language))),
            Some((t!(language, "report-tile-incidents", days = days), incidents)),
        ];
        Block::Tiles { tiles: tiles.into_iter().flatten().map(|(label, figure)| Tile { label, figure }).collect() }
    }

    /// Better or worse than last week, and in what.
    pub fn sentence(&self, language: Language) -> String {
        // Each measure's change, which way is good, and the words for better and for worse.
        let measures = [
            (self.delay().change(Span::minutes(1)), WeeklyChange::Down, "report-trend-sooner", "report-trend-later"),
            (self.coverage().change(), WeeklyChange::Up, "report-trend-fuller", "report-trend-thinner"),
            (self.incidents_change(), WeeklyChange::Down, "report-trend-calmer", "report-trend-rougher"),
        ];
        if measures.iter().all(|(change, ..)| change.is_none()) {
            return t!(language, "report-trend-none");
        }
        let (mut better, mut worse) = (Vec::new(), Vec::new());
        for (change, good, better_key, worse_key) in measures {
            match change {
                None | Some(WeeklyChange::Same) => {}
                Some(way) if way == good => better.push(t!(language, better_key)),
                Some(_) => worse.push(t!(language, worse_key)),
            }
        }
        match (&*better.join(", "), &*worse.join(", ")) {
            ("", "") => t!(language, "report-trend-same"),
            (better, "") => t!(language, "report-trend-better", better = better),
            ("", worse) => t!(language, "report-trend-worse", worse = worse),
            (better, worse) => t!(language, "report-trend-mixed", better = better, worse = worse),
        }
    }
}
