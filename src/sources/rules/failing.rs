//! Failed polls: `server-error`, `unreachable`, `broken-source` and `malformed`.

#[cfg(test)]
mod tests;

use crate::alerts::evidence::Evidence;
use crate::core::Kind;
use crate::core::incident::{Ruling, Verdict};
use crate::core::stats::remember;
use crate::freshness::rules::{Polled, Round, Watched};
use crate::sources::failure::{Failing, Failure};
use crate::sources::state::Health;

/// `RATE` failures among the last `WINDOW` polls open an incident, and `CALM` resolve it.
const WINDOW: usize = 20;
const RATE: usize = 6;
const CALM: usize = 1;
/// One good answer may come from a cache, or from the one sound server of several.
const GOOD_TO_RESOLVE: usize = 2;
/// The highest `failures` that the config accepts.
const LONGEST_RUN: usize = 1000;

pub fn note(health: &mut Health, poll: &Polled) {
    if is_local(poll) {
        return;
    }
    remember(&mut health.outcomes, (poll.at, poll.failure.as_ref().map(|failure| failure.kind())), LONGEST_RUN);
    // Only a long run of failures needs more than the window.
    let keep = WINDOW.max(run(health, |outcome| outcome.is_some()));
    health.outcomes.drain(..health.outcomes.len().saturating_sub(keep));
}

fn is_local(poll: &Polled) -> bool {
    poll.failure.as_ref().is_some_and(Failure::is_local)
}

/// How many of the latest polls in a row had such an outcome.
fn run(health: &Health, is_such: impl Fn(Option<Kind>) -> bool) -> usize {
    health.outcomes.iter().rev().take_while(|(_, outcome)| is_such(*outcome)).count()
}

/// A malformed answer did come, so it ends an outage as a good one does.
fn has_failed(outcome: Option<Kind>) -> bool {
    outcome.is_some_and(Kind::is_failure)
}

pub fn judge(source: &mut Watched, round: &Round) -> Vec<Verdict> {
    if source.poll.as_ref().is_some_and(is_local) {
        return Vec::new();
    } else if source.poll.as_ref().is_some_and(|poll| poll.failure.is_some()) {
        // A repeat of the last good answer is news after a failure, so it must not be skipped unread.
        source.summary.reading.digest = None;
    }
    [failing(source, round), malformed(source, round)].into_iter().flatten().collect()
}

fn malformed(source: &Watched, round: &Round) -> Option<Verdict> {
    let (id, kind, health) = (Some(source.id), Kind::Malformed, &source.summary.health);
    let is_open = round.incident(id, kind).is_some();
    let in_a_row = run(health, |outcome| outcome == Some(kind));
    if in_a_row == 0 {
        let is_mended = is_open && run(health, |outcome| outcome.is_none()) >= GOOD_TO_RESOLVE;
        return is_mended.then(|| Verdict::right(id, kind));
    } else if !is_open && in_a_row < round.alerts.failures as usize {
        return Some(Verdict { source: id, kind, ruling: Ruling::Turning });
    }
    let (failure, answer) = (source.poll.as_ref()?.failure.clone()?, source.summary.answer.clone());
    let evidence =
        Failing { failure, answer, failed: in_a_row as u32, polls: in_a_row as u32, also_unreachable: Vec::new() };
    let (since, _) = health.outcomes[health.outcomes.len() - in_a_row];
    Some(Verdict::wrong(id, kind, since, Evidence::Malformed(evidence)))
}

fn failing(source: &mut Watched, round: &Round) -> Option<Verdict> {
    let id = Some(source.id);
    let health = &mut source.summary.health;
    let open = round.open.iter().find(|incident| incident.kind.is_failure() && incident.source_id() == id);
    let needed = round.alerts.failures as usize;
    let in_a_row = run(health, has_failed);
    let failures: Vec<_> =
        health.outcomes.iter().filter_map(|(at, kind)| Some((*at, kind.filter(|kind| kind.is_failure())?))).collect();
    let turning = |kind| Some(Verdict { source: id, kind, ruling: Ruling::Turning });

    if in_a_row == 0 {
        let kind = open?.kind;
        let good = run(health, |outcome| !has_failed(outcome));
        if good < GOOD_TO_RESOLVE || (health.by_rate && failures.len() > CALM) {
            return turning(kind).filter(|_| !health.by_rate);
        }
        health.outcomes.retain(|(_, outcome)| !has_failed(*outcome));
        health.by_rate = false;
        return Some(Verdict::right(id, kind));
    }

    let &(_, latest) = failures.last()?;
    let steady = in_a_row >= needed;
    // A plain run of failures is for `failures` to judge, however high that is set.
    let by_rate = failures.len() >= RATE && failures.len() > in_a_row;
    if open.is_none() && !steady && !by_rate {
        return turning(latest);
    }
    let failure = source.poll.as_ref()?.failure.clone()?;
    if open.is_none() || in_a_row >= WINDOW / 2 {
        health.by_rate = !steady;
    }
    let counted = if steady { &failures[failures.len() - in_a_row..] } else { &failures[..] };
    let changed_nature = steady && counted.iter().rev().take(needed).all(|(_, kind)| *kind == latest);
    let kind = open.filter(|_| !changed_nature).map_or(latest, |incident| incident.kind);
    let evidence = Failing {
        failure,
        answer: source.summary.answer.clone(),
        failed: counted.len() as u32,
        polls: if steady { in_a_row } else { health.outcomes.len() } as u32,
        also_unreachable: if kind == Kind::Unreachable { round.also_unreachable.to_vec() } else { Vec::new() },
    };
    Some(Verdict::wrong(id, kind, counted.first()?.0, Evidence::Failing(evidence)))
}
