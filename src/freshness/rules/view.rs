//! The site's new stories as one source stands to them.

use super::inputs::Inputs;
use crate::core::stats::percentile;
use crate::core::{Span, StoryId, Time};
use crate::freshness::state::{Awaited, Freshness, Newest};
use crate::sources::round::RoundSource;
use crate::stories::marks::Mark;
use crate::stories::state::Recent;

/// The longest delay that counts as usual: stories leave the recent ones not long after.
pub const LONGEST_USUAL: Span = Span::hours(4);
/// With fewer samples of a delay, a long cache time may just not have shown yet.
pub const SAMPLES_TO_KNOW: usize = 5;

/// One source as of its present poll.
pub struct View<'a> {
    pub source: &'a RoundSource<'a>,
    pub at: Time,
    pub newest: Newest,
    /// A story is overdue this long after it could first have been listed.
    pub allowance: Span,
    pub recent: &'a [Recent],
    pub inputs: &'a Inputs<'a>,
}

impl View<'_> {
    pub fn after(&self, id: StoryId) -> &[Recent] {
        &self.recent[self.recent.partition_point(|story| story.id <= id)..]
    }

    /// Whether a healthy source could be expected to have it.
    pub fn is_live(&self, story: &Recent) -> bool {
        story.is_live(self.at)
    }

    /// The live stories that are newer than all that the source lists.
    pub fn ahead(&self) -> impl Iterator<Item = &Recent> {
        self.after(self.newest.id).iter().filter(|story| story.time() > self.newest.time && self.is_live(story))
    }

    pub fn start(&self, story: &Recent) -> Time {
        story.scheduled.unwrap_or_else(|| self.inputs.start(story.published, story.first_seen))
    }
}

impl Freshness {
    pub fn usual_delay(&self) -> Span {
        let mut lags: Vec<_> = self.lags.iter().copied().collect();
        lags.sort_unstable();
        percentile(&lags, 90).unwrap_or_default().min(LONGEST_USUAL)
    }

    /// From publication, up to the poll that shows it. A list that is renewed at fixed times holds back its oldest
    /// story for twice as long as its median one.
    pub(super) fn longest_delay(&self) -> Span {
        let mut delays: Vec<_> = self.delays.iter().map(|delay| delay.length).collect();
        delays.sort_unstable();
        (percentile(&delays, 90).unwrap_or_default() * 2).min(LONGEST_USUAL)
    }

    pub(super) fn view<'a>(
        &self,
        source: &'a RoundSource,
        at: Time,
        recent: &'a [Recent],
        inputs: &'a Inputs,
    ) -> View<'a> {
        let allowance = self.usual_delay() + inputs.alerts().missing_after;
        View { source, at, newest: self.newest, allowance, recent, inputs }
    }

    /// The clock starts again after a gap, since caches take a while to fill after an outage.
    pub(super) fn is_past_due(&self, story: &Awaited, view: &View) -> bool {
        story.start.max(self.resumed) + view.allowance <= view.at
    }

    /// A story is overdue only at a later poll than the one that noticed it, since a round's polls are not at once.
    pub(super) fn is_overdue(&self, story: &Awaited, view: &View) -> bool {
        story.noticed < view.at && self.is_past_due(story, view)
    }

    /// None is overdue while the source may just be one that is rebuilt hourly.
    pub(super) fn overdue(&self, view: &View) -> Vec<Awaited> {
        let overdue: Vec<_> =
            self.witnesses.awaited.iter().filter(|story| self.is_overdue(story, view)).cloned().collect();
        // What the origin lists has had that time added to its start.
        let has_waited = |story: &Awaited| {
            story.mark == Mark::Origin || story.start.max(self.resumed) + view.inputs.first_patience() <= view.at
        };
        if self.lags.len() >= SAMPLES_TO_KNOW || overdue.iter().any(has_waited) { overdue } else { Vec::new() }
    }
}
