//! The whole site's output: `quiet`, and whether today is a holiday.

use super::calendar::Hour;
use super::{Round, Watched};
use crate::model::Span;
use crate::model::incident::{Evidence, Kind, Verdict};
use crate::model::summary::{Output, SiteSummary};

/// Articles that would usually have come. High, since a holiday may bring a fifth of them.
const FAR_TOO_LONG: f32 = 60.0;
/// An hour adds no more than this, or a print edition's batch that is an hour late would be enough.
const MOST_PER_HOUR: f32 = 20.0;
/// An hour of the day is known once it has been watched on two days.
const KNOWN_AFTER: f32 = 1.5;
/// Older hours fade once a slot has this many.
const MEMORY: f32 = 30.0;
const LATELY: Span = Span::hours(5);

/// Far fewer articles than a working day brings.
pub fn is_holiday(output: &Output) -> bool {
    output.usually >= 12.0 && output.lately < output.usually * 0.5
}

pub fn judge(site: &mut SiteSummary, sources: &[Watched], round: &Round) -> Option<Verdict> {
    let output = &mut site.output;
    let open = round.incident(None, Kind::Quiet).is_some();
    let hour = Hour::of(round.now, round.zone);
    let good = || sources.iter().filter_map(|source| source.poll.as_ref()).filter(|poll| poll.failure.is_none());
    let mostly_answering = sources.iter().filter(|source| source.summary.is_answering()).count() * 2 > sources.len();
    let watching = mostly_answering && good().any(|poll| poll.timing.after.is_some() && !poll.timing.resumes);
    // A round of nothing but late failures is no look at the site.
    good().next()?;
    let last = output.counted.replace(round.now).filter(|_| watching);
    let elapsed = last.map_or(Span::ZERO, |last| (round.now - last).max(Span::ZERO));

    let hours = elapsed.ratio(Span::hours(1)) as f32;
    let known = output.learned.get(&hour.slot).filter(|rate| rate.hours >= KNOWN_AFTER);
    let per_hour = known.map_or(0.0, |rate| rate.articles / rate.hours);
    let arrivals = if watching { round.arrivals as f32 } else { 0.0 };
    let fade = (-elapsed.ratio(LATELY) as f32).exp();
    output.lately = output.lately * fade + arrivals;
    output.usually = output.usually * fade + per_hour * hours;
    let pace = ((output.lately + 5.0) / (output.usually + 5.0)).min(1.0);
    output.due += f64::from(per_hour * hours * pace);
    *output.pending.entry(hour.slot).or_default() += hours;

    if round.arrivals > 0 {
        end_silence(output, hour, arrivals, !open);
        output.silence.end(round.now, !open);
        return open.then(|| Verdict::right(None, Kind::Quiet));
    }
    output.silence.lengthen(elapsed, hour);
    output.expected += per_hour.min(MOST_PER_HOUR) * hours;
    let improbable = output.expected > FAR_TOO_LONG.max(output.most_expected * 2.0);
    if !watching || !(open || improbable || output.silence.past_lenient_limit().is_some()) {
        return None;
    }
    let evidence = Evidence::Quiet {
        expected: improbable.then_some(output.expected as u32),
        answer: good().filter_map(|poll| poll.answer.clone()).max_by_key(|answer| answer.age()),
    };
    Some(Verdict::wrong(None, Kind::Quiet, output.silence.last_broken.or(site.first_round)?, evidence))
}

fn end_silence(output: &mut Output, hour: Hour, arrivals: f32, harmless: bool) {
    let pending = std::mem::take(&mut output.pending);
    let expected = std::mem::take(&mut output.expected);
    if !harmless {
        return;
    }
    output.most_expected = output.most_expected.max(expected);
    output.learned.entry(hour.slot).or_default().articles += arrivals;
    for (slot, hours) in pending {
        let rate = output.learned.entry(slot).or_default();
        rate.hours += hours;
        if rate.hours > MEMORY {
            rate.articles *= MEMORY / rate.hours;
            rate.hours = MEMORY;
        }
    }
}
