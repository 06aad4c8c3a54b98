//! Rhythm: how surprising a source's silence is, given what the rest of the site has published.
//!
//! Two signs add up. Every article of the site that is not this source's is a little surprising,
//! by the source's usual share at that hour. And when a section freezes, its articles still reach
//! the feed and the sitemap, so the articles that no section lists ("unclaimed") become commoner.

use std::collections::BTreeMap;

use super::calendar::Hour;
use super::witnesses::View;
use super::{Round, Watched, quiet};
use crate::model::incident::Kind;
use crate::model::summary::{Rhythm, SiteSummary, Slot, Tallies, Tally};
use crate::model::{SourceId, Span, Time};

/// The surprise at which a source with even habits is stale. Found by simulation.
const THRESHOLD: f32 = 9.0;
/// The weights of the two signs, and of the first when it stands alone.
const SILENCE: f32 = 0.45;
const UNCLAIMED: f32 = 0.55;
const SILENCE_ALONE: f32 = 0.7;
/// Above this share of the site's output, a source lists everything rather than a section.
const BROAD: f32 = 0.7;
const LINKS_TO_LEARN: f32 = 30.0;
const TIME_TO_LEARN: Span = Span::days(2);
/// What was learned loses this much of its weight each week.
const WEEKLY_FADE: f32 = 0.85;

/// What each source needs to know of the others, as they stood when the round began.
pub struct Peers {
    sources: BTreeMap<SourceId, Peer>,
    /// The share of the site's output that is unclaimed only because sections may be frozen.
    astray: f32,
    /// How long the sections usually take to list an article.
    lag: Span,
    holiday: bool,
    /// A source that lists everything is there to show unclaimed articles.
    exposing: bool,
    pub pages_answer: bool,
}

struct Peer {
    sound: bool,
    is_section: bool,
    astray: f32,
}

impl Peers {
    pub fn of(site: &SiteSummary, sources: &[Watched], round: &Round) -> Self {
        let hour = Hour::of(round.now, round.zone);
        let holiday = quiet::is_holiday(&site.output);
        let mut lag = Span::ZERO;
        let mut peer = |source: &Watched| {
            let rhythm = &source.summary.freshness.rhythm;
            let sound = source.summary.is_answering() && round.incident(Some(source.id), Kind::Stale).is_none();
            let total = rhythm.learned.total();
            let is_section = total.own <= total.site * BROAD;
            let frozen = if sound { 1.0 / (1.0 + (rhythm.threshold() * 0.7 - rhythm.surprise).exp()) } else { 1.0 };
            if is_section {
                lag = lag.max(source.summary.freshness.usual_delay().min(Span::minutes(20)));
            }
            let astray = if is_section { frozen * rhythm.shares(hour, holiday).0 } else { 0.0 };
            (source.id, Peer { sound, is_section, astray })
        };
        let sources: BTreeMap<_, _> = sources.iter().map(&mut peer).collect();
        Self {
            astray: sources.values().map(|peer| peer.astray).sum(),
            exposing: sources.values().any(|peer| peer.sound && !peer.is_section),
            sources,
            lag,
            holiday,
            pages_answer: site.pages_answer > 0,
        }
    }

    /// It answers and is not stale.
    pub fn is_sound(&self, source: SourceId) -> bool {
        self.sources.get(&source).is_some_and(|peer| peer.sound)
    }

    pub fn count(&self) -> usize {
        self.sources.len()
    }
}

impl Rhythm {
    /// Counts the site's articles that the source has had time to list.
    pub fn count(&mut self, view: &View, usual_delay: Span, peers: &Peers) {
        self.fade(view.at);
        let wait = usual_delay.max(peers.lag);
        let astray = peers.astray - peers.sources.get(&view.source).map_or(0.0, |peer| peer.astray);
        for article in view.after(self.counted_up_to).iter().take_while(|article| article.first_seen + wait <= view.at)
        {
            self.counted_up_to = article.id;
            if article.listed.is_empty() || !view.is_live(article) {
                continue;
            }
            let hour = Hour::of(article.first_seen, view.round.zone);
            let own = article.listed.contains(&view.source);
            let others = || article.listed.iter().filter(|other| **other != view.source);
            let claimed = others().any(|other| peers.sources.get(other).is_some_and(|peer| peer.is_section));
            let unclaimed = !claimed && others().next().is_some();
            let tally = Tally { site: 1.0, own: f32::from(own), unclaimed: f32::from(unclaimed && !own) };
            if own || article.id <= view.newest.id {
                self.exposed += f32::from(own && unclaimed);
                self.learned.add(hour, tally);
                continue;
            }
            self.pending.add(hour, tally);
            let (share, unclaimed_share) = self.shares(hour, peers.holiday);
            let silence = -(1.0 - share).ln();
            self.expected += share;
            self.surprise += if peers.exposing && self.exposed >= self.learned.total().own * 0.8 {
                let excess = (share / (unclaimed_share.max(0.04) + astray)).ln_1p();
                SILENCE * silence + if unclaimed { UNCLAIMED * excess } else { 0.0 }
            } else {
                SILENCE_ALONE * silence
            };
        }
    }

    /// A freeze must not teach that silence is normal, so only a harmless one is learned from.
    pub fn end_silence(&mut self, harmless: bool) {
        let pending = std::mem::take(&mut self.pending);
        let peak = std::mem::take(&mut self.surprise);
        self.expected = 0.0;
        if harmless {
            self.learned.merge(&pending);
            if self.learned.total().own >= LINKS_TO_LEARN / 2.0 {
                self.peaks = [self.peaks[0] + 1.0, self.peaks[1] + peak, self.peaks[2] + peak * peak];
            }
        }
    }

    pub fn is_learned(&self, now: Time) -> bool {
        self.started.is_some_and(|started| now - started >= TIME_TO_LEARN) && self.learned.total().own >= LINKS_TO_LEARN
    }

    pub fn is_improbable(&self) -> bool {
        self.surprise > self.threshold()
    }

    /// Raised for a source that publishes in bursts, whose harmless silences run long, and for one
    /// that has shown few silences yet. For independent arrivals the scale is 1.
    fn threshold(&self) -> f32 {
        let [count, sum, squares] = self.peaks;
        let scale = (squares / (2.0 * sum).max(1.0)).max(1.0);
        THRESHOLD * scale * (1.0 + 10.0 / (count + 10.0))
    }

    /// The source's share of the site's output at this hour, and the share that is unclaimed.
    fn shares(&self, hour: Hour, holiday: bool) -> (f32, f32) {
        let total = self.learned.total();
        let Some((mut share, mut unclaimed)) = self.learned.around(hour.slot, total) else { return (0.0, 1.0) };
        // A desk that rests on this day of the week, or on days like a weekend.
        let like_days = Tally::sum(&self.learned.by_day[if hour.is_workday() { 0..5 } else { 5..7 }]);
        let today = self.learned.by_day[hour.day];
        let usual = today.site * like_days.own / like_days.site.max(1.0);
        share *= ((today.own + 2.0) / (usual + 2.0) * 1.3).min(1.0);
        if holiday {
            let weekend = self.learned.around(hour.slot.at_weekend(), total).unwrap_or((0.0, 1.0));
            (share, unclaimed) = (share.min(weekend.0), unclaimed.max(weekend.1));
        }
        (share.min(BROAD), unclaimed)
    }

    fn fade(&mut self, now: Time) {
        self.started = Some(self.started.map_or(now, |started| started.min(now)));
        self.aged = self.aged.min(now);
        if now - self.aged >= Span::days(7) {
            self.aged = now;
            // A small desk needs all that it has shown.
            if self.learned.total().own > LINKS_TO_LEARN * 4.0 {
                let tallies = self.learned.by_slot.values_mut().chain(&mut self.learned.by_day);
                tallies.for_each(|tally| *tally = Tally::default().plus(*tally, WEEKLY_FADE));
                self.exposed *= WEEKLY_FADE;
                self.peaks = self.peaks.map(|sum| sum * WEEKLY_FADE);
            }
        }
    }
}

impl Tallies {
    fn add(&mut self, hour: Hour, tally: Tally) {
        for sum in [self.by_slot.entry(hour.slot).or_default(), &mut self.by_day[hour.day]] {
            *sum = sum.plus(tally, 1.0);
        }
    }

    fn merge(&mut self, other: &Self) {
        for (slot, tally) in &other.by_slot {
            let sum = self.by_slot.entry(*slot).or_default();
            *sum = sum.plus(*tally, 1.0);
        }
        self.by_day = std::array::from_fn(|day| self.by_day[day].plus(other.by_day[day], 1.0));
    }

    pub fn total(&self) -> Tally {
        Tally::sum(&self.by_day)
    }

    /// Own and unclaimed shares around an hour, drawn toward the overall ones where examples are
    /// few. Absent for hours of which nothing is known.
    fn around(&self, slot: Slot, total: Tally) -> Option<(f32, f32)> {
        let near = [(-2, 0.25), (-1, 0.6), (0, 1.0), (1, 0.6), (2, 0.25)];
        let at = |hours: i8| self.by_slot.get(&slot.shifted(hours)).copied().unwrap_or_default();
        let sum = near.iter().fold(Tally::default(), |sum, &(hours, weight)| sum.plus(at(hours), weight));
        let smooth = sum.plus(total, 3.0 / total.site.max(1.0));
        // A batch desk's share must not spill into the hours beside its batch.
        let at_most = (at(0).own + 2.0) / (at(0).site + 2.0) * 1.5;
        (sum.site >= 8.0).then(|| ((smooth.own / smooth.site).min(at_most), smooth.unclaimed / smooth.site))
    }
}

impl Tally {
    fn plus(self, other: Self, weight: f32) -> Self {
        Self {
            site: self.site + other.site * weight,
            own: self.own + other.own * weight,
            unclaimed: self.unclaimed + other.unclaimed * weight,
        }
    }

    fn sum(tallies: &[Self]) -> Self {
        tallies.iter().fold(Self::default(), |sum, tally| sum.plus(*tally, 1.0))
    }
}
