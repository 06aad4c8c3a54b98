//! A whole site frozen in a cache. No channel shows anything new, so no witness can speak; but one
//! busy source, asked past the cache, lists stories that newsmon has never met.

use std::collections::BTreeSet;

use super::bypass::{self, Unmet};
use super::inputs::{GoodPoll, Inputs, Watched};
use super::judgement::Judgement;
use super::peers::Peers;
use super::stopped;
use super::view::SAMPLES_TO_KNOW;
use crate::core::{Channel, Kind, Span, Time, Verdict};
use crate::freshness::evidence::{Bypass, FreshnessEvidence, Missing, Stale, Staleness};
use crate::freshness::state::{Freshness, Output, Probe, Suspicion};

/// One cache may ignore the parameter where another does not, so this many sources take turns.
const CANDIDATES: usize = 3;
/// Days of a large paper. The incident holds them, and every round reads that.
const MOST_NAMED: usize = 1000;
/// A link that is dated this long before the silence is from the archive, whatever zone it is in.
const ARCHIVE: Span = Span::days(1);

pub fn judge(output: &mut Output, sources: &[Watched], peers: &Peers, inputs: &Inputs, judgement: &mut Judgement) {
    let open = inputs.stale(None).filter(|(_, stale)| matches!(stale.reason, Staleness::Hidden { .. }));
    if inputs.news.shown > 0 || output.probe.asked.is_some_and(|asked| asked > inputs.now()) {
        output.probe = Probe { turn: output.probe.turn, ..Probe::default() };
    }
    if inputs.news.shown > 0 {
        if let Some((incident, _)) = open {
            let shown_now = inputs.stories.recent().iter().filter(|story| story.first_seen > incident.opened);
            let backlog =
                shown_now.filter(|story| story.published.is_none_or(|time| time + inputs.interval() < inputs.now()));
            judgement.resolve(incident, backlog.map(|story| story.id));
        }
        return;
    }
    if output.silence.watched < bypass::FIRST_PROBE || stopped::open(inputs).is_some() {
        return;
    }
    let Some(watched) = candidate(sources, output.probe.turn, peers) else { return };
    let Some(poll) = watched.poll.as_ref().filter(|poll| !poll.timing.resumes) else { return };
    let patience = patience(watched.state, inputs);
    if !bypass::is_site_due(output, patience, open.is_some(), inputs) {
        return;
    }
    let Some(bypassed) = poll.bypassed else { return judgement.ask_past_cache(watched.source.id, Vec::new()) };
    let silent_since = inputs.now() - output.silence.watched;
    output.probe.still_cached = bypassed.result == Bypass::StillCached;
    let last_asked = output.probe.asked.replace(inputs.now());
    let is_news = |link: &&Unmet| link.published.or(link.dated).is_none_or(|time| time > silent_since - ARCHIVE);
    let unmet: Vec<_> = bypassed.hidden.iter().flat_map(|hidden| &hidden.unmet).filter(is_news).collect();
    if unmet.is_empty() {
        output.probe.suspicion = None;
        if bypassed.hidden.is_none() || output.probe.still_cached {
            output.probe.turn = output.probe.turn.wrapping_add(1);
        } else if let Some((incident, _)) = open
            && !watched.state.witnesses.awaited.iter().any(|story| peers.is_ahead_of_site(story))
        {
            judgement.resolve(incident, []);
        }
        return;
    }
    // A story that claims to be older than the last look that lacked it is backdated, or in another zone.
    let plausible = last_asked.unwrap_or(silent_since)..=inputs.now();
    let since = unmet.iter().filter_map(|link| link.published).filter(|time| plausible.contains(time)).min();
    let suspicion = output.probe.suspicion.get_or_insert_with(|| Suspicion::since(since.unwrap_or(inputs.now())));
    suspicion.hear(&unmet);
    let convicts = suspicion.confirmed && inputs.now() - suspicion.since >= patience;
    if open.is_some() || (convicts && inputs.stale(None).is_none()) {
        let mut missing = open.map(|(_, stale)| stale.missing().to_vec()).unwrap_or_default();
        let named: BTreeSet<_> = missing.iter().map(|story| story.url.clone()).collect();
        missing.extend(suspicion.oldest.iter().filter(|story| !named.contains(&story.url)).cloned());
        missing.truncate(MOST_NAMED);
        let count = suspicion.count.max(open.map_or(0, |(_, stale)| stale.affected(0)));
        let reason = Staleness::Hidden { url: watched.source.config.url.to_string(), missing, count };
        let stale = evidence(reason, output.silence.last_broken, poll, unmet.len());
        judgement.verdicts.push(Verdict::wrong(None, Kind::Stale, suspicion.since, stale));
    }
}

/// A source that lists everything, and then a feed, which is one small file with dates.
pub fn candidate<'a>(sources: &'a [Watched], turn: u8, peers: &Peers) -> Option<&'a Watched<'a>> {
    let is_sound = |Watched { source, .. }: &&Watched| source.config.stale_after.is_none() && peers.is_sound(source.id);
    let mut sound: Vec<_> = sources.iter().filter(is_sound).collect();
    sound.sort_by_key(|Watched { source, state, .. }| {
        let (channel, output) = (source.config.channel, state.rhythm.learned.total().own as u32);
        (!peers.is_broad(source.id), channel != Channel::Feed, channel == Channel::Category, std::cmp::Reverse(output))
    });
    sound.get(usize::from(turn) % sound.len().clamp(1, CANDIDATES)).copied()
}

/// How long a story may stay hidden.
fn patience(source: &Freshness, inputs: &Inputs) -> Span {
    let usual = source.longest_delay() + inputs.alerts().late_after;
    if source.delays.len() < SAMPLES_TO_KNOW { usual.max(inputs.first_patience()) } else { usual }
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
        self.oldest.sort_by_key(|story| story.since);
        self.oldest.truncate(MOST_NAMED);
        self.links = unmet.iter().map(|link| link.key).collect();
    }
}

fn evidence(reason: Staleness, last_fresh_link: Option<Time>, poll: &GoodPoll, hidden: usize) -> FreshnessEvidence {
    let bypass = Some(Bypass::Newer(hidden as u32));
    FreshnessEvidence::Stale(Stale { last_fresh_link, bypass, ..poll.stale(reason) })
}
