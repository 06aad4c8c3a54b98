//! Stories that reach no section. Where nearly every story reaches one, a run of such strays shows
//! that a section has frozen, although without labels nothing says which.
//!
//! The run is weighed by a cumulative sum (CUSUM) of the odds that a section is frozen.

use super::bypass;
use super::inputs::{Inputs, Watched};
use super::judgement::Judgement;
use super::peers::Peers;
use crate::core::incident::{Incident, Ruling, Verdict};
use crate::core::{ArticleId, Kind, Span, Time};
use crate::freshness::evidence::{FreshnessEvidence, Stale, Staleness, Suspect};
use crate::freshness::state::{Guard, Run, Unclaimed};
use crate::stories::state::Recent;

/// The odds that convict, as a natural logarithm: three strays close together on a spotless site, and
/// six or more at the highest rate. At 8, real papers' publishing times began to raise false alarms.
const THRESHOLD: f32 = 10.0;
/// The threshold stays this far above the worst harmless run, which is forgotten over weeks.
const MARGIN: f32 = 1.5;
const WORST_FADES: Span = Span::days(30);
/// The share of the site's stories that a frozen section is taken to have: a typical large desk's.
const FROZEN_SHARE: f32 = 0.2;
/// Even a spotless site is allowed a stray in 200 stories. Above the highest rate, an unwatched
/// desk's busy hour looks like a freeze.
const LOWEST_RATE: f32 = 0.005;
const HIGHEST_RATE: f32 = 0.07;
/// An unwatched desk's batch is one event, so the strays of one poll count as no more than this,
/// or than the stories beside them that reached their sections.
const MOST_AT_ONCE: f32 = 3.0;
/// A whole day shows the site's daily batches, and fewer stories than this do not show a rate.
const TIME_TO_LEARN: Span = Span::days(1);
const STORIES_TO_LEARN: f32 = 40.0;
/// Counts are halved at this many stories, so that old habits fade.
const MEMORY: f32 = 2000.0;
/// A section is a suspect if it was silent through this many strays, and through half of all.
const FEWEST_STRAYS: usize = 3;
/// How many times its usual output the strays may be, for a section to be accused and to stay a
/// suspect. Desks have busy days; far more strays than that come from a desk that is not watched.
const TO_ACCUSE: f32 = 3.0;
const TO_SUSPECT: f32 = 10.0;
/// One slow section may hold up the count for no longer than this.
const LONGEST_LAG: Span = Span::hours(1);
/// A thawed page lists its newest stories, so only the newest strays are needed to see it thaw.
const MOST_STRAYS: usize = 200;
/// The suspects that are asked past the cache, and those that the notice names.
const ASKED: usize = 3;
const NAMED: usize = 5;

pub fn judge(state: &mut Unclaimed, sources: &[Watched], peers: &Peers, inputs: &Inputs, judgement: &mut Judgement) {
    let open = inputs.stale(None).filter(|(_, stale)| matches!(stale.reason, Staleness::Unclaimed { .. }));
    let recent = inputs.stories.recent();
    let sections: Vec<_> = sources.iter().filter(|watched| peers.is_section(watched.source.id)).collect();
    let last_story = recent.last().map_or(state.counted_up_to, |story| story.id);
    state.run.strays.retain(|stray| !inputs.news.withdrawn.contains(stray));

    if let Some(backlog) = thawed(&state.run, &sections, open.is_some()) {
        if let Some((incident, _)) = open {
            judgement.resolve(incident, backlog);
        }
        state.run = Run::default();
        state.counted_up_to = last_story;
        return;
    }
    if sections.is_empty() || !sections.iter().all(|section| shows_all(section, peers, judgement)) {
        // That section's trouble explains the strays, and has an incident of its own.
        state.counted_up_to = last_story;
        if open.is_none() {
            state.run = Run::default();
            return;
        }
    }
    let strays = state.count(recent, &sections, peers, inputs, open.is_some());
    if state.run.strays.is_empty() && open.is_none() {
        return;
    }

    let suspects = suspects(&state.run, &sections, TO_SUSPECT);
    if let Some((incident, stale)) = open {
        if suspects.is_empty() {
            // Every section has moved on, so the strays are a new desk's, and the habits have changed.
            judgement.resolve(incident, []);
            *state = Unclaimed { counted_up_to: state.counted_up_to, ..Unclaimed::default() };
        } else {
            judgement.verdicts.push(update(incident, stale, &state.run, &suspects, strays));
        }
    } else if state.run.surprise <= 0.0 || (suspects.is_empty() && state.run.strays.len() >= FEWEST_STRAYS) {
        state.end_harmless_run(inputs.now());
    } else if state.convicts(inputs.now()) && inputs.stale(None).is_none() {
        accuse(&mut state.run, recent, &sections, inputs, judgement);
    }
}

/// The strays that a section has listed after all, if that ends the run.
fn thawed(run: &Run, sections: &[&Watched], open: bool) -> Option<Vec<ArticleId>> {
    let listed = sections.iter().filter_map(|section| section.poll.as_ref()).map(|poll| {
        let strays = poll.listed.iter().filter(|story| run.strays.contains(&story.id));
        (strays.count(), poll)
    });
    // An editor may place one stray on a second section while its own stays frozen.
    let (_, poll) = listed.filter(|(strays, _)| *strays > usize::from(open)).max_by_key(|(strays, _)| *strays)?;
    let waited = poll.listed.iter().filter(|story| Some(story.first_seen) <= poll.timing.after);
    Some(waited.map(|story| story.id).collect())
}

/// Whether every story that belongs on the section is sure to be seen there.
fn shows_all(section: &Watched, peers: &Peers, judgement: &Judgement) -> bool {
    let convicted = |verdict: &Verdict<FreshnessEvidence>| {
        (verdict.source, verdict.kind) == (Some(section.source.id), Kind::Stale)
            && matches!(verdict.ruling, Ruling::Wrong { .. })
    };
    let skips = section.poll.as_ref().is_some_and(|poll| poll.overflowed || poll.timing.resumes);
    peers.is_sound(section.source.id) && !skips && !judgement.verdicts.iter().any(convicted)
}

impl Unclaimed {
    fn rate(&self) -> f32 {
        ((self.strays + 1.0) / (self.stories + 2.0)).max(LOWEST_RATE)
    }

    /// Adds the stories that every section has had time to list, and returns the strays among them.
    fn count(
        &mut self,
        recent: &[Recent],
        sections: &[&Watched],
        peers: &Peers,
        inputs: &Inputs,
        open: bool,
    ) -> Vec<ArticleId> {
        let seen_up_to =
            |section: &&Watched| Some(section.source.last_good? - section.state.usual_delay().min(LONGEST_LAG));
        let waiting = &recent[recent.partition_point(|story| story.id <= self.counted_up_to)..];
        if waiting.is_empty() {
            return Vec::new();
        }
        let Some(until) = sections.iter().filter_map(seen_up_to).min() else { return Vec::new() };
        let (mut claimed, mut strays) = (0, Vec::new());
        for story in waiting.iter().take_while(|story| story.first_seen + inputs.alerts().missing_after <= until) {
            self.counted_up_to = story.id;
            if story.listed.iter().any(|source| peers.is_section(*source)) {
                claimed += 1;
            } else if story.is_live(inputs.now()) && !story.listed.is_empty() && !is_awaited(story.id, sections) {
                strays.push(story.id);
            }
        }
        self.started = Some(self.started.map_or(inputs.now(), |started| started.min(inputs.now())));
        let (rate, found, claimed) = (self.rate(), strays.len() as f32, claimed as f32);
        if !open && (rate > HIGHEST_RATE || (strays.is_empty() && self.run.strays.is_empty())) {
            self.learn(found + claimed, found);
            return Vec::new();
        }
        let odds = found * (FROZEN_SHARE / rate).ln_1p() + claimed * (-FROZEN_SHARE / (1.0 - rate)).ln_1p();
        let run = &mut self.run;
        run.surprise += odds * (MOST_AT_ONCE.max(claimed) / found).min(1.0);
        run.peak = run.peak.max(run.surprise);
        run.stories += found + claimed;
        run.count += strays.len() as u32;
        run.strays.extend(&strays);
        run.strays.drain(..run.strays.len().saturating_sub(MOST_STRAYS));
        strays
    }

    fn learn(&mut self, stories: f32, strays: f32) {
        let weight = if self.stories > MEMORY { 0.5 } else { 1.0 };
        self.stories = self.stories * weight + stories;
        self.strays = self.strays * weight + strays;
    }

    fn worst_harmless(&self, now: Time) -> f32 {
        self.worst.map_or(0.0, |(at, peak)| peak * (-(now - at).max(Span::ZERO).ratio(WORST_FADES) as f32).exp())
    }

    fn threshold(&self, now: Time) -> f32 {
        THRESHOLD.max(self.worst_harmless(now) * MARGIN)
    }

    /// One run counts for no more than it would have taken to convict.
    fn end_harmless_run(&mut self, now: Time) {
        let run = std::mem::take(&mut self.run);
        self.learn(run.stories, run.count as f32);
        self.worst = Some((now, self.worst_harmless(now).max(run.peak.min(self.threshold(now)))));
    }

    fn convicts(&self, now: Time) -> bool {
        self.started.is_some_and(|started| now - started >= TIME_TO_LEARN)
            && self.stories >= STORIES_TO_LEARN
            && self.run.surprise > self.threshold(now)
    }
}

/// A section is known to lack it, which is for that section's witnesses to judge.
fn is_awaited(story: ArticleId, sections: &[&Watched]) -> bool {
    sections.iter().flat_map(|section| &section.state.witnesses.awaited).any(|awaited| awaited.id == story)
}

/// The sections without a better guard whose freeze would explain the run, the likeliest first.
fn suspects<'a>(run: &Run, sections: &[&'a Watched<'a>], times_usual: f32) -> Vec<&'a Watched<'a>> {
    let expected = |section: &'a Watched| {
        let state = &section.state;
        let (usual, since) = (state.rhythm.learned.total(), state.rhythm.pending.total());
        let expected = since.site * usual.own / usual.site.max(1.0);
        let strays = run.strays.iter().filter(|stray| **stray > state.newest.id).count();
        let explains = strays >= FEWEST_STRAYS.max(run.strays.len() / 2) && strays as f32 <= expected * times_usual;
        (explains && matches!(state.guard, Guard::Rhythm | Guard::Learning)).then_some((expected, section))
    };
    let mut suspects: Vec<_> = sections.iter().copied().filter_map(expected).collect();
    suspects.sort_by(|a, b| b.0.total_cmp(&a.0));
    suspects.into_iter().map(|(_, section)| section).collect()
}

/// First the suspects are asked past the cache, since the origin may name the section.
fn accuse(run: &mut Run, recent: &[Recent], sections: &[&Watched], inputs: &Inputs, judgement: &mut Judgement) {
    let accused = suspects(run, sections, TO_ACCUSE);
    if run.strays.iter().any(|stray| is_awaited(*stray, sections)) {
        *run = Run::default();
        return;
    }
    let unasked: Vec<_> =
        accused.iter().take(ASKED).filter(|section| bypass::is_suspect_due(section.state, inputs)).collect();
    for section in &unasked {
        judgement.ask_past_cache(section.source.id, run.strays.clone());
    }
    if accused.is_empty() || !unasked.is_empty() {
        return;
    }
    // Strays from before the likeliest suspect fell silent have nothing to do with it.
    run.strays.retain(|stray| *stray > accused[0].state.newest.id);
    run.count = run.strays.len() as u32;
    let time = |stray: &ArticleId| match recent.iter().find(|story| story.id == *stray) {
        Some(story) => Some((*stray, story.time())),
        None => inputs.awaited.get(stray).map(|story| (*stray, story.came_out())),
    };
    let missing = inputs.name(run.strays.iter().filter_map(time));
    let since = missing.first().map_or(inputs.now(), |story| story.since);
    let suspects = name(&suspects(run, sections, TO_SUSPECT));
    let stale = Stale::of(Staleness::Unclaimed { suspects, missing, count: run.count });
    let ruling = Ruling::wrong(since, FreshnessEvidence::Stale(stale)).hitting(run.strays.iter().copied());
    judgement.verdicts.push(Verdict { source: None, kind: Kind::Stale, ruling });
}

fn update(
    incident: &Incident<FreshnessEvidence>,
    earlier: &Stale,
    run: &Run,
    suspects: &[&Watched],
    strays: Vec<ArticleId>,
) -> Verdict<FreshnessEvidence> {
    let (suspects, missing) = (name(suspects), earlier.missing().to_vec());
    let stale = Stale::of(Staleness::Unclaimed { suspects, missing, count: run.count });
    let ruling = Ruling::wrong(incident.since, FreshnessEvidence::Stale(stale)).hitting(strays);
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
