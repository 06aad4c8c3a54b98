//! A whole site frozen in a cache. No channel shows anything new, so no witness can speak; but one
//! busy source, asked past the cache, lists stories that newsmon has never met.

use super::calendar::Hour;
use super::peers::Peers;
use super::round::{Doubt, HEADLINES, Judgement, Polled, Round, Unmet, Watched};
use super::view::{LONGEST_USUAL, SAMPLES_TO_KNOW};
use crate::alerts::evidence::Evidence;
use crate::core::incident::Verdict;
use crate::core::stats::percentile;
use crate::core::{Channel, Kind, Span, Time};
use crate::freshness::evidence::{Bypass, Missing, Stale, Staleness};
use crate::freshness::state::{Freshness, Output, Probe, Suspicion};
use crate::monitor::summary::SiteSummary;

/// A shorter silence could not yet have hidden a story for long enough to matter.
const FIRST_PROBE: Span = Span::minutes(20);
/// With a second probe to confirm it, and polls to wait for, a freeze is still told within the hour.
const GAP_AT_WORK: Span = Span::minutes(35);
const GAP_AT_REST: Span = Span::hours(2);
/// An hour of the day that brings fewer articles than this is one of rest.
const RESTING_RATE: f32 = 0.1;
/// One cache may ignore the parameter where another does not, so this many sources take turns.
const CANDIDATES: usize = 3;
/// A link that is dated this long before the silence is from the archive, whatever zone it is in.
const ARCHIVE: Span = Span::days(1);

pub fn judge(site: &mut SiteSummary, sources: &[Watched], peers: &Peers, round: &Round, judgement: &mut Judgement) {
    let open = round.stale(None).filter(|(_, stale)| matches!(stale.reason, Staleness::Hidden { .. }));
    let output = &mut site.output;
    if round.arrivals > 0 || output.probe.asked.is_some_and(|asked| asked > round.now) {
        output.probe = Probe { turn: output.probe.turn, ..Probe::default() };
    }
    if round.arrivals > 0 {
        if let Some((incident, _)) = open {
            let shown_now = site.recent.iter().filter(|story| story.first_seen > incident.opened);
            let backlog =
                shown_now.filter(|story| story.published.is_none_or(|time| time + round.interval < round.now));
            judgement.resolve(incident, backlog.map(|story| story.id));
        }
        return;
    }
    if output.silence.watched < FIRST_PROBE {
        return;
    }
    let Some(source) = candidate(sources, output.probe.turn, peers, round) else { return };
    let Some(poll) = source.poll.as_ref().filter(|poll| poll.failure.is_none() && !poll.timing.resumes) else { return };
    let patience = patience(&source.summary.freshness, round);
    if !is_due(output, patience, open.is_some(), round) {
        return;
    }
    if poll.bypass.is_none() {
        judgement.doubts.push(Doubt { source: source.id, overdue: Vec::new() });
        return;
    }

    let silent_since = round.now - output.silence.watched;
    output.probe.still_cached = poll.bypass == Some(Bypass::StillCached);
    let last_asked = output.probe.asked.replace(round.now);
    let is_news = |link: &&Unmet| link.published.or(link.dated).is_none_or(|time| time > silent_since - ARCHIVE);
    let unmet: Vec<_> = poll.unmet.iter().flatten().filter(is_news).collect();
    if unmet.is_empty() {
        output.probe.suspicion = None;
        if poll.unmet.is_none() || output.probe.still_cached {
            output.probe.turn = output.probe.turn.wrapping_add(1);
        } else {
            open.into_iter().for_each(|(incident, _)| judgement.resolve(incident, []));
        }
        return;
    }
    // A story that claims to be older than the last look that lacked it is backdated, or in another zone.
    let plausible = last_asked.unwrap_or(silent_since)..=round.now;
    let since = unmet.iter().filter_map(|link| link.published).filter(|time| plausible.contains(time)).min();
    let suspicion = output.probe.suspicion.get_or_insert_with(|| Suspicion::since(since.unwrap_or(round.now)));
    suspicion.hear(&unmet);
    let convicts = suspicion.confirmed && round.now - suspicion.since >= patience;
    if open.is_some() || (convicts && round.stale(None).is_none()) {
        let missing = open.map_or_else(|| suspicion.oldest.clone(), |(_, stale)| stale.missing().to_vec());
        let count = suspicion.count.max(open.map_or(0, |(_, stale)| stale.affected(0)));
        let reason = Staleness::Hidden { url: round.profiles[&source.id].url.to_string(), missing, count };
        let stale = evidence(reason, output.silence.last_broken, poll, unmet.len());
        judgement.verdicts.push(Verdict::wrong(None, Kind::Stale, suspicion.since, stale));
    }
}

/// A source that lists everything, and then a feed, which is one small file with dates.
fn candidate<'a>(sources: &'a [Watched], turn: u8, peers: &Peers, round: &Round) -> Option<&'a Watched> {
    let mut sound: Vec<_> =
        sources.iter().filter(|source| source.stale_after.is_none() && peers.is_sound(source.id)).collect();
    sound.sort_by_key(|source| {
        let channel = round.profiles[&source.id].channel;
        let output = source.summary.freshness.rhythm.learned.total().own as u32;
        (!peers.is_broad(source.id), channel != Channel::Feed, channel == Channel::Category, std::cmp::Reverse(output))
    });
    sound.get(usize::from(turn) % sound.len().clamp(1, CANDIDATES)).copied()
}

/// How long a story may stay hidden. A cache that is renewed at fixed times hides its oldest story
/// for twice as long as its median one.
fn patience(source: &Freshness, round: &Round) -> Span {
    let mut delays: Vec<_> = source.delays.iter().map(|(_, delay, _)| *delay).collect();
    delays.sort_unstable();
    let usual = (percentile(&delays, 90).unwrap_or_default() * 2).min(LONGEST_USUAL) + round.alerts.late_after;
    if delays.len() < SAMPLES_TO_KNOW { usual.max(round.first_patience()) } else { usual }
}

fn is_due(output: &Output, patience: Span, open: bool, round: &Round) -> bool {
    let Some(asked) = output.probe.asked else { return true };
    let waited = round.now - asked;
    if let Some(suspicion) = output.probe.suspicion.as_ref().filter(|_| !open) {
        let decisive = suspicion.since + patience;
        if asked < decisive || suspicion.probes == 1 {
            return round.now >= decisive && waited >= round.alerts.missing_after;
        }
    }
    let silence = output.silence.watched - waited;
    let longest = match output.usual_rate(Hour::of(round.now, round.zone)) {
        _ if open => GAP_AT_WORK,
        Some(rate) if rate >= RESTING_RATE => GAP_AT_WORK,
        Some(_) => GAP_AT_REST,
        // In the first days, a long silence is the only sign of a night.
        None => Span::millis(silence.as_millis() / 3).clamp(GAP_AT_WORK, GAP_AT_REST),
    };
    waited >= silence.clamp(FIRST_PROBE, longest)
}

impl Suspicion {
    fn since(since: Time) -> Self {
        Self { since, ..Self::default() }
    }

    /// Links without dates may be a page's random picks, or another list that the parameter brings
    /// up. Only a live list both keeps some and gains some.
    fn hear(&mut self, unmet: &[&Unmet]) {
        let gained: Vec<_> = unmet.iter().rev().filter(|link| !self.links.contains(&link.key)).collect();
        let dated = unmet.iter().any(|link| link.published.is_some());
        self.confirmed |= self.probes > 0 && (dated || (1..unmet.len()).contains(&gained.len()));
        self.probes = self.probes.saturating_add(1);
        self.count = self.count.saturating_add(gained.len() as u32);
        self.oldest.extend(gained.iter().map(|link| Missing {
            url: link.url.clone(),
            title: link.title.clone(),
            since: link.published.map_or(self.since, |time| time.max(self.since)),
        }));
        self.oldest.sort_by_key(|article| article.since);
        self.oldest.truncate(HEADLINES);
        self.links = unmet.iter().map(|link| link.key).collect();
    }
}

fn evidence(reason: Staleness, last_fresh_link: Option<Time>, poll: &Polled, hidden: usize) -> Evidence {
    let bypass = Some(Bypass::Newer(hidden as u32));
    Evidence::Stale(Stale { last_fresh_link, answer: poll.answer.clone(), bypass, ..Stale::of(reason) })
}
