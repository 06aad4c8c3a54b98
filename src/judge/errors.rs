//! Failed polls: `server-error`, `unreachable` and `broken-source`.

use super::{Polled, Round, Watched, remember};
use crate::model::incident::{Evidence, Failing, Kind, Ruling, Verdict};
use crate::model::summary::Health;

/// `RATE` failures among the last `WINDOW` polls open an incident, and `CALM` resolve it.
const WINDOW: usize = 20;
const RATE: usize = 6;
const CALM: usize = 1;
const GOOD_TO_RESOLVE: usize = 2;

pub fn note(health: &mut Health, poll: &Polled) {
    remember(&mut health.outcomes, (poll.at, poll.failure.as_ref().map(|failure| failure.kind())), 100);
    // Only a long run of failures needs more than the window.
    let keep = WINDOW.max(run(health, true));
    health.outcomes.drain(..health.outcomes.len().saturating_sub(keep));
}

/// How many of the latest polls in a row failed, or were good.
fn run(health: &Health, failed: bool) -> usize {
    health.outcomes.iter().rev().take_while(|(_, failure)| failure.is_some() == failed).count()
}

pub fn judge(source: &mut Watched, round: &Round) -> Option<Verdict> {
    let id = Some(source.id);
    let health = &mut source.summary.health;
    let open = round.open.iter().find(|incident| incident.kind.is_failure() && incident.source_id() == id);
    let needed = (round.alerts.failures as usize).clamp(1, 100);
    let in_a_row = run(health, true);
    let failures: Vec<_> = health.outcomes.iter().filter_map(|(at, kind)| Some((*at, (*kind)?))).collect();
    let turning = |kind| Some(Verdict { source: id, kind, ruling: Ruling::Turning });

    if in_a_row == 0 {
        let kind = open?.kind;
        let good = run(health, false);
        if good < GOOD_TO_RESOLVE || (health.by_rate && failures.len() > CALM) {
            return turning(kind).filter(|_| !health.by_rate);
        }
        health.outcomes.retain(|(_, failure)| failure.is_none());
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
        also_dark: if kind == Kind::Unreachable { round.also_dark.to_vec() } else { Vec::new() },
    };
    Some(Verdict::wrong(id, kind, counted.first()?.0, Evidence::Failing(evidence)))
}
