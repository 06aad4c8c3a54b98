//! `slow` and `certificate`, and the rule of medians that `late` shares.

#[cfg(test)]
mod tests;

use serde_tuple::{Deserialize_tuple, Serialize_tuple};

use crate::core::stats::{percentile, remember};
use crate::core::{Incident, Kind, Ruling, SourceId, Span, Time, Verdict, incident};
use crate::sources::evidence::SourceEvidence;
use crate::sources::round::{Round, RoundSource};
use crate::sources::state::{Certificate, PollState, ResponseTime};

/// The medians are over this many samples, and need most of them.
pub const SAMPLES: usize = 11;
const ENOUGH: usize = 6;
/// Time enough to get a certificate by hand.
const CERTIFICATE_NOTICE: Span = Span::days(14);
/// Clients renew with a third of the lifetime left, so with a sixth left the renewal has failed.
const LIFETIME_PER_NOTICE: i64 = 6;

/// One of the lengths of time whose median is held to a limit.
#[derive(Clone, Copy, Debug, Serialize_tuple, Deserialize_tuple)]
pub struct TimedSample {
    pub at: Time,
    pub length: Span,
    /// A sample that is not sure counts toward the median, but cannot open an incident.
    pub is_sure: bool,
}

pub fn slow(
    source: &RoundSource,
    state: &mut PollState,
    open: &[Incident<SourceEvidence>],
    round: &Round,
) -> Option<Verdict<SourceEvidence>> {
    let poll = source.good_poll()?;
    let answer = poll.answer.clone()?;
    let times = &mut state.health.response_times;
    remember(times, ResponseTime { at: poll.at, took: answer.elapsed }, SAMPLES);
    let limit = round.site.alerts.slow_after;
    let samples: Vec<_> =
        times.iter().map(|time| TimedSample { at: time.at, length: time.took, is_sure: true }).collect();
    let evidence = |median| SourceEvidence::Slow { median, limit, answer: Some(answer) };
    by_median(source.id, Kind::Slow, open, &samples, limit, evidence)
}

pub fn by_median<E>(
    source: SourceId,
    kind: Kind,
    open: &[Incident<E>],
    samples: &[TimedSample],
    limit: Span,
    evidence: impl FnOnce(Span) -> E,
) -> Option<Verdict<E>> {
    let id = Some(source);
    let mut sorted: Vec<_> = samples.iter().map(|sample| sample.length).collect();
    sorted.sort_unstable();
    let median = percentile(&sorted, 50)?;
    let over: Vec<_> = samples.iter().filter(|sample| sample.is_sure && sample.length > limit).collect();
    let is_open = incident::find(open, id, kind).is_some();
    let is_better = is_open && samples.last().is_some_and(|latest| latest.length <= limit);
    let is_clearly_better = median * 4 <= limit * 3 || sorted.last().is_some_and(|worst| *worst <= limit);
    let ruling = match over.len() {
        ENOUGH.. if is_better => Ruling::Turning,
        ENOUGH.. => Ruling::wrong(over[0].at, evidence(median)),
        _ if is_open && is_clearly_better => Ruling::Right,
        count if is_better || (!is_open && count == ENOUGH - 1) => Ruling::Turning,
        _ => return None,
    };
    Some(Verdict { source: id, kind, ruling })
}

/// One incident for the site, about the certificate that ends first.
pub fn certificate(
    states: &[PollState],
    open: &[Incident<SourceEvidence>],
    round: &Round,
) -> Option<Verdict<SourceEvidence>> {
    round.sources.iter().find_map(RoundSource::good_poll)?;
    // A source that gives no answer holds a certificate that may since have been renewed.
    let (mut seen, mut remembered) = (Vec::new(), Vec::new());
    for state in states {
        let list = if state.answer.is_some() { &mut seen } else { &mut remembered };
        list.extend(&state.certificate);
    }
    let is_ending = |certificate: &Certificate| certificate.ends - round.now <= notice(certificate);
    if let Some(first) = seen.iter().filter(|seen| is_ending(seen)).min_by_key(|seen| seen.ends) {
        let evidence = SourceEvidence::Certificate { host: first.host.clone(), ends: first.ends };
        return Some(Verdict::wrong(None, Kind::Certificate, round.now, evidence));
    }
    if let Some(SourceEvidence::Certificate { host, .. }) =
        incident::find(open, None, Kind::Certificate).map(|open| &open.evidence)
        && remembered.iter().any(|old| old.host == *host && is_ending(old))
        && seen.iter().all(|seen| seen.host != *host)
    {
        return None;
    }
    incident::find(open, None, Kind::Certificate).map(|_| Verdict::right(None, Kind::Certificate))
}

/// How long before its end a certificate is warned of.
fn notice(certificate: &Certificate) -> Span {
    let share = |starts: Time| Span::millis((certificate.ends - starts).as_millis() / LIFETIME_PER_NOTICE);
    certificate.starts.map_or(CERTIFICATE_NOTICE, |starts| share(starts).min(CERTIFICATE_NOTICE))
}
