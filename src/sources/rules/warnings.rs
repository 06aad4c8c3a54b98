//! `slow`, `late` and `certificate`. Each resolves at a lower bar than it opens at, so none flaps.

#[cfg(test)]
mod tests;

use crate::alerts::evidence::Evidence;
use crate::core::incident::{Ruling, Verdict};
use crate::core::stats::{percentile, remember};
use crate::core::{Kind, Span, Time};
use crate::freshness::rules::{Round, Watched};
use crate::monitor::summary::SiteSummary;
use crate::sources::state::Certificate;

/// The medians are over this many samples, and need most of them.
pub const SAMPLES: usize = 11;
const ENOUGH: usize = 6;
/// Time enough to get a certificate by hand.
const CERTIFICATE_NOTICE: Span = Span::days(14);
/// Clients renew with a third of the lifetime left, so with a sixth left the renewal has failed.
const LIFETIME_PER_NOTICE: i64 = 6;
/// Servers behind one name are renewed one by one.
const ROUNDS_TO_TRUST_RENEWAL: u8 = 2;

pub fn slow(source: &mut Watched, round: &Round) -> Option<Verdict> {
    let poll = source.poll.as_ref().filter(|poll| poll.failure.is_none())?;
    let answer = poll.answer.clone()?;
    let times = &mut source.summary.health.response_times;
    remember(times, (poll.at, answer.elapsed), SAMPLES);
    let limit = round.alerts.slow_after;
    let samples = times.iter().map(|&(at, time)| (at, time, true)).collect();
    by_median(source, round, Kind::Slow, samples, limit, |median| Evidence::Slow {
        median,
        limit,
        answer: Some(answer),
    })
}

pub fn late(source: &Watched, round: &Round) -> Option<Verdict> {
    let poll = source.poll.as_ref().filter(|poll| poll.failure.is_none())?;
    let limit = round.alerts.late_after;
    let samples = source.summary.freshness.delays.iter().copied().collect();
    by_median(source, round, Kind::Late, samples, limit, |median| Evidence::Late {
        median,
        limit,
        answer: poll.answer.clone(),
    })
}

/// A sample that is not sure counts toward the median but cannot open an incident.
fn by_median(
    source: &Watched,
    round: &Round,
    kind: Kind,
    samples: Vec<(Time, Span, bool)>,
    limit: Span,
    evidence: impl FnOnce(Span) -> Evidence,
) -> Option<Verdict> {
    let id = Some(source.id);
    let mut sorted: Vec<_> = samples.iter().map(|&(_, value, _)| value).collect();
    sorted.sort_unstable();
    let median = percentile(&sorted, 50)?;
    let over: Vec<_> = samples.iter().filter(|&&(_, value, sure)| sure && value > limit).collect();
    if over.len() >= ENOUGH {
        Some(Verdict::wrong(id, kind, over[0].0, evidence(median)))
    } else if round.incident(id, kind).is_some() {
        let clearly_better = median * 4 <= limit * 3 || sorted.last().is_some_and(|worst| *worst <= limit);
        clearly_better.then(|| Verdict::right(id, kind))
    } else {
        (over.len() == ENOUGH - 1).then_some(Verdict { source: id, kind, ruling: Ruling::Turning })
    }
}

/// One incident for the site, about the certificate that ends first.
pub fn certificate(site: &mut SiteSummary, sources: &[Watched], round: &Round) -> Option<Verdict> {
    sources.iter().find(|source| source.poll.as_ref().is_some_and(|poll| poll.failure.is_none()))?;
    // A source that gives no answer holds a certificate that may since have been renewed.
    let (mut seen, mut remembered) = (Vec::new(), Vec::new());
    for summary in sources.iter().map(|source| &source.summary) {
        let list = if summary.answer.is_some() { &mut seen } else { &mut remembered };
        list.extend(&summary.certificate);
    }
    let is_ending = |certificate: &Certificate| certificate.ends - round.now <= notice(certificate);
    if let Some(first) = seen.iter().filter(|seen| is_ending(seen)).min_by_key(|seen| seen.ends) {
        site.certificates_sound = 0;
        let evidence = Evidence::Certificate { host: first.host.clone(), ends: first.ends };
        return Some(Verdict::wrong(None, Kind::Certificate, round.now, evidence));
    }
    if let Some(Evidence::Certificate { host, .. }) = round.incident(None, Kind::Certificate).map(|open| &open.evidence)
        && remembered.iter().any(|old| old.host == *host && is_ending(old))
        && seen.iter().all(|seen| seen.host != *host)
    {
        return None;
    }
    site.certificates_sound = site.certificates_sound.saturating_add(1);
    round.incident(None, Kind::Certificate)?;
    (site.certificates_sound >= ROUNDS_TO_TRUST_RENEWAL).then(|| Verdict::right(None, Kind::Certificate))
}

/// How long before its end a certificate is warned of.
fn notice(certificate: &Certificate) -> Span {
    let share = |starts: Time| Span::millis((certificate.ends - starts).as_millis() / LIFETIME_PER_NOTICE);
    certificate.starts.map_or(CERTIFICATE_NOTICE, |starts| share(starts).min(CERTIFICATE_NOTICE))
}
