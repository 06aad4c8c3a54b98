//! This week against last week.

use std::collections::BTreeSet;

use super::document::{Block, Cell, Tile};
use super::figures::{ChannelFigures, Figures, Polls};
use super::model::{Report, SiteReport};
use super::phrases::{length, number, percent};
use super::terminal::Tone;
use super::words::t;
use crate::model::{Channel, Language, Span};

/// A figure, and what it was the week before.
#[derive(Clone, Copy)]
pub struct Pair<T>(pub Option<T>, pub Option<T>);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Change {
    Same,
    Up,
    Down,
}

impl Pair<Span> {
    /// Shorter is better. It must differ by a quarter, and by `least`, to count as a change.
    fn change(self, least: Span) -> Option<Change> {
        let (now, before) = (self.0?, self.1?);
        let (short, long) = (now.min(before), now.max(before));
        Some(change(long - short >= least && long * 4 >= short * 5, now > before))
    }

    pub fn cell(self, language: Language, least: Span) -> Cell {
        let before = self.1.map(|_| length(language, self.1));
        compared(language, length(language, self.0), before, self.change(least), Change::Down)
    }

    pub fn delay(self, language: Language) -> Cell {
        self.cell(language, Span::minutes(1))
    }
}

impl Pair<f64> {
    /// It must differ by a point to count as a change.
    fn change(self) -> Option<Change> {
        let (now, before) = (self.0?, self.1?);
        Some(change((now - before).abs() >= 0.01, now > before))
    }

    pub fn coverage(self, language: Language) -> Cell {
        compared(language, percent(self.0), self.1.map(|_| percent(self.1)), self.change(), Change::Up)
    }

    pub fn errors(self, language: Language) -> Cell {
        compared(language, percent(self.0), self.1.map(|_| percent(self.1)), self.change(), Change::Down)
    }
}

fn change(differs: bool, rose: bool) -> Change {
    match (differs, rose) {
        (false, _) => Change::Same,
        (true, true) => Change::Up,
        (true, false) => Change::Down,
    }
}

/// The arrow says which way it went, so that colour only adds whether that is good.
fn compared(language: Language, text: String, before: Option<String>, change: Option<Change>, good: Change) -> Cell {
    let (arrow, note_tone) = match change {
        None | Some(Change::Same) => ("", Tone::Dim),
        Some(way) => (if way == Change::Up { "▲ " } else { "▼ " }, if way == good { Tone::Good } else { Tone::Bad }),
    };
    let note = before.map(|before| format!("{arrow}{}", t!(language, "report-was", figure = before)));
    Cell { text, note, note_tone, ..Cell::default() }
}

/// Several sites' figures for one week, added up.
pub struct Totals {
    pub articles: u64,
    pub channel: ChannelFigures,
    pub polls: Polls,
    /// The share of the week in which the sites were being polled, on average.
    pub watched: f64,
    pub incidents: usize,
}

/// Some sites' week, and the one before.
pub struct Trend {
    /// The channel that stands for the sites: category pages, if any are watched.
    pub channel: Channel,
    pub now: Totals,
    pub before: Totals,
}

impl Totals {
    fn of(weeks: &[(&Figures, usize)], channel: Channel, week: Span) -> Self {
        let channels = || weeks.iter().filter_map(|(figures, _)| figures.channels.get(&channel));
        let mut polls = Polls::default();
        weeks.iter().for_each(|(figures, _)| polls += figures.polls());
        Self {
            articles: weeks.iter().map(|(figures, _)| figures.articles).sum(),
            channel: ChannelFigures {
                listed: channels().map(|figures| figures.listed).sum(),
                never_listed: channels().map(|figures| figures.never_listed).sum(),
                delays: channels().flat_map(|figures| figures.delays.iter()).collect(),
            },
            polls,
            watched: watched_share(polls.watched, week * weeks.len().max(1) as i64),
            incidents: weeks.iter().map(|(_, incidents)| incidents).sum(),
        }
    }
}

/// Polls are kept by the hour, so the period's first hour may be missing without any gap.
fn watched_share(watched: Span, whole: Span) -> f64 {
    let share = watched.ratio(whole);
    if share > 0.993 { 1.0 } else { share }
}

impl Trend {
    pub fn of<'a>(report: &Report, sites: impl IntoIterator<Item = &'a SiteReport>) -> Self {
        let (mut now, mut before, mut channels) = (Vec::new(), Vec::new(), BTreeSet::new());
        for site in sites {
            channels.extend(site.figures.channels.keys().copied());
            now.push((&site.figures, site.review.as_ref().map_or(0, |review| review.incidents.len())));
            before.extend(site.review.as_ref().map(|review| (&review.before, review.incidents_before)));
        }
        let channel = channels.first().copied().unwrap_or(Channel::Category);
        let totals = |weeks| Totals::of(weeks, channel, report.length);
        Self { channel, now: totals(&now), before: totals(&before) }
    }

    pub fn delay(&self) -> Pair<Span> {
        Pair(self.now.channel.delays.median(), self.before.channel.delays.median())
    }

    pub fn coverage(&self) -> Pair<f64> {
        Pair(self.now.channel.coverage(), self.before.channel.coverage())
    }

    /// Counts can be compared only between weeks that were watched alike.
    fn counts_compare(&self) -> bool {
        self.before.watched > 0.5 && (self.now.watched - self.before.watched).abs() < 0.15
    }

    fn incidents_change(&self) -> Option<Change> {
        let (now, before) = (self.now.incidents, self.before.incidents);
        self.counts_compare().then(|| change(now.abs_diff(before) * 4 > now.max(before), now > before))
    }

    pub fn tiles(&self, language: Language) -> Block {
        let count = |now: u64, before: u64, change| {
            compared(language, number(now), self.counts_compare().then(|| number(before)), change, Change::Down)
        };
        let channel = self.channel.name();
        let incidents = count(self.now.incidents as u64, self.before.incidents as u64, self.incidents_change());
        let tiles = [
            (t!(language, "report-tile-articles"), count(self.now.articles, self.before.articles, None)),
            (t!(language, "report-tile-delay", channel = channel), self.delay().delay(language)),
            (t!(language, "report-tile-coverage", channel = channel), self.coverage().coverage(language)),
            (t!(language, "report-tile-incidents"), incidents),
        ];
        Block::Tiles { tiles: tiles.into_iter().map(|(label, figure)| Tile { label, figure }).collect() }
    }

    /// Better or worse than last week, and in what.
    pub fn sentence(&self, language: Language) -> String {
        // Each measure's change, which way is good, and the words for better and for worse.
        let measures = [
            (self.delay().change(Span::minutes(1)), Change::Down, "report-trend-sooner", "report-trend-later"),
            (self.coverage().change(), Change::Up, "report-trend-fuller", "report-trend-thinner"),
            (self.incidents_change(), Change::Down, "report-trend-calmer", "report-trend-rougher"),
        ];
        if measures.iter().all(|(change, ..)| change.is_none()) {
            return t!(language, "report-trend-none");
        }
        let (mut better, mut worse) = (Vec::new(), Vec::new());
        for (change, good, better_key, worse_key) in measures {
            match change {
                None | Some(Change::Same) => {}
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_real_change_gets_an_arrow() {
        let note = |now, before| {
            let cell = Pair(Some(Span::seconds(now)), Some(Span::seconds(before))).delay(Language::En);
            (cell.note.unwrap(), cell.note_tone)
        };
        assert_eq!(note(100, 60), ("was 1 min".into(), Tone::Dim));
        assert_eq!(note(3300, 3000), ("was 50 min".into(), Tone::Dim));
        assert_eq!(note(600, 120), ("▲ was 2 min".into(), Tone::Bad));
        assert_eq!(Pair(Some(0.99), Some(0.9)).coverage(Language::En).note_tone, Tone::Good);
    }
}
