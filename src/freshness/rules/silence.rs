//! A source's silence: how long it has lasted, and what its end teaches.

use super::inputs::{GoodPoll, Inputs};
use super::view::View;
use crate::core::stats::{percentile, remember};
use crate::core::{Incident, Span, StoryId, Time};
use crate::freshness::evidence::FreshnessEvidence;
use crate::freshness::state::{Freshness, Newest};
use crate::sources::rules::warnings::{self, TimedSample};
use crate::stories::state::Recent;
use crate::stories::story::Story;

/// Enough for a 90th percentile that one or two slow polls do not move.
const LAG_SAMPLES: usize = 30;
/// This many copies of one sample set that percentile, and keep it set for a while.
const SAMPLES_TO_SET: usize = LAG_SAMPLES / 5;
/// A freeze this short that comes again so soon is a habit, such as an hourly rebuild.
const SHORT_FREEZE: Span = Span::hours(2);
const AGAIN_WITHIN: Span = Span::hours(4);

/// Adds the time since the previous good poll to the silence, and returns that poll's time.
pub fn keep_time(state: &mut Freshness, poll: &GoodPoll, recent: &[Recent], inputs: &Inputs) -> Option<Time> {
    // These two can only be ahead after the clock was set back.
    state.newest.time = state.newest.time.min(poll.at);
    state.resumed = state.resumed.min(poll.at);
    state.witnesses.awaited.retain(|awaited| awaited.noticed <= poll.at);
    let Some(previous) = poll.timing.after else {
        let id = recent.last().map_or(state.newest.id, |story| story.id);
        state.newest = Newest { id, time: poll.at };
        state.witnesses.learned_up_to = id;
        state.rhythm.counted_up_to = id;
        state.witnesses.awaited.clear();
        return None;
    };
    if poll.timing.resumes {
        state.resumed = poll.at;
    } else {
        state.silence.lengthen(poll.at - previous, inputs.hour(poll.at));
    }
    Some(previous)
}

/// Ends the silence, and learns from it unless it was a freeze. `before` is the source as of its
/// previous good poll. Returns the witnessed stories that it passed over.
pub fn move_on(
    state: &mut Freshness,
    before: &View,
    poll: &GoodPoll,
    fresh: &[&Story],
    open: Option<&Incident<FreshnessEvidence>>,
) -> Vec<StoryId> {
    let inputs = before.inputs;
    let was_overdue = state.overdue(before);
    let lags = fresh.iter().map(|story| (before.at - inputs.start(story.published, story.first_seen)).max(Span::ZERO));
    let lag = lags.max().unwrap_or_default();
    let backlog = lag > before.allowance || poll.overflowed;
    let harmless = open.is_none() && !backlog;
    for story in fresh {
        state.newest = Newest { id: state.newest.id.max(story.id), time: state.newest.time.max(story.came_out()) };
    }
    let view = state.view(before.source, poll.at, before.recent, inputs);
    let skipped = state.witnesses.end_silence(&view, poll, &was_overdue, harmless);
    let just_published = |story: &&Story| story.published.is_some_and(|time| time + before.allowance >= before.at);
    if open.is_some() && !backlog && fresh.iter().all(just_published) {
        state.rhythm.admit_false_alarm();
    }
    state.rhythm.end_silence(harmless && !poll.timing.gap);
    state.silence.end(poll.at, open.is_none());
    if poll.overflowed || poll.timing.gap {
        state.rhythm.counted_up_to = state.rhythm.counted_up_to.max(state.newest.id);
    }
    if poll.timing.gap {
        return skipped;
    }

    if let Some(incident) = open {
        // A source that moves on and is still behind, or that freezes briefly again and again, is
        // late rather than stale. Its delay becomes the usual one at once, so that it cannot flap.
        let short = poll.at - incident.opened <= SHORT_FREEZE;
        let again = short && state.short_freeze.is_some_and(|last| poll.at - last <= AGAIN_WITHIN);
        state.short_freeze = short.then_some(poll.at);
        if again || state.witnesses.convict(&state.overdue(&view)) {
            for _ in 0..SAMPLES_TO_SET {
                remember(&mut state.lags, lag, LAG_SAMPLES);
            }
        }
    } else {
        remember(&mut state.lags, lag, LAG_SAMPLES);
        let mut times: Vec<_> = fresh.iter().map(|story| story.came_out()).collect();
        times.sort_unstable_by(|a, b| b.cmp(a));
        if let Some(time) = percentile(&times, 50) {
            remember(
                &mut state.delays,
                TimedSample { at: poll.at, length: poll.at - time, is_sure: time < before.at },
                warnings::SAMPLES,
            );
        }
    }
    skipped
}
