//! Every list has stopped. Each source awaits stories that the CMS has told of, and none has shown a later one.
//! That is one incident of the site, which the sources' witnesses decide together.

use std::collections::BTreeMap;

use super::hidden;
use super::inputs::{Inputs, Watched};
use super::judgement::Judgement;
use super::peers::Peers;
use super::view::SAMPLES_TO_KNOW;
use super::witnesses::BEYOND_DOUBT;
use crate::core::{Incident, Kind, Ruling, Span, StoryId, Time, Verdict};
use crate::freshness::evidence::{FreshnessEvidence, Stale, Staleness};
use crate::freshness::state::{Freshness, Output};

/// Later stories count before they are overdue, so that a slow afternoon is told as soon as a busy one.
const FEWEST_OVERDUE: usize = 2;

/// A story, by the source that is surest to list it.
struct Waiting {
    since: Time,
    skip_chance: f32,
    is_overdue: bool,
}

pub fn open<'a>(inputs: &'a Inputs) -> Option<(&'a Incident<FreshnessEvidence>, &'a Stale)> {
    inputs.stale(None).filter(|(_, stale)| matches!(stale.reason, Staleness::Stopped { .. }))
}

pub fn judge(output: &mut Output, sources: &[Watched], peers: &Peers, inputs: &Inputs, judgement: &mut Judgement) {
    output.allowance = sources.iter().map(|watched| allowance(watched.state, inputs)).min().unwrap_or_default();
    output.waiting = 0;
    let open = open(inputs);
    let listed = || sources.iter().filter_map(|watched| watched.poll.as_ref()).flat_map(|poll| poll.listed);
    if inputs.news.shown > 0 && listed().next().is_some() {
        let waited = listed().filter(|story| story.first_seen + inputs.interval() < inputs.now()).map(|story| story.id);
        return open.map_or((), |(incident, _)| judgement.resolve(incident, waited));
    }
    let waiting = waiting(sources, peers, inputs);
    output.waiting = waiting.values().filter(|it| it.since + inputs.alerts().missing_after <= inputs.now()).count();
    let Some((first, oldest)) = waiting.first_key_value() else {
        return open.map_or((), |(incident, _)| judgement.resolve(incident, []));
    };
    let overdue: Vec<_> = waiting.iter().filter(|(_, story)| story.is_overdue).map(|(id, _)| *id).collect();
    let chance: f32 = waiting.values().map(|story| story.skip_chance).product();
    let convicts = overdue.len() >= FEWEST_OVERDUE && chance <= BEYOND_DOUBT && inputs.stale(None).is_none();
    let Some(asked) = hidden::candidate(sources, 0, peers).or(sources.first()) else { return };
    let Some(poll) = asked.poll.as_ref().filter(|poll| !poll.timing.resumes && (convicts || open.is_some())) else {
        return;
    };
    let bypass = poll.bypassed.map(|bypassed| bypassed.result.clone()).or_else(|| open?.1.bypass.clone());
    if bypass.is_none() {
        return judgement.ask_past_cache(asked.source.id, overdue);
    }
    // A source awaits only so many.
    let later = inputs.stories.recent().iter().filter(|story| story.id > *first && !waiting.contains_key(&story.id));
    let later = later.filter(|story| story.is_announced() && story.listed.is_empty() && story.is_live(inputs.now()));
    let hit: Vec<_> = waiting.keys().copied().chain(later.map(|story| story.id)).collect();
    let reason = Staleness::Stopped {
        url: asked.source.config.url.to_string(),
        missing: inputs.name(waiting.iter().map(|(id, story)| (*id, story.since))),
        count: hit.len() as u32,
    };
    let last_fresh_link = output.silence.last_broken;
    let stale = Stale { last_fresh_link, bypass, ..poll.stale(reason) };
    let ruling = Ruling::wrong(oldest.since, FreshnessEvidence::Stale(stale)).hitting(hit);
    judgement.verdicts.push(Verdict { source: None, kind: Kind::Stale, ruling });
}

/// Before the CMS told of stories, a site that is rebuilt hourly showed that only in its delays.
fn allowance(source: &Freshness, inputs: &Inputs) -> Span {
    let usual = source.usual_delay().max(source.longest_delay() - inputs.interval() * 2);
    let allowance = usual + inputs.alerts().missing_after;
    if source.lags.len() < SAMPLES_TO_KNOW { allowance.max(inputs.first_patience()) } else { allowance }
}

fn waiting(sources: &[Watched], peers: &Peers, inputs: &Inputs) -> BTreeMap<StoryId, Waiting> {
    let mut waiting = BTreeMap::new();
    for Watched { source, state, .. } in sources {
        let allowance = allowance(state, inputs);
        for story in state.witnesses.awaited.iter().filter(|story| peers.is_ahead_of_site(story)) {
            let due = story.start.max(state.resumed) + allowance;
            let known =
                waiting.entry(story.id).or_insert(Waiting { since: story.time, skip_chance: 1.0, is_overdue: false });
            known.skip_chance = known.skip_chance.min(state.witnesses.skip_chance(story));
            known.is_overdue |= source.last_good.is_some_and(|looked| story.noticed < looked && due <= looked);
        }
    }
    waiting
}
