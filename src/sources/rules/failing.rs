//! Failed polls: `server-error`, `unreachable`, `broken-source` and `malformed`.

#[cfg(test)]
mod tests;

use crate::core::stats::remember;
use crate::core::{Incident, Kind, Ruling, Span, Time, Verdict, incident};
use crate::sources::evidence::{Failing, SourceEvidence};
use crate::sources::round::{Round, RoundSource};
use crate::sources::state::{Health, PollOutcome, PollState};

/// `RATE` failures among the last `WINDOW` polls open an incident, and `CALM` resolve it.
const WINDOW: usize = 20;
const RATE: usize = 6;
const CALM: usize = 1;
/// The highest `failures` that the config accepts.
const LONGEST_RUN: usize = 1000;
/// A news sitemap keeps two days of stories, less what a zone or a late listing may take off.
const NEWS_KEPT: Span = Span::hours(36);

pub fn note(health: &mut Health, outcome: PollOutcome) {
    remember(&mut health.outcomes, outcome, LONGEST_RUN);
    // Only a long run of failures needs more than the window.
    let keep = WINDOW.max(run(health, |outcome| outcome.is_some()));
    health.outcomes.drain(..health.outcomes.len().saturating_sub(keep));
}

/// Some plugins answer 404 for a news sitemap once its stories have all grown too old for it. Such polls do not
/// add up to a run. `last_story` is when the site last had a new one.
pub fn excuse_lack_of_news(state: &mut PollState, last_story: Option<Time>, now: Time) {
    let is_missing = state.answer.as_ref().is_some_and(|answer| answer.status == 404);
    let is_drained = state.reading.newest_news.is_some_and(|newest| now - newest >= NEWS_KEPT);
    let health = &mut state.health;
    health.lacks_news = is_missing && is_drained && last_story.is_none_or(|last| now - last >= NEWS_KEPT);
    if health.lacks_news {
        health.outcomes.drain(..health.outcomes.len().saturating_sub(1));
    }
}

/// How many of the latest polls in a row had such an outcome.
fn run(health: &Health, is_such: impl Fn(Option<Kind>) -> bool) -> usize {
    health.outcomes.iter().rev().take_while(|outcome| is_such(outcome.failure)).count()
}

/// A malformed answer did come, so it ends an outage as a good one does.
fn has_failed(outcome: Option<Kind>) -> bool {
    outcome.is_some_and(Kind::is_failure)
}

pub fn malformed(
    source: &RoundSource,
    state: &PollState,
    open: &[Incident<SourceEvidence>],
    round: &Round,
) -> Option<Verdict<SourceEvidence>> {
    let (id, kind, health) = (Some(source.id), Kind::Malformed, &state.health);
    let is_open = incident::find(open, id, kind).is_some();
    let in_a_row = run(health, |outcome| outcome == Some(kind));
    if in_a_row == 0 {
        return (is_open && source.good_poll().is_some()).then(|| Verdict::right(id, kind));
    } else if !is_open && in_a_row < round.site.alerts.failures as usize {
        return Some(Verdict { source: id, kind, ruling: Ruling::Turning });
    }
    let (failure, answer) = (source.poll?.failure()?.clone(), state.answer.clone());
    let evidence =
        Failing { failure, answer, failed: in_a_row as u32, polls: in_a_row as u32, also_unreachable: Vec::new() };
    let since = health.outcomes[health.outcomes.len() - in_a_row].at;
    Some(Verdict::wrong(id, kind, since, SourceEvidence::Malformed(evidence)))
}

/// `also_unreachable` are the other sites, if every one of them is.
pub fn failing(
    source: &RoundSource,
    state: &mut PollState,
    open: &[Incident<SourceEvidence>],
    also_unreachable: &[String],
    round: &Round,
) -> Option<Verdict<SourceEvidence>> {
    let (id, health) = (Some(source.id), &mut state.health);
    let open = open.iter().find(|incident| incident.kind.is_failure() && incident.source_id() == id);
    let needed = round.site.alerts.failures as usize;
    let in_a_row = run(health, has_failed);
    let failures: Vec<_> = health.outcomes.iter().copied().filter(|outcome| has_failed(outcome.failure)).collect();
    let turning = |kind| Some(Verdict { source: id, kind, ruling: Ruling::Turning });

    if in_a_row == 0 {
        let kind = open?.kind;
        source.poll?;
        if health.by_rate && failures.len() > CALM {
            return turning(kind);
        }
        // The failures of an incident that is over must not count toward the next.
        if run(health, |outcome| !has_failed(outcome)) >= kind.good_verdicts_to_end(true) as usize {
            health.outcomes.retain(|outcome| !has_failed(outcome.failure));
            health.by_rate = false;
        }
        return Some(Verdict::right(id, kind));
    }

    let latest = failures.last()?.failure?;
    let steady = in_a_row >= needed;
    // A plain run of failures is for `failures` to judge, however high that is set.
    let by_rate = failures.len() >= RATE && failures.len() > in_a_row;
    if open.is_none() && health.lacks_news {
        return None;
    } else if open.is_none() && !steady && !by_rate {
        return turning(latest);
    }
    let failure = source.poll?.failure()?.clone();
    if open.is_none() || in_a_row >= WINDOW / 2 {
        health.by_rate = !steady;
    }
    let counted = if steady { &failures[failures.len() - in_a_row..] } else { &failures[..] };
    let changed_nature = steady && counted.iter().rev().take(needed).all(|outcome| outcome.failure == Some(latest));
    let kind = if changed_nature { latest } else { open.map_or(latest, |incident| incident.kind) };
    let evidence = Failing {
        failure,
        answer: state.answer.clone(),
        failed: counted.len() as u32,
        polls: if steady { in_a_row } else { health.outcomes.len() } as u32,
        also_unreachable: if kind == Kind::Unreachable { also_unreachable.to_vec() } else { Vec::new() },
    };
    Some(Verdict::wrong(id, kind, counted.first()?.at, SourceEvidence::Failing(evidence)))
}
