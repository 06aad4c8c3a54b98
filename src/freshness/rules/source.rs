//! Whether a source still exposes fresh links: by a fixed limit, by witnesses, or by rhythm.

use super::origin;
use super::peers::Peers;
use super::round::{Doubt, Judgement, Polled, Round, Watched};
use super::silence::{keep_time, move_on};
use super::view::View;
use crate::alerts::evidence::Evidence;
use crate::core::incident::{Ruling, Verdict};
use crate::core::{ArticleId, Channel, Kind, Span, cache};
use crate::freshness::evidence::{Bypass, Stale, Staleness};
use crate::freshness::state::{Awaited, Freshness, Guard};
use crate::stories::article::Article;
use crate::stories::state::Recent;

/// On signposts alone, the silence must be this many times `late_after`: a curated page may be
/// changed only every hour or so, and is not yet known for one.
const SILENCE_FOR_GUESSES: i64 = 3;
/// With fewer new articles on the rest of the site, it is silent too, and that is one `quiet` incident.
const SITE_AT_WORK: f32 = 10.0;

pub fn judge(source: &mut Watched, recent: &[Recent], peers: &Peers, round: &Round, judgement: &mut Judgement) {
    let (id, state) = (source.id, &mut source.summary.freshness);
    state.witnesses.awaited.retain(|awaited| !round.withdrawn.contains(&awaited.id));
    let Some(poll) = source.poll.as_ref().filter(|poll| poll.failure.is_none()) else { return };
    let (open, profile) = (round.incident(Some(id), Kind::Stale), &round.profiles[&id]);

    let previous = keep_time(state, poll, recent, round);
    if previous.is_none() {
        state.witnesses.learn_from_baseline(id, profile, round);
    }
    let is_fresh = |article: &&Article| article.id > state.newest.id || article.came_out() > state.newest.time;
    let fresh: Vec<_> = poll.listed.iter().filter(is_fresh).collect();
    judgement.fresh_links.insert(id, if previous.is_some() { poll.listed.len() as u32 } else { 0 });
    let (mut skipped, mut backlog) = (Vec::new(), Vec::new());
    if let Some(previous) = previous.filter(|_| !fresh.is_empty()) {
        let before = state.view(id, previous, recent, round);
        let was_late = |article: &&&Article| round.start(article.published, article.first_seen) <= previous;
        backlog.extend(fresh.iter().filter(was_late).map(|article| article.id));
        // The site's incident was this section's, if it now lists the strays.
        let thaws = fresh.iter().any(|article| peers.strays.contains(&article.id));
        skipped = move_on(state, &before, poll, &fresh, open.or(round.incident(None, Kind::Stale).filter(|_| thaws)));
    }
    let view = state.view(id, poll.at, recent, round);
    skipped.extend(state.witnesses.learn(&view));
    judgement.skipped_by_choice |= !skipped.is_empty() && !poll.overflowed && !poll.timing.gap;
    judgement.misses.extend(skipped.into_iter().map(|article| (article, id)));
    let expected = state.witnesses.await_new(&view);
    state.rhythm.count(&view, peers, fresh.is_empty() && !poll.timing.resumes);
    state.guard = match source.stale_after {
        Some(_) => Guard::Fixed,
        None if peers.count() == 1 => Guard::Site,
        None if state.witnesses.are_working(peers) => Guard::Witnesses,
        None if state.rhythm.is_learned(poll.at) => Guard::Rhythm,
        None => Guard::Learning,
    };
    state.unlabelled = profile.channel == Channel::Category && !profile.is_home && state.witnesses.are_unlabelled();

    if !fresh.is_empty() {
        open.into_iter().for_each(|incident| judgement.resolve(incident, backlog.iter().copied()));
    } else if !poll.timing.resumes {
        judge_silence(source, &expected, peers, &view, judgement);
    }
}

/// Rules on a source whose good poll showed nothing fresh, or first asks for a second opinion.
fn judge_silence(source: &mut Watched, expected: &[Awaited], peers: &Peers, view: &View, judgement: &mut Judgement) {
    let Watched { id, stale_after, summary, poll: Some(poll) } = source else { return };
    let (state, round) = (&mut summary.freshness, view.round);
    if let Some(hidden) = &poll.hidden {
        origin::hear(state, hidden, peers, view);
    }
    let overdue = if stale_after.is_some() { Vec::new() } else { state.overdue(view) };
    let earlier = round.stale(Some(*id)).map(|(_, stale)| stale);
    let bypass = poll.bypass.clone().or_else(|| earlier?.bypass.clone());
    let hit = lacked(state, expected, view);
    let reason = staleness(state, *stale_after, &overdue, bypass.as_ref(), peers, view, hit.len());

    let first_overdue = overdue.first().map(|awaited| awaited.id);
    let newly_overdue = first_overdue.is_some() && first_overdue != state.witnesses.probed;
    let about_to_open = earlier.is_none() && (reason.is_some() || newly_overdue);
    if poll.bypass.is_some() {
        (state.witnesses.probed, state.witnesses.asked) = (first_overdue, poll.at);
    } else if about_to_open || origin::is_due(state, view) {
        judgement.doubts.push(Doubt { source: *id, overdue: overdue.iter().map(|awaited| awaited.id).collect() });
        return;
    }
    let ruling = match (reason, earlier) {
        (Some(reason), _) => {
            let first_missing = overdue.first().map(|awaited| awaited.time);
            let since = first_missing.or(state.silence.last_broken).or(summary.first_poll).unwrap_or(poll.at);
            Ruling::wrong(since, evidence(reason, state, poll, bypass)).hitting(hit)
        }
        (None, Some(earlier)) if has_lost_its_ground(&earlier.reason, state, *stale_after) => Ruling::Right,
        (None, None) if overdue.iter().any(|article| !state.witnesses.is_guess(article)) => Ruling::Turning,
        (None, None) if stale_after.is_some_and(|limit| state.silence.watched + round.interval >= limit) => {
            Ruling::Turning
        }
        (None, _) => return,
    };
    judgement.verdicts.push(Verdict { source: Some(*id), kind: Kind::Stale, ruling });
}

/// Every article that is known to be overdue here, those beyond the awaited ones too.
fn lacked(state: &Freshness, expected: &[Awaited], view: &View) -> Vec<ArticleId> {
    let awaited = state.witnesses.awaited.iter().filter(|article| state.is_overdue(article, view));
    let beyond = expected.iter().filter(|article| state.is_past_due(article, view));
    let last_awaited = state.witnesses.awaited.iter().map(|article| article.id).max();
    awaited.chain(beyond.filter(|article| Some(article.id) > last_awaited)).map(|article| article.id).collect()
}

fn evidence(reason: Staleness, state: &Freshness, poll: &Polled, bypass: Option<Bypass>) -> Evidence {
    let mut stale =
        Stale { last_fresh_link: state.silence.last_broken, answer: poll.answer.clone(), bypass, ..Stale::of(reason) };
    let made = poll.answer.as_ref().and_then(|answer| Some(poll.at - cache::age(&answer.cache)?));
    stale.copy_predates = made.zip(stale.missing().first()).is_some_and(|(made, first)| made < first.since);
    Evidence::Stale(stale)
}

fn staleness(
    state: &Freshness,
    limit: Option<Span>,
    overdue: &[Awaited],
    bypass: Option<&Bypass>,
    peers: &Peers,
    view: &View,
    lacked: usize,
) -> Option<Staleness> {
    if let Some(limit) = limit {
        return (state.silence.watched >= limit).then_some(Staleness::Limit { limit, configured: true });
    }
    let proven = matches!(bypass, Some(Bypass::Newer(_))) && !overdue.is_empty();
    let (witnesses, alerts) = (&state.witnesses, view.round.alerts);
    let guessed = overdue.iter().all(|article| witnesses.is_guess(article));
    let stalled =
        state.silence.watched >= if guessed { alerts.late_after * SILENCE_FOR_GUESSES } else { alerts.missing_after };
    if proven || (stalled && (witnesses.convict(overdue) || witnesses.convict_alone(overdue, peers))) {
        let missing = view.round.name(overdue.iter().map(|awaited| (awaited.id, awaited.time)));
        return Some(Staleness::Witnessed { missing, count: lacked as u32 });
    }
    // The site's incident names this section among its suspects, and one freeze is one incident.
    if peers.strays.last().is_some_and(|stray| *stray > state.newest.id)
        && view.round.stale(Some(view.source)).is_none()
    {
        return None;
    }
    let elsewhere = state.rhythm.pending.total();
    match state.guard {
        _ if state.rhythm.hides_nothing(peers) => None,
        Guard::Rhythm if state.rhythm.is_improbable() => Some(Staleness::Rhythm {
            expected: state.rhythm.signs.expected.round() as u32,
            unclaimed: elsewhere.unclaimed as u32,
        }),
        Guard::Learning if elsewhere.site >= SITE_AT_WORK => {
            state.silence.past_lenient_limit().map(|limit| Staleness::Limit { limit, configured: false })
        }
        _ => None,
    }
}

/// The missing articles were all withdrawn, or the limit that was passed has been changed.
fn has_lost_its_ground(reason: &Staleness, state: &Freshness, stale_after: Option<Span>) -> bool {
    match (reason, stale_after) {
        (Staleness::Limit { limit, configured: true }, _) => stale_after != Some(*limit),
        (_, Some(_)) => true,
        (Staleness::Witnessed { .. }, None) => state.witnesses.awaited.is_empty(),
        _ => false,
    }
}
