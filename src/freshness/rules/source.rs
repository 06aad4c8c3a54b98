//! Whether a source still exposes fresh links: by a fixed limit, by witnesses, or by rhythm.

use super::inputs::{GoodPoll, Inputs, Watched};
use super::judgement::{Judgement, Miss};
use super::peers::Peers;
use super::silence::{keep_time, move_on};
use super::view::{SAMPLES_TO_KNOW, View};
use super::{bypass, origin, stopped};
use crate::core::{Channel, Kind, Ruling, Span, StoryId, Verdict, cache};
use crate::freshness::evidence::{Bypass, FreshnessEvidence, Late, Stale, Staleness};
use crate::freshness::state::{Awaited, Freshness, Guard};
use crate::sources::rules::warnings;
use crate::stories::rules::clocks::LONGEST_STEADY_LAG;
use crate::stories::story::Story;

/// On section hints alone, the silence must be this many times `late_after`: a curated page may be
/// changed only every hour or so, and is not yet known for one.
const SILENCE_FOR_GUESSES: i64 = 3;
/// With fewer new stories on the rest of the site, it is silent too, and that is one `quiet` incident.
const SITE_AT_WORK: f32 = 10.0;
/// A quiet desk takes weeks to outvote its late stories, so after this long its newer, prompt ones decide.
const LATE_FORGOTTEN_AFTER: Span = Span::hours(3);

pub fn judge(watched: &mut Watched, peers: &Peers, inputs: &Inputs, judgement: &mut Judgement) {
    let (source, id, state) = (watched.source, watched.source.id, &mut *watched.state);
    state.witnesses.awaited.retain(|awaited| !inputs.news.withdrawn.contains(&awaited.id));
    let Some(poll) = &watched.poll else { return };
    let (open, recent) = (inputs.incident(Some(id), Kind::Stale), inputs.stories.recent());
    let previous = keep_time(state, poll, recent, inputs);
    if previous.is_none() {
        state.witnesses.learn_from_baseline(source, inputs);
    }
    let is_fresh = |story: &&Story| story.id > state.newest.id || story.came_out() > state.newest.time;
    let fresh: Vec<_> = poll.listed.iter().filter(is_fresh).collect();
    judgement.fresh_links.insert(id, if previous.is_some() { poll.listed.len() as u32 } else { 0 });
    let (mut skipped, mut backlog) = (Vec::new(), Vec::new());
    if let Some(previous) = previous
        && !fresh.is_empty()
    {
        let before = state.view(source, previous, recent, inputs);
        let was_late = |story: &&&Story| inputs.start(story.published, story.first_seen) <= previous;
        backlog.extend(fresh.iter().filter(was_late).map(|story| story.id));
        // The site's incident was this source's too, if all had stopped or it now lists the unclaimed stories.
        let recovers = fresh.iter().any(|story| peers.unclaimed.contains(&story.id)) || stopped::open(inputs).is_some();
        let of_site = if recovers { inputs.incident(None, Kind::Stale) } else { None };
        skipped = move_on(state, &before, poll, &fresh, open.or(of_site));
    }
    let view = state.view(source, poll.at, recent, inputs);
    skipped.extend(state.witnesses.learn(&view));
    judgement.skipped_by_choice |= !skipped.is_empty() && !poll.overflowed && !poll.timing.gap;
    judgement.misses.extend(skipped.into_iter().map(|story| Miss { story, source: id }));
    let expected = state.witnesses.await_new(&view);
    state.rhythm.count(&view, peers, fresh.is_empty() && !poll.timing.resumes);
    state.guard = match source.config.stale_after {
        Some(_) => Guard::Fixed,
        None if peers.count() == 1 => Guard::Site,
        None if state.witnesses.are_working(peers) => Guard::Witnesses,
        None if state.rhythm.is_learned(poll.at) => Guard::Rhythm,
        None => Guard::Learning,
    };
    state.unlabelled =
        source.config.channel == Channel::Category && !source.is_home && state.witnesses.are_unlabelled();

    if !fresh.is_empty() {
        if let Some(incident) = open {
            judgement.resolve(incident, backlog);
        }
    } else if !poll.timing.resumes {
        judge_silence(state, poll, &expected, peers, &view, judgement);
    }
}

/// Rules on a source whose good poll showed nothing fresh, or first asks for a second opinion.
fn judge_silence(
    state: &mut Freshness,
    poll: &GoodPoll,
    expected: &[Awaited],
    peers: &Peers,
    view: &View,
    judgement: &mut Judgement,
) {
    let (id, stale_after, inputs) = (view.source.id, view.source.config.stale_after, view.inputs);
    if let Some(hidden) = poll.bypassed.and_then(|bypassed| bypassed.hidden.as_ref()) {
        origin::hear(state, &hidden.known, peers, view);
    }
    let mut overdue = if stale_after.is_some() { Vec::new() } else { state.overdue(view) };
    overdue.retain(|story| !peers.is_ahead_of_site(story));
    let earlier = inputs.stale(Some(id)).map(|(_, stale)| stale);
    let bypass = poll.bypassed.map(|bypassed| bypassed.result.clone()).or_else(|| earlier?.bypass.clone());
    let hit = lacked(state, expected, view);
    let reason = staleness(state, stale_after, &overdue, bypass.as_ref(), peers, view, hit.len());

    let first_overdue = overdue.first().map(|awaited| awaited.id);
    let newly_overdue = first_overdue.is_some() && first_overdue != state.witnesses.probed;
    let about_to_open = earlier.is_none() && (reason.is_some() || newly_overdue);
    if about_to_open && inputs.round.is_accepted(view.source, Kind::Stale) {
        // Nobody is to be told, so the source is not asked again at every round.
        return judgement.verdicts.push(Verdict { source: Some(id), kind: Kind::Stale, ruling: Ruling::Accepted });
    } else if poll.bypassed.is_some() {
        state.witnesses.probed = first_overdue;
        state.witnesses.asked = poll.at;
    } else if about_to_open || bypass::is_source_due(state, view) {
        judgement.ask_past_cache(id, overdue.iter().map(|awaited| awaited.id).collect());
        return;
    }
    let ruling = match (reason, earlier) {
        (Some(reason), _) => {
            let first_missing = overdue.first().map(|awaited| awaited.time);
            let since = first_missing.or(state.silence.last_broken).or(view.source.first_poll).unwrap_or(poll.at);
            Ruling::wrong(since, evidence(reason, state, poll, bypass)).hitting(hit)
        }
        (None, Some(earlier)) if no_longer_applies(&earlier.reason, state, stale_after) => Ruling::Right,
        (None, None) if overdue.iter().any(|story| !state.witnesses.is_guess(story)) => Ruling::Turning,
        (None, None) if stale_after.is_some_and(|limit| state.silence.watched + inputs.interval() >= limit) => {
            Ruling::Turning
        }
        (None, _) => return,
    };
    judgement.verdicts.push(Verdict { source: Some(id), kind: Kind::Stale, ruling });
}

/// Every story that is known to be overdue here, those beyond the awaited ones too.
fn lacked(state: &Freshness, expected: &[Awaited], view: &View) -> Vec<StoryId> {
    let awaited = state.witnesses.awaited.iter().filter(|story| state.is_overdue(story, view));
    let beyond = expected.iter().filter(|story| state.is_past_due(story, view));
    let last_awaited = state.witnesses.awaited.iter().map(|story| story.id).max();
    awaited.chain(beyond.filter(|story| Some(story.id) > last_awaited)).map(|story| story.id).collect()
}

fn evidence(reason: Staleness, state: &Freshness, poll: &GoodPoll, bypass: Option<Bypass>) -> FreshnessEvidence {
    let mut stale = Stale { last_fresh_link: state.silence.last_broken, bypass, ..poll.stale(reason) };
    let made = poll.answer.and_then(|answer| Some(poll.at - cache::age(&answer.cache)?));
    stale.copy_predates = made.zip(stale.missing().first()).is_some_and(|(made, first)| made < first.since);
    FreshnessEvidence::Stale(stale)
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
    let (witnesses, alerts) = (&state.witnesses, view.inputs.alerts());
    let guessed = overdue.iter().all(|story| witnesses.is_guess(story));
    let stalled =
        state.silence.watched >= if guessed { alerts.late_after * SILENCE_FOR_GUESSES } else { alerts.missing_after };
    if proven || (stalled && (witnesses.convict(overdue) || witnesses.convict_alone(overdue, peers))) {
        let missing = view.inputs.name(overdue.iter().map(|awaited| (awaited.id, awaited.time)));
        return Some(Staleness::Witnessed { missing, count: lacked as u32, by_hints: guessed && !proven });
    }
    // The site's incident names this section among its suspects, and one freeze is one incident.
    if peers.unclaimed.last().is_some_and(|id| *id > state.newest.id)
        && view.inputs.stale(Some(view.source.id)).is_none()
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

/// The missing stories were all withdrawn, or the limit that was passed has been changed.
fn no_longer_applies(reason: &Staleness, state: &Freshness, stale_after: Option<Span>) -> bool {
    match (reason, stale_after) {
        (Staleness::Limit { limit, configured: true }, _) => stale_after != Some(*limit),
        (_, Some(_)) => true,
        (Staleness::Witnessed { .. }, None) => state.witnesses.awaited.is_empty(),
        _ => false,
    }
}

/// The source lists stories, but long after they came out.
pub fn late(watched: &mut Watched, inputs: &Inputs) -> Option<Verdict<FreshnessEvidence>> {
    let (poll, limit, delays) = (watched.poll?, inputs.alerts().late_after, &mut watched.state.delays);
    if inputs.incident(Some(watched.source.id), Kind::Late).is_some()
        && let Some(last_late) = delays.iter().rposition(|delay| delay.length > limit)
        && last_late + 1 < delays.len()
        && poll.at - delays[last_late].at >= LATE_FORGOTTEN_AFTER
    {
        delays.drain(..=last_late);
    }
    let samples: Vec<_> = watched.state.delays.iter().copied().collect();
    let evidence = |median| {
        FreshnessEvidence::Late(Late { median, limit, answer: poll.answer.cloned(), or_zone: or_zone(inputs) })
    };
    warnings::by_median(watched.source.id, Kind::Late, inputs.open, &samples, limit, evidence)
}

/// The whole hours after their stated times at which the site's latest stories were all first seen.
fn or_zone(inputs: &Inputs) -> Option<Span> {
    let delays = inputs.stories.recent().iter().rev().filter_map(|story| Some(story.first_seen - story.published?));
    let delays: Vec<_> = delays.take(SAMPLES_TO_KNOW).collect();
    let hours = Span::hours(delays.first()?.ratio(Span::hours(1)).round() as i64);
    let is_near = |delay: &Span| (*delay - hours).max(hours - *delay) <= inputs.interval() + Span::minutes(5);
    ((Span::hours(1)..=LONGEST_STEADY_LAG).contains(&hours) && delays.iter().all(is_near)).then_some(hours)
}
