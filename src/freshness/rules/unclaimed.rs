//! Stories that reach no section. Where nearly every story reaches one, a run of unclaimed ones shows
//! that a section has frozen, although without labels nothing says which.
//!
//! The run is weighed by a cumulative sum (CUSUM) of the odds that a section is frozen.

use super::bypass;
use super::inputs::{Inputs, Watched};
use super::judgement::Judgement;
use super::peers::Peers;
use crate::core::{Incident, Kind, Ruling, Span, StoryId, Time, Verdict};
use crate::freshness::evidence::{FreshnessEvidence, Stale, Staleness, Suspect};
use crate::freshness::state::{Guard, Unclaimed, UnclaimedRun, WorstRun};
use crate::stories::state::Recent;

/// The odds that convict, as a natural logarithm: three unclaimed stories close together on a spotless site, and
/// six or more at the highest rate. At 8, real papers' publishing times began to raise false alarms.
const THRESHOLD: f32 = 10.0;
/// The threshold stays this far above the worst harmless run, which is forgotten over weeks.
const MARGIN: f32 = 1.5;
const WORST_FADES: Span = Span::days(30);
/// The share of the site's stories that a frozen section is taken to have: a typical large desk's.
const FROZEN_SHARE: f32 = 0.2;
/// Even a spotless site is allowed an unclaimed story in 200 stories. Above the highest rate, an unwatched
/// desk's busy hour looks like a freeze.
const LOWEST_RATE: f32 = 0.005;
const HIGHEST_RATE: f32 = 0.07;
/// An unwatched desk's batch is one event, so the unclaimed stories of one poll count as no more than this,
/// or than the stories beside them that reached their sections.
const MOST_AT_ONCE: f32 = 3.0;
/// A whole day shows the site's daily batches, and fewer stories than this do not show a rate.
const TIME_TO_LEARN: Span = Span::days(1);
const STORIES_TO_LEARN: f32 = 40.0;
/// Counts are halved at this many stories, so that old habits fade.
const MEMORY: f32 = 2000.0;
/// A section is a suspect if it was silent through this many unclaimed stories, and through half of all.
const FEWEST_UNCLAIMED: usize = 3;
/// How many times its usual output the unclaimed stories may be, for a section to be accused and to stay a
/// suspect. Desks have busy days; far more unclaimed stories than that come from a desk that is not watched.
const TO_ACCUSE: f32 = 3.0;
const TO_SUSPECT: f32 = 10.0;
/// One slow section may hold up the count for no longer than this.
const LONGEST_LAG: Span = Span::hours(1);
/// A page that recovers lists its newest stories, so only the newest unclaimed ones are needed to see that.
const MOST_UNCLAIMED: usize = 200;
/// The suspects that are asked past the cache, and those that the notice names.
const ASKED: usize = 3;
const NAMED: usize = 5;

pub fn judge(state: &mut Unclaimed, sources: &[Watched], peers: &Peers, inputs: &Inputs, judgement: &mut Judgement) {
    let open = inputs.stale(None).filter(|(_, stale)| matches!(stale.reason, Staleness::Unclaimed { .. }));
    let recent = inputs.stories.recent();
    let sections: Vec<_> = sources.iter().filter(|watched| peers.is_section(watched.source.id)).collect();
    let last_story = recent.last().map_or(state.counted_up_to, |story| story.id);
    state.run.unclaimed.retain(|id| !inputs.news.withdrawn.contains(id));

    if let Some(backlog) = recovered(&state.run, &sections, open.is_some()) {
        if let Some((incident, _)) = open {
            judgement.resolve(incident, backlog);
        }
        state.run = UnclaimedRun::default();
        state.counted_up_to = last_story;
        return;
    }
    if sections.is_empty() || !sections.iter().all(|section| shows_all(section, peers, judgement)) {
        // That section's trouble explains the unclaimed stories, and has an incident of its own.
        state.counted_up_to = last_story;
        if open.is_none() {
            state.run = UnclaimedRun::default();
            return;
        }
    }
    let unclaimed = state.count(recent, &sections, peers, inputs, open.is_some());
    if state.run.unclaimed.is_empty() && open.is_none() {
        return;
    }

    let suspects = suspects(&state.run, &sections, TO_SUSPECT);
    if let Some((incident, stale)) = open {
        if suspects.is_empty() {
            // Every section has moved on, so the unclaimed stories are a new desk's, and the habits have changed.
            judgement.resolve(incident, []);
            *state = Unclaimed { counted_up_to: state.counted_up_to, ..Unclaimed::default() };
        } else {
            judgement.verdicts.push(update(incident, stale, &state.run, &suspects, unclaimed));
        }
    } else if state.run.surprise <= 0.0 || (suspects.is_empty() && state.run.unclaimed.len() >= FEWEST_UNCLAIMED) {
        state.end_harmless_run(inputs.now());
    } else if state.convicts(inputs.now()) && inputs.stale(None).is_none() {
        accuse(&mut state.run, recent, &sections, inputs, judgement);
    }
}

/// The unclaimed stories that a section has listed after all, if that ends the run.
fn recovered(run: &UnclaimedRun, sections: &[&Watched], open: bool) -> Option<Vec<StoryId>> {
    let listed = sections.iter().filter_map(|section| section.poll.as_ref()).map(|poll| {
        let unclaimed = poll.listed.iter().filter(|story| run.unclaimed.contains(&story.id));
        (unclaimed.count(), poll)
    });
    // An editor may place one unclaimed story on a second section while its own stays frozen.
    let (_, poll) =
        listed.filter(|(unclaimed, _)| *unclaimed > usize::from(open)).max_by_key(|(unclaimed, _)| *unclaimed)?;
    let waited = poll.listed.iter().filter(|story| Some(story.first_seen) <= poll.timing.after);
    Some(waited.map(|story| story.id).collect())
}

/// Whether every story that belongs on the section is sure to be seen there.
fn shows_all(section: &Watched, peers: &Peers, judgement: &Judgement) -> bool {
    let convicted = |verdict: &Verdict<FreshnessEvidence>| {
        (verdict.source, verdict.kind) == (Some(section.source.id), Kind::Stale) && verdict.finds_trouble()
    };
    let skips = section.poll.as_ref().is_some_and(|poll| poll.overflowed || poll.timing.resumes);
    peers.is_sound(section.source.id) && !skips && !judgement.verdicts.iter().any(convicted)
}

impl Unclaimed {
    fn rate(&self) -> f32 {
        ((self.unclaimed + 1.0) / (self.stories + 2.0)).max(LOWEST_RATE)
    }

    /// Adds the stories that every section has had time to list, and returns the unclaimed stories among them.
    fn count(
        &mut self,
        recent: &[Recent],
        sections: &[&Watched],
        peers: &Peers,
        inputs: &Inputs,
        open: bool,
    ) -> Vec<StoryId> {
        let seen_up_to =
            |section: &&Watched| Some(section.source.last_good? - section.state.usual_delay().min(LONGEST_LAG));
        let waiting = &recent[recent.partition_point(|story| story.id <= self.counted_up_to)..];
        if waiting.is_empty() {
            return Vec::new();
        }
        let Some(until) = sections.iter().filter_map(seen_up_to).min() else { return Vec::new() };
        let (mut claimed, mut unclaimed) = (0, Vec::new());
        for story in waiting.iter().take_while(|story| story.first_seen + inputs.alerts().missing_after <= until) {
            self.counted_up_to = story.id;
            if story.listed.iter().any(|source| peers.is_section(*source)) {
                claimed += 1;
            } else if story.is_live(inputs.now()) && !story.listed.is_empty() && !is_awaited(story.id, sections) {
                unclaimed.push(story.id);
            }
        }
        self.started = Some(self.started.map_or(inputs.now(), |started| started.min(inputs.now())));
        let (rate, found, claimed) = (self.rate(), unclaimed.len() as f32, claimed as f32);
        if !open && (rate > HIGHEST_RATE || (unclaimed.is_empty() && self.run.unclaimed.is_empty())) {
            self.learn(found + claimed, found);
            return Vec::new();
        }
        let odds = found * (FROZEN_SHARE / rate).ln_1p() + claimed * (-FROZEN_SHARE / (1.0 - rate)).ln_1p();
        let run = &mut self.run;
        run.surprise += odds * (MOST_AT_ONCE.max(claimed) / found).min(1.0);
        run.peak = run.peak.max(run.surprise);
        run.stories += found + claimed;
        run.count += unclaimed.len() as u32;
        run.unclaimed.extend(&unclaimed);
        run.unclaimed.drain(..run.unclaimed.len().saturating_sub(MOST_UNCLAIMED));
        unclaimed
    }

    fn learn(&mut self, stories: f32, unclaimed: f32) {
        let weight = if self.stories > MEMORY { 0.5 } else { 1.0 };
        self.stories = self.stories * weight + stories;
        self.unclaimed = self.unclaimed * weight + unclaimed;
    }

    fn worst_harmless(&self, now: Time) -> f32 {
        self.worst
            .map_or(0.0, |WorstRun { at, peak }| peak * (-(now - at).max(Span::ZERO).ratio(WORST_FADES) as f32).exp())
    }

    fn threshold(&self, now: Time) -> f32 {
        THRESHOLD.max(self.worst_harmless(now) * MARGIN)
    }

    /// One run counts for no more than it would have taken to convict.
    fn end_harmless_run(&mut self, now: Time) {
        let run = std::mem::take(&mut self.run);
        self.learn(run.stories, run.count as f32);
        self.worst = Some(WorstRun { at: now, peak: self.worst_harmless(now).max(run.peak.min(self.threshold(now))) });
    }

    fn convicts(&self, now: Time) -> bool {
        self.started.is_some_and(|started| now - started >= TIME_TO_LEARN)
            && self.stories >= STORIES_TO_LEARN
            && self.run.surprise > self.threshold(now)
    }
}

/// A section is known to lack it, which is for that section's witnesses to judge.
fn is_awaited(story: StoryId, sections: &[&Watched]) -> bool {
    sections.iter().flat_map(|section| &section.state.witnesses.awaited).any(|awaited| awaited.id == story)
}

/// The sections without a better guard whose freeze would explain the run, the likeliest first.
fn suspects<'a>(run: &UnclaimedRun, sections: &[&'a Watched<'a>], times_usual: f32) -> Vec<&'a Watched<'a>> {
    let expected = |section: &'a Watched| {
        let state = &section.state;
        let (usual, since) = (state.rhythm.learned.total(), state.rhythm.pending.total());
        let expected = since.site * usual.own / usual.site.max(1.0);
        let unclaimed = run.unclaimed.iter().filter(|id| **id > state.newest.id).count();
        let explains =
            unclaimed >= FEWEST_UNCLAIMED.max(run.unclaimed.len() / 2) && unclaimed as f32 <= expected * times_usual;
        (explains && matches!(state.guard, Guard::Rhythm | Guard::Learning)).then_some((expected, section))
    };
    let mut suspects: Vec<_> = sections.iter().copied().filter_map(expected).collect();
    suspects.sort_by(|(a, ..), (b, ..)| b.total_cmp(a));
    suspects.into_iter().map(|(_, section)| section).collect()
}

/// First the suspects are asked past the cache, since the origin may name the section.
fn accuse(
    run: &mut UnclaimedRun,
    recent: &[Recent],
    sections: &[&Watched],
    inputs: &Inputs,
    judgement: &mut Judgement,
) {
    let accused = suspects(run, sections, TO_ACCUSE);
    if run.unclaimed.iter().any(|id| is_awaited(*id, sections)) {
        *run = UnclaimedRun::default();
        return;
    }
    let unasked: Vec<_> =
        accused.iter().take(ASKED).filter(|section| bypass::is_suspect_due(section.state, inputs)).collect();
    for section in &unasked {
        judgement.ask_past_cache(section.source.id, run.unclaimed.clone());
    }
    if accused.is_empty() || !unasked.is_empty() {
        return;
    }
    // Unclaimed stories from before the likeliest suspect fell silent have nothing to do with it.
    run.unclaimed.retain(|id| *id > accused[0].state.newest.id);
    run.count = run.unclaimed.len() as u32;
    let time = |id: &StoryId| match recent.iter().find(|story| story.id == *id) {
        Some(story) => Some((*id, story.time())),
        None => inputs.awaited.get(id).map(|story| (*id, story.came_out())),
    };
    let missing = inputs.name(run.unclaimed.iter().filter_map(time));
    let since = missing.first().map_or(inputs.now(), |story| story.since);
    let suspects = name(&suspects(run, sections, TO_SUSPECT));
    let stale = Stale::of(Staleness::Unclaimed { suspects, missing, count: run.count });
    let ruling = Ruling::wrong(since, FreshnessEvidence::Stale(stale)).hitting(run.unclaimed.iter().copied());
    judgement.verdicts.push(Verdict { source: None, kind: Kind::Stale, ruling });
}

fn update(
    incident: &Incident<FreshnessEvidence>,
    earlier: &Stale,
    run: &UnclaimedRun,
    suspects: &[&Watched],
    unclaimed: Vec<StoryId>,
) -> Verdict<FreshnessEvidence> {
    let (suspects, missing) = (name(suspects), earlier.missing().to_vec());
    let stale = Stale::of(Staleness::Unclaimed { suspects, missing, count: run.count });
    let ruling = Ruling::wrong(incident.since, FreshnessEvidence::Stale(stale)).hitting(unclaimed);
    Verdict { source: None, kind: Kind::Stale, ruling }
}

fn name(suspects: &[&Watched]) -> Vec<Suspect> {
    let suspect = |section: &&Watched| {
        let config = section.source.config;
        let last_fresh_link = section.state.silence.last_broken;
        Suspect { name: config.name.clone(), url: config.url.to_string(), last_fresh_link }
    };
    suspects.iter().take(NAMED).map(suspect).collect()
}
