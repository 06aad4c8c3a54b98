//! When a source is asked past the cache, and what such a request shows.

use super::inputs::Inputs;
use super::judgement::Judgement;
use super::origin;
use super::view::View;
use crate::core::{SourceId, Span, StoryId, Time};
use crate::freshness::evidence::Bypass;
use crate::freshness::state::{Freshness, Output};
use crate::urls::Key;

/// A request past the cache costs the site a whole page build.
const ASK_EVERY: Span = Span::hours(1);
/// A shorter silence could not yet have hidden a story for long enough to matter.
pub const FIRST_PROBE: Span = Span::minutes(20);
/// With a second probe to confirm it, and polls to wait for, a freeze is still told within the hour.
const GAP_AT_WORK: Span = Span::minutes(35);
const GAP_AT_REST: Span = Span::hours(2);
/// An hour of the day that brings fewer stories than this is one of rest.
const RESTING_RATE: f32 = 0.1;

#[derive(Debug)]
pub struct BypassRequest {
    pub source: SourceId,
    /// The overdue stories, which may have been taken down meanwhile.
    pub overdue: Vec<StoryId>,
}

pub struct Bypassed {
    pub result: Bypass,
    /// Absent unless the same page could be read past the cache.
    pub hidden: Option<HiddenLinks>,
}

/// What stands in a source's main list only past the cache.
#[derive(Default)]
pub struct HiddenLinks {
    pub known: Vec<StoryId>,
    pub unmet: Vec<Unmet>,
}

/// A link that no source has ever shown.
#[derive(Clone, Debug)]
pub struct Unmet {
    pub key: Key,
    pub url: String,
    pub title: Option<String>,
    pub published: Option<Time>,
    /// Enough to tell that it is old.
    pub dated: Option<Time>,
}

impl Judgement {
    /// However many rules want it, a source is asked once.
    pub(super) fn ask_past_cache(&mut self, source: SourceId, overdue: Vec<StoryId>) {
        match self.requests.iter_mut().find(|request| request.source == source) {
            Some(request) if request.overdue.is_empty() => request.overdue = overdue,
            Some(_) => {}
            None => self.requests.push(BypassRequest { source, overdue }),
        }
    }
}

/// Whether a silent source without witnesses should be asked past the cache now.
pub fn is_source_due(state: &Freshness, view: &View) -> bool {
    let asked = state.witnesses.asked;
    origin::lacks_witnesses(state)
        && state.silence.watched >= view.inputs.alerts().late_after
        && !(asked..asked + ASK_EVERY).contains(&view.at)
        && view.ahead().any(|story| story.first_seen > asked.min(view.at - ASK_EVERY))
}

/// Whether a silent site should be asked past the cache now. A cache may hide a story for `patience`.
pub fn is_site_due(output: &Output, patience: Span, open: bool, inputs: &Inputs) -> bool {
    let Some(asked) = output.probe.asked else { return true };
    let waited = inputs.now() - asked;
    if let Some(suspicion) = output.probe.suspicion.as_ref()
        && !open
    {
        let decisive = suspicion.since + patience;
        if asked < decisive || suspicion.probes == 1 {
            return inputs.now() >= decisive && waited >= inputs.alerts().missing_after;
        }
    }
    let silence = output.silence.watched - waited;
    let longest = match output.usual_rate(inputs.hour(inputs.now())) {
        _ if open => GAP_AT_WORK,
        Some(rate) if rate >= RESTING_RATE => GAP_AT_WORK,
        Some(_) => GAP_AT_REST,
        // In the first days, a long silence is the only sign of a night.
        None => Span::millis(silence.as_millis() / 3).clamp(GAP_AT_WORK, GAP_AT_REST),
    };
    waited >= silence.clamp(FIRST_PROBE, longest)
}

/// Whether a section that is suspected of freezing should be asked past the cache before it is named.
pub fn is_suspect_due(state: &Freshness, inputs: &Inputs) -> bool {
    state.witnesses.asked < inputs.now() - inputs.alerts().missing_after.max(inputs.interval() * 2)
}
