//! The course of an incident about stories: whom it hits, and when they have been found sound again.

use super::runs::{self, SymptomRun};
use super::story::RUN;
use super::symptoms;
use crate::audit::evidence::{FaultyStories, Headline, Symptom};
use crate::audit::finding::Proof;
use crate::audit::record::CheckedStory;
use crate::config::Acceptance;
use crate::core::{Kind, Span, StoryId, Time};

pub const EXAMPLES: usize = 5;
const LOST: [Symptom; 3] = [Symptom::Broken, Symptom::NotTheStory, Symptom::Walled];
/// Samples are drawn from the stories of this long.
pub const MISSED_FOR: Span = Span::days(7);

/// What the rules go by.
#[derive(Clone, Copy)]
pub struct CourseInputs<'a> {
    /// The latest new stories and all faulty ones, newest first.
    pub stories: &'a [CheckedStory],
    /// The site's open incident of the kind: since when, and its evidence.
    pub open: Option<(Time, &'a FaultyStories)>,
    pub accepted: &'a [Acceptance],
}

pub struct StoriesTrouble {
    pub since: Time,
    pub evidence: FaultyStories,
    /// The stories that have joined it.
    pub hit: Vec<StoryId>,
}

/// `blocked`, `broken-articles` or `wrong-canonical`, from new stories. Absent when all is well.
pub fn of_new_stories(kind: Kind, case: CourseInputs) -> Option<StoriesTrouble> {
    let runs: Vec<_> =
        runs::find(case.stories, kind, case.accepted).into_iter().filter(SymptomRun::is_confirmed).collect();
    let (since, mut evidence) = match case.open {
        Some((since, evidence)) => (since, evidence.clone()),
        None => {
            let since = runs.iter().flat_map(|run| &run.stories).map(|story| story.first_seen).min()?;
            (since, FaultyStories::default())
        }
    };
    if (evidence.hit as usize) < runs::LONG_RUN {
        evidence.symptoms.retain(|symptom| !runs::is_tolerated(case.stories, symptom, case.accepted));
    }
    evidence.symptoms.extend(runs.iter().map(|run| run.symptom.clone()));
    evidence.symptoms.sort();
    evidence.symptoms.dedup();

    let joins = |story: &CheckedStory| match case.open {
        Some(_) => {
            let has_it = story.symptoms().any(|symptom| evidence.symptoms.contains(&symptom));
            has_it && story.is_new && story.first_seen >= since && story.page.sound_at.is_none() && !story.is_excused()
        }
        None => false,
    };
    let in_a_run = |story: &CheckedStory| runs.iter().any(|run| run.stories.iter().any(|it| it.id == story.id));
    let is_counted = |story: &CheckedStory| case.open.is_some() && is_held(story, kind);
    let hit: Vec<_> = case.stories.iter().filter(|it| !is_counted(it) && (joins(it) || in_a_run(it))).collect();
    let trouble = follow(kind, since, evidence, &hit, case);
    (!runs.is_empty() || !is_over(&trouble, case)).then_some(trouble)
}

/// `lost-articles`, from earlier stories. `inquiry` are those that were fetched after one had failed.
pub fn of_earlier_stories(inquiry: &[StoryId], case: CourseInputs) -> Option<StoriesTrouble> {
    let kind = Kind::LostArticles;
    let lost = case.stories.iter().filter(|story| is_lost(story) && story.is_confirmed() && !is_held(story, kind));
    let (since, evidence, hit): (_, _, Vec<_>) = match case.open {
        Some((since, evidence)) => (since, evidence.clone(), lost.filter(|it| it.page.checked >= since).collect()),
        None => {
            let lost: Vec<_> = lost.filter(|story| inquiry.contains(&story.id)).collect();
            let since = lost.iter().filter_map(|story| story.page.faulty_since).min()?;
            let symptoms = LOST.into();
            (since, FaultyStories { symptoms, ..FaultyStories::default() }, lost)
        }
    };
    if case.open.is_none() && !are_most(hit.len(), inquiry.len()) {
        return None;
    }
    let trouble = follow(kind, since, evidence, &hit, case);
    (!is_over(&trouble, case)).then_some(trouble)
}

/// Editors withdraw a story here and there, but not two in three.
pub fn are_most(lost: usize, fetched: usize) -> bool {
    lost >= RUN && lost * 3 >= fetched * 2
}

/// The story was listed at an address that no longer leads to it. Status 410 says that this is meant.
pub fn is_lost(story: &CheckedStory) -> bool {
    let fails = |finding| symptoms::of(finding).is_some_and(|symptom| LOST.contains(&symptom));
    let is_earlier = story.page.sound_at.is_some() || !story.is_new;
    is_earlier && story.page.findings.iter().any(|finding| fails(finding) && finding.proof != Proof::Status(410))
}

/// Whether most stories of the open incident have left every list without ever answering.
pub fn are_gone(kind: Kind, case: CourseInputs) -> bool {
    let gone = case.stories.iter().filter(|story| is_held(story, kind) && story.is_excused()).count();
    case.open.is_some_and(|(_, evidence)| gone * 2 > evidence.hit as usize)
}

/// The site's open incident of this kind has counted it.
pub fn is_held(story: &CheckedStory, kind: Kind) -> bool {
    story.told.iter().any(|told| told.kind == kind && told.resolved.is_none() && !told.by_source)
}

fn follow(
    kind: Kind,
    since: Time,
    mut evidence: FaultyStories,
    hit: &[&CheckedStory],
    case: CourseInputs,
) -> StoriesTrouble {
    let still_fails = |story: &CheckedStory| match kind {
        Kind::LostArticles => is_lost(story),
        _ => evidence.symptoms.iter().any(|it| story.shows(it) != Some(false)) && !story.is_excused(),
    };
    let is_ours = |story: &CheckedStory| is_held(story, kind) || hit.iter().any(|it| it.id == story.id);
    let left: Vec<_> = case.stories.iter().filter(|story| is_ours(story) && still_fails(story)).collect();

    let example = |story: &&CheckedStory| {
        let telling = |finding: &&_| symptoms::of(finding).is_some_and(|it| evidence.symptoms.contains(&it));
        let findings: Vec<_> = story.page.findings.iter().filter(telling).cloned().collect();
        let headline = Headline::new(story.id, story.page.url.clone(), story.title.as_deref(), story.first_seen);
        (!findings.is_empty()).then_some((headline, findings))
    };
    let examples: Vec<_> = left.iter().filter_map(example).take(EXAMPLES).collect();
    if !examples.is_empty() {
        evidence.section = if kind == Kind::LostArticles { None } else { section_of(&left, case.stories) };
        evidence.listed_by = if kind == Kind::BrokenArticles { sole_source(&left, case.stories) } else { None };
        evidence.only_announced = left.iter().all(|story| story.is_missing() && story.sources.is_empty());
        evidence.examples = examples;
    }
    evidence.wordpress |= case.stories.iter().any(|story| story.page.wordpress);
    evidence.left = left.len() as u32;
    evidence.hit += hit.len() as u32;
    StoriesTrouble { since, evidence, hit: hit.iter().map(|story| story.id).collect() }
}

/// The section that holds all the faulty stories, and none of those that were sound meanwhile.
fn section_of(faulty: &[&CheckedStory], stories: &[CheckedStory]) -> Option<String> {
    let oldest = faulty.last()?;
    let sound: Vec<_> = stories.iter().filter(|story| story.id > oldest.id && story.page.is_sound()).collect();
    // The newest may not have reached its section yet.
    let holds = |name: &&String| {
        faulty.iter().all(|story| story.sections.is_empty() || story.sections.contains(name))
            && !sound.iter().any(|story| story.sections.contains(name))
    };
    if sound.is_empty() { None } else { oldest.sections.iter().find(holds).cloned() }
}

/// The source that alone lists the stories, at addresses that are dead, while other stories are sound.
fn sole_source(faulty: &[&CheckedStory], stories: &[CheckedStory]) -> Option<String> {
    let oldest = faulty.last()?;
    let is_alike = |story: &&CheckedStory| story.is_missing() && story.sources == oldest.sources;
    let others_are_sound = stories.iter().any(|story| story.page.is_sound() && story.first_seen >= oldest.first_seen);
    let [source] = &oldest.sources[..] else { return None };
    (others_are_sound && faulty.iter().all(is_alike)).then(|| source.clone())
}

fn is_over(StoriesTrouble { since, evidence, .. }: &StoriesTrouble, case: CourseInputs) -> bool {
    let (hit, left) = (evidence.hit as usize, evidence.left as usize);
    if hit == 0 {
        // The first release did not keep its stories, so only newer ones can tell.
        let later = case.stories.iter().filter(|story| story.is_new && story.first_seen >= *since);
        return later.take_while(|story| story.page.is_sound()).count() >= 2;
    }
    // Among the stories that it hit are some that an editor has withdrawn or hidden anyway.
    left <= (RUN - 1).min((hit - 1) / 2) + hit / 50
}
