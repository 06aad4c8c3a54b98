//! Whether a source still exposes fresh links: by a fixed limit, by witnesses, or by rhythm.

use super::calendar::Hour;
use super::peers::Peers;
use super::witnesses::View;
use super::{Doubt, Judgement, Polled, Round, Watched, origin, remember, warnings};
use crate::model::article::{Article, percentile};
use crate::model::incident::{Bypass, Evidence, Incident, Kind, Missing, Ruling, Stale, Staleness, Verdict};
use crate::model::summary::{Awaited, Freshness, Guard, Newest, Recent};
use crate::model::{SourceId, Span, Time};

const LAG_SAMPLES: usize = 30;
/// The longest delay that counts as usual: articles leave the site's summary not long after.
const LONGEST_USUAL: Span = Span::hours(4);
/// A second freeze this short within a day is a habit, such as an hourly rebuild.
const SHORT_FREEZE: Span = Span::hours(2);
const HEADLINES: usize = 10;

impl Freshness {
    pub fn usual_delay(&self) -> Span {
        let mut lags: Vec<_> = self.lags.iter().copied().collect();
        lags.sort_unstable();
        percentile(&lags, 90).unwrap_or_default().min(LONGEST_USUAL)
    }

    fn view<'a>(&self, source: SourceId, at: Time, recent: &'a [Recent], round: &'a Round) -> View<'a> {
        View {
            source,
            at,
            newest: self.newest,
            allowance: self.usual_delay() + round.alerts.missing_after,
            recent,
            round,
        }
    }

    fn overdue(&self, view: &View) -> Vec<Awaited> {
        self.witnesses.overdue(view.at, view.allowance, self.resumed)
    }
}

pub fn judge(source: &mut Watched, recent: &[Recent], peers: &Peers, round: &Round, judgement: &mut Judgement) {
    let Watched { id, stale_after, summary, poll } = source;
    let (id, state) = (*id, &mut summary.freshness);
    state.witnesses.awaited.retain(|awaited| !round.withdrawn.contains(&awaited.id));
    let Some(poll) = poll.as_ref().filter(|poll| poll.failure.is_none()) else { return };
    let open = round.incident(Some(id), Kind::Stale);

    let previous = keep_time(state, poll, recent, round);
    let is_fresh = |article: &&Article| article.id > state.newest.id || article.origin() > state.newest.time;
    let fresh: Vec<_> = poll.listed.iter().filter(is_fresh).collect();
    judgement.fresh_links.insert(id, if previous.is_some() { poll.listed.len() as u32 } else { 0 });
    let mut skipped = Vec::new();
    if let Some(previous) = previous.filter(|_| !fresh.is_empty()) {
        let before = state.view(id, previous, recent, round);
        skipped = move_on(state, &before, poll, &fresh, open);
    }
    let view = state.view(id, poll.at, recent, round);
    skipped.extend(state.witnesses.learn(&view));
    judgement.skipped_by_choice |= !skipped.is_empty() && !poll.overflowed && !poll.timing.gap;
    judgement.misses.extend(skipped.into_iter().map(|article| (article, id)));
    state.witnesses.await_new(&view);
    state.rhythm.count(&view, peers, fresh.is_empty() && !poll.timing.resumes);
    state.guard = match stale_after {
        Some(_) => Guard::Fixed,
        None if peers.count() == 1 => Guard::Site,
        None if state.witnesses.are_working(peers) => Guard::Witnesses,
        None if state.rhythm.is_learned(poll.at) => Guard::Rhythm,
        None => Guard::Learning,
    };

    if !fresh.is_empty() {
        judgement.verdicts.extend(open.map(|_| Verdict::right(Some(id), Kind::Stale)));
        return;
    }
    if poll.timing.resumes {
        return;
    }
    if let Some(hidden) = &poll.hidden {
        origin::hear(state, hidden, peers, &view);
    }
    let overdue = if stale_after.is_some() { Vec::new() } else { state.overdue(&view) };
    let earlier = open.and_then(|incident| match &incident.evidence {
        Evidence::Stale(stale) => Some(stale),
        _ => None,
    });
    let bypass = poll.bypass.clone().or_else(|| earlier?.bypass.clone());
    let reason = staleness(state, *stale_after, &overdue, bypass.as_ref(), peers, &view);

    let first_overdue = overdue.first().map(|awaited| awaited.id);
    let newly_overdue = first_overdue.is_some() && first_overdue != state.witnesses.probed;
    let worth_asking = reason.is_some() || newly_overdue || origin::is_due(state, &view);
    if poll.bypass.is_some() {
        (state.witnesses.probed, state.witnesses.asked) = (first_overdue, poll.at);
    } else if open.is_none() && worth_asking {
        judgement.doubts.push(Doubt { source: id, overdue: overdue.iter().map(|awaited| awaited.id).collect() });
        return;
    }
    let ruling = match (reason, earlier) {
        (Some(reason), _) => {
            let last_fresh_link = state.silence.last_broken;
            let since = overdue.first().map(|awaited| awaited.time).or(last_fresh_link).or(summary.first_poll);
            let stale = Stale { last_fresh_link, answer: poll.answer.clone(), bypass, ..Stale::of(reason) };
            Ruling::wrong(since.unwrap_or(poll.at), Evidence::Stale(stale))
        }
        (None, Some(earlier)) if has_lost_its_ground(&earlier.reason, state, *stale_after) => Ruling::Right,
        (None, None) if !overdue.is_empty() => Ruling::Turning,
        (None, None) if stale_after.is_some_and(|limit| state.silence.watched + round.interval >= limit) => {
            Ruling::Turning
        }
        (None, _) => return,
    };
    judgement.verdicts.push(Verdict { source: Some(id), kind: Kind::Stale, ruling });
}

/// Adds the time since the previous good poll to the silence, and returns that poll's time.
fn keep_time(state: &mut Freshness, poll: &Polled, recent: &[Recent], round: &Round) -> Option<Time> {
    // These two can only be ahead after the clock was set back.
    state.newest.time = state.newest.time.min(poll.at);
    state.resumed = state.resumed.min(poll.at);
    state.witnesses.awaited.retain(|awaited| awaited.noticed <= poll.at);
    let Some(previous) = poll.timing.after else {
        let id = recent.last().map_or(state.newest.id, |article| article.id);
        state.newest = Newest { id, time: poll.at };
        (state.witnesses.learned_up_to, state.rhythm.counted_up_to) = (id, id);
        state.witnesses.awaited.clear();
        return None;
    };
    if poll.timing.resumes {
        state.resumed = poll.at;
    } else {
        state.silence.lengthen(poll.at - previous, Hour::of(poll.at, round.zone));
    }
    Some(previous)
}

/// Ends the silence, and learns from it unless it was a freeze. `before` is the source as of its
/// previous good poll. Returns the witnessed articles that it passed over.
fn move_on(
    state: &mut Freshness,
    before: &View,
    poll: &Polled,
    fresh: &[&Article],
    open: Option<&Incident>,
) -> Vec<crate::model::ArticleId> {
    let round = before.round;
    let was_overdue = state.overdue(before);
    let lags =
        fresh.iter().map(|article| (before.at - round.start(article.published, article.first_seen)).max(Span::ZERO));
    let lag = lags.max().unwrap_or_default();
    let backlog = lag > before.allowance || poll.overflowed;
    let harmless = open.is_none() && !backlog;
    for article in fresh {
        state.newest = Newest { id: state.newest.id.max(article.id), time: state.newest.time.max(article.origin()) };
    }
    let view = state.view(before.source, poll.at, before.recent, round);
    let skipped = state.witnesses.end_silence(&view, poll, &was_overdue, harmless);
    let just_published =
        |article: &&Article| article.published.is_some_and(|time| time + before.allowance >= before.at);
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
        let again = short && state.short_freeze.is_some_and(|last| poll.at - last <= Span::hours(4));
        state.short_freeze = short.then_some(poll.at);
        if again || state.witnesses.convict(&state.overdue(&view)) {
            (0..LAG_SAMPLES / 5).for_each(|_| remember(&mut state.lags, lag, LAG_SAMPLES));
        }
    } else {
        remember(&mut state.lags, lag, LAG_SAMPLES);
        let mut origins: Vec<_> = fresh.iter().map(|article| article.origin()).collect();
        origins.sort_unstable_by(|a, b| b.cmp(a));
        if let Some(origin) = percentile(&origins, 50) {
            remember(&mut state.delays, (poll.at, poll.at - origin, origin < before.at), warnings::SAMPLES);
        }
    }
    skipped
}

fn staleness(
    state: &Freshness,
    limit: Option<Span>,
    overdue: &[Awaited],
    bypass: Option<&Bypass>,
    peers: &Peers,
    view: &View,
) -> Option<Staleness> {
    if let Some(limit) = limit {
        return (state.silence.watched >= limit).then_some(Staleness::Limit { limit, configured: true });
    }
    let proven = matches!(bypass, Some(Bypass::Newer(_))) && !overdue.is_empty();
    let stalled = state.silence.watched >= view.round.alerts.missing_after;
    if proven || (stalled && (state.witnesses.convict(overdue) || state.witnesses.convict_alone(overdue, peers))) {
        let named = overdue.iter().filter_map(|awaited| Some((awaited, view.round.awaited.get(&awaited.id)?)));
        let missing = named.map(|(awaited, article)| Missing {
            url: article.url.clone(),
            title: article.title.clone(),
            since: awaited.time,
        });
        return Some(Staleness::Witnessed { missing: missing.take(HEADLINES).collect(), count: overdue.len() as u32 });
    }
    let elsewhere = state.rhythm.pending.total();
    match state.guard {
        Guard::Rhythm if state.rhythm.is_improbable() => Some(Staleness::Rhythm {
            expected: state.rhythm.signs.expected.round() as u32,
            unclaimed: elsewhere.unclaimed as u32,
        }),
        // If the rest of the site is silent too, that is one `quiet` incident.
        Guard::Learning if elsewhere.site >= 10.0 => {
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
