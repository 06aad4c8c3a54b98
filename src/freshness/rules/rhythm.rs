//! Rhythm: how surprising a source's silence is, given what the rest of the site has published.
//!
//! Two signs add up. One is the links that should have come, by the source's usual share at that
//! hour. The other is that a frozen section's stories still reach the feed and the sitemap, so the
//! stories that no section lists ("unclaimed") become commoner. The constants were set by simulation.

use super::peers::Peers;
use super::shares::{BROAD, Shares};
use super::view::View;
use crate::core::{Span, StoryId, Time};
use crate::freshness::state::{LastCount, Pace, Paces, Peaks, Rhythm, StoryCounts};
use crate::stories::state::Recent;

/// The surprise at which a source with even habits is stale, and the weights of its two signs.
const THRESHOLD: f32 = 8.8;
const SILENCE: f32 = 0.7;
const UNCLAIMED: f32 = 0.35;
/// A desk's whole hour can be slow, so at this many links missed within an hour, more count half.
const SLOW_HOUR: f32 = 6.0;
/// A desk's whole day can be slow too. Its pace is drawn toward the usual by this many links.
const PACE_PRIOR: f32 = 12.0;
const PACE_SPAN: Span = Span::hours(8);
/// One odd story in an hour that has had none must not weigh like a proof.
const LEAST_UNCLAIMED: f32 = 0.04;
/// Unclaimed stories say something of a section only if this share of its own reach no other.
const EXPOSED: f32 = 0.8;
/// A frozen desk's stories show as unclaimed even on a day with this part of its usual output.
const LEAST_HIDDEN: f32 = 0.25;
/// Below these, shares by the hour are mostly chance, and one odd day is all that was seen.
const LINKS_TO_LEARN: f32 = 30.0;
const TIME_TO_LEARN: Span = Span::days(2);
/// The site's pace lags behind a day that turns slow, so the clock may run this far ahead of its output.
const CLOCK_LEAD: f32 = 1.3;
/// The threshold starts six times as high, and halves its excess after this many harmless silences.
const FEW_SILENCES: f32 = 10.0;
const FIRST_EXCESS: f32 = 5.0;
/// At this part of the threshold, a source is taken to be as likely frozen as not.
const SUSPECT_AT: f32 = 0.7;
/// What was learned keeps this much of its weight each week, so habits of a month ago count half.
const WEEKLY_FADE: f32 = 0.85;

impl Rhythm {
    /// Counts the time since the last count, and the site's stories that the source has had time to
    /// list. `silent` says that it was watched meanwhile, and showed nothing.
    pub fn count(&mut self, view: &View, peers: &Peers, silent: bool) {
        self.age(view.at);
        let last = std::mem::replace(&mut self.counted, LastCount { at: view.at, due: peers.due });
        let fade = |span: Span| (-(view.at - last.at).max(Span::ZERO).ratio(span) as f32).exp();
        self.pace.own.scale(fade(PACE_SPAN));
        self.pace.unclaimed.scale(fade(PACE_SPAN));
        let pace = self.pace;

        let share = self.learned.shares(view.inputs.hour(view.at), peers.holiday).own * pace.own.ratio();
        let due = if silent { share * (peers.due - last.due).max(0.0) as f32 } else { 0.0 };
        self.signs.expected_lately = self.signs.expected_lately * fade(Span::hours(1)) + due;
        self.signs.by_clock += self.weight() * due;

        let counted = |id: &&StoryId| view.newest.id < **id && **id <= self.counted_up_to;
        self.signs.claimed_late += peers.claimed_now.iter().filter(counted).count() as f32;
        let wait = (view.allowance - view.inputs.alerts().missing_after).max(peers.lag);
        for story in view.after(self.counted_up_to).iter().take_while(|story| story.first_seen + wait <= view.at) {
            self.counted_up_to = story.id;
            if !story.listed.is_empty() && view.is_live(story) {
                self.count_story(story, view, peers, pace);
            }
        }
    }

    fn count_story(&mut self, story: &Recent, view: &View, peers: &Peers, pace: Paces) {
        let hour = view.inputs.hour(story.first_seen);
        let own = story.listed.contains(&view.source.id);
        let others = || story.listed.iter().filter(|other| **other != view.source.id);
        let unclaimed = others().next().is_some() && !others().any(|other| peers.is_section(*other));
        let counts = StoryCounts { site: 1.0, own: f32::from(own), unclaimed: f32::from(unclaimed && !own) };
        let usual = self.learned.shares(hour, peers.holiday);
        if own || story.id <= view.newest.id {
            self.exposed += f32::from(own && unclaimed);
            self.learned.add(hour, counts);
            self.add_pace(counts, usual);
            return;
        }
        self.pending.add(hour, counts);
        self.signs.expected += usual.own;
        self.signs.expected_unclaimed += usual.unclaimed;
        let share = (usual.own * pace.own.ratio()).min(BROAD);
        self.signs.by_output -= self.weight() * (1.0 - share).ln();
        if unclaimed && self.is_exposed(peers) {
            let anyway = (usual.unclaimed * pace.unclaimed.ratio()).max(LEAST_UNCLAIMED)
                + peers.frozen_share_besides(view.source.id);
            self.signs.unclaimed += self.weight() * (share / anyway).ln_1p();
        }
    }

    /// If it froze, its stories would show as unclaimed.
    fn is_exposed(&self, peers: &Peers) -> bool {
        peers.exposing && self.exposed >= self.learned.total().own * EXPOSED
    }

    /// The links that did not come have not turned up unclaimed either, so the desk is only resting,
    /// or has closed.
    pub fn hides_nothing(&self, peers: &Peers) -> bool {
        let excess = self.pending.total().unclaimed - self.signs.claimed_late - self.signs.expected_unclaimed;
        // In hours of which nothing is known yet, every story is expected to be unclaimed.
        let can_tell = self.signs.expected_unclaimed < self.pending.total().site / 2.0;
        can_tell
            && self.learned.total().own > 0.0
            && self.is_exposed(peers)
            && excess < self.signs.expected * LEAST_HIDDEN
    }

    fn weight(&self) -> f32 {
        1.0 / (1.0 + self.signs.expected_lately / SLOW_HOUR)
    }

    fn add_pace(&mut self, came: StoryCounts, expected: Shares) {
        self.pace.own.add(came.own, expected.own);
        self.pace.unclaimed.add(came.unclaimed, expected.unclaimed);
    }

    /// A freeze must not teach that silence is normal, so only a harmless one is learned from.
    pub fn end_silence(&mut self, harmless: bool) {
        let peak = self.surprise();
        let (pending, signs) = (std::mem::take(&mut self.pending), std::mem::take(&mut self.signs));
        if harmless {
            self.learned.merge(&pending);
            self.add_pace(pending.total(), Shares { own: signs.expected, unclaimed: signs.expected_unclaimed });
            if self.learned.total().own >= LINKS_TO_LEARN / 2.0 {
                self.add_peak(peak);
            }
        }
    }

    /// The desk had only been silent, so the next alarm needs more. One such silence counts for no
    /// more than it took to raise the alarm.
    pub fn admit_false_alarm(&mut self) {
        self.add_peak(self.surprise().min(self.threshold()));
    }

    fn add_peak(&mut self, peak: f32) {
        self.peaks.count += 1.0;
        self.peaks.sum += peak;
        self.peaks.squares += peak * peak;
    }

    /// The clock is the steadier measure, but it is believed only as far as the site has published.
    fn surprise(&self) -> f32 {
        SILENCE * self.signs.by_clock.min(self.signs.by_output * CLOCK_LEAD) + UNCLAIMED * self.signs.unclaimed
    }

    /// Raised for a source that publishes in bursts, whose harmless silences run long, and for one
    /// that has shown few silences yet. For independent arrivals the scale is 1.
    fn threshold(&self) -> f32 {
        let Peaks { count, sum, squares } = self.peaks;
        let scale = (squares / (2.0 * sum).max(1.0)).max(1.0);
        THRESHOLD * scale * (1.0 + FIRST_EXCESS * FEW_SILENCES / (count + FEW_SILENCES))
    }

    pub fn is_learned(&self, now: Time) -> bool {
        self.started.is_some_and(|started| now - started >= TIME_TO_LEARN) && self.learned.total().own >= LINKS_TO_LEARN
    }

    pub fn is_improbable(&self) -> bool {
        self.surprise() > self.threshold()
    }

    /// Generous, since it serves to clear the other sources of this one's unclaimed stories.
    pub fn chance_frozen(&self) -> f32 {
        1.0 / (1.0 + (self.threshold() * SUSPECT_AT - self.surprise()).exp())
    }

    fn age(&mut self, now: Time) {
        self.started = Some(self.started.map_or(now, |started| started.min(now)));
        self.aged = self.aged.min(now);
        if now - self.aged >= Span::days(7) {
            self.aged = now;
            // A small desk needs all that it has shown.
            if self.learned.total().own > LINKS_TO_LEARN * 4.0 {
                self.learned.scale(WEEKLY_FADE);
                self.exposed *= WEEKLY_FADE;
                self.peaks.count *= WEEKLY_FADE;
                self.peaks.sum *= WEEKLY_FADE;
                self.peaks.squares *= WEEKLY_FADE;
            }
        }
    }
}

impl Pace {
    fn ratio(self) -> f32 {
        (self.came + PACE_PRIOR) / (self.expected + PACE_PRIOR)
    }

    fn add(&mut self, came: f32, expected: f32) {
        self.came += came;
        self.expected += expected;
    }

    fn scale(&mut self, by: f32) {
        self.came *= by;
        self.expected *= by;
    }
}
