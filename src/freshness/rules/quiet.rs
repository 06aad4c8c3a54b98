//! The whole site's output: `quiet`, and whether today is a holiday.

use super::calendar::Hour;
use super::inputs::{GoodPoll, Inputs, Watched};
use crate::core::{Kind, Span, Verdict, cache};
use crate::freshness::evidence::FreshnessEvidence;
use crate::freshness::state::Output;

/// Stories that would usually have come. High, since a holiday may bring a fifth of them.
const FAR_TOO_LONG: f32 = 60.0;
/// Behind old copies that no request gets past, newsmon is blind, and says so after fewer.
const TOO_LONG_BLIND: f32 = 15.0;
/// An hour adds no more than this, or a print edition's batch that is an hour late would be enough.
const MOST_PER_HOUR: f32 = 20.0;
/// An hour of the day is known once it has been watched on two days.
const KNOWN_AFTER: f32 = 1.5;
/// Older hours fade once a slot has this many.
const MEMORY: f32 = 30.0;
/// Long enough to outlast a slow hour, and short enough to tell a holiday by noon.
const LATELY: Span = Span::hours(5);
/// Fewer usual stories than this say nothing of a holiday.
const ENOUGH_TO_COMPARE: f32 = 12.0;
/// Today's pace is drawn toward the usual by this many stories, or every dawn would be a holiday.
const PACE_PRIOR: f32 = 5.0;

/// Far fewer stories than a working day brings.
pub fn is_holiday(output: &Output) -> bool {
    output.usually >= ENOUGH_TO_COMPARE && output.lately < output.usually * 0.5
}

impl Output {
    /// Stories an hour, once that hour of the day is known.
    pub(super) fn usual_rate(&self, hour: Hour) -> Option<f32> {
        self.learned.get(&hour.slot).filter(|rate| rate.hours >= KNOWN_AFTER).map(|rate| rate.stories / rate.hours)
    }
}

pub fn judge(output: &mut Output, sources: &[Watched], inputs: &Inputs) -> Option<Verdict<FreshnessEvidence>> {
    let open = inputs.incident(None, Kind::Quiet).is_some();
    // Stories that no list shows explain the silence, and have an incident of their own.
    let hidden = inputs.stale(None).is_some_and(|(_, stale)| stale.is_of_every_source());
    let hour = inputs.hour(inputs.now());
    let good = || sources.iter().filter_map(|source| source.poll.as_ref());
    let mostly_answering = inputs.round.are_most(|source| source.is_answering());
    let steady = good().filter(|poll| !poll.timing.resumes);
    let watched =
        if mostly_answering { steady.filter_map(|poll| Some(poll.at - poll.timing.after?)).max() } else { None };
    let watching = watched.is_some();
    // A round of nothing but late failures is no look at the site.
    good().next()?;
    // The polls bound the time, since the clock may have stepped between them and now.
    let elapsed = output.counted.replace(inputs.now()).zip(watched);
    let elapsed = elapsed.map_or(Span::ZERO, |(last, watched)| (inputs.now() - last).min(watched).max(Span::ZERO));

    let hours = elapsed.ratio(Span::hours(1)) as f32;
    let per_hour = output.usual_rate(hour).unwrap_or_default();
    let arrivals = if watching { inputs.news.shown as f32 } else { 0.0 };
    let fade = (-elapsed.ratio(LATELY) as f32).exp();
    output.lately = output.lately * fade + arrivals;
    output.usually = output.usually * fade + per_hour * hours;
    let pace = ((output.lately + PACE_PRIOR) / (output.usually + PACE_PRIOR)).min(1.0);
    output.due += f64::from(per_hour * hours * pace);
    *output.pending.entry(hour.slot).or_default() += hours;

    if inputs.news.shown > 0 {
        output.is_hidden_by_cache = false;
        end_silence(output, hour, arrivals, !open && !hidden);
        output.silence.end(inputs.now(), !open && !hidden);
        return open.then(|| Verdict::right(None, Kind::Quiet));
    }
    output.silence.lengthen(elapsed, hour);
    output.expected += per_hour.min(MOST_PER_HOUR) * hours;
    let age = |poll: &GoodPoll| cache::age(&poll.answer?.cache);
    let blind = output.probe.still_cached && good().all(|poll| age(poll) >= Some(inputs.alerts().late_after));
    output.is_hidden_by_cache = blind && output.usual_rate(hour).is_none();
    let limit = if blind { TOO_LONG_BLIND } else { FAR_TOO_LONG };
    let improbable = output.expected > limit.max(output.most_expected * 2.0);
    let too_long = improbable || output.silence.past_lenient_limit().is_some();
    if !watching || !(open || (too_long && !hidden)) {
        return None;
    }
    let polled = sources.iter().filter_map(|watched| Some((&watched.source.config.url, watched.poll.as_ref()?)));
    let (url, oldest) = polled.max_by_key(|(_, poll)| age(poll))?;
    let evidence = FreshnessEvidence::Quiet {
        expected: improbable.then_some(output.expected as u32),
        answer: oldest.answer.cloned(),
        source: Some(url.to_string()),
    };
    Some(Verdict::wrong(None, Kind::Quiet, output.silence.last_broken.or(inputs.round.earlier.first)?, evidence))
}

fn end_silence(output: &mut Output, hour: Hour, arrivals: f32, harmless: bool) {
    let pending = std::mem::take(&mut output.pending);
    let expected = std::mem::take(&mut output.expected);
    if !harmless {
        return;
    }
    output.most_expected = output.most_expected.max(expected);
    output.learned.entry(hour.slot).or_default().stories += arrivals;
    for (slot, hours) in pending {
        let rate = output.learned.entry(slot).or_default();
        rate.hours += hours;
        if rate.hours > MEMORY {
            rate.stories *= MEMORY / rate.hours;
            rate.hours = MEMORY;
        }
    }
}
