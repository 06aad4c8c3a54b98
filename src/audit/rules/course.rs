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
/// A story that is never mended holds its incident open for as long as a news sitemap would list it.
const NEWS_FOR: Span = Span::days(2);
/// An old address is worth a redirect for longer.
pub const MISSED_FOR: Span = Span::days(7);

/// What the rules go by.
#[derive(Clone, Copy)]
pub struct CourseInputs<'a> {
    /// The latest new stories and all faulty ones, newest first.
    pub stories: &'a [CheckedStory],
    /// The site's open incident of the kind: since when, and its evidence.
    pub open: Option<(Time, &'a FaultyStories)>,
    pub accepted: &'a [Acceptance],
    pub now: Time,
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
            (since, FaultyStories { habit: runs[0].habit, ..FaultyStories::default() })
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
            let symptoms = vec![Symptom::Broken, Symptom::Walled];
            (since, FaultyStories { symptoms, habit: Some(0.0), ..FaultyStories::default() }, lost)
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
    let fails = |finding| matches!(symptoms::of(finding), Some(Symptom::Broken | Symptom::Walled));
    let is_earlier = story.page.sound_at.is_some() || !story.is_new;
    is_earlier && story.page.findings.iter().any(|finding| fails(finding) && finding.proof != Proof::Status(410))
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
    let still_fails = |story: &CheckedStory| {
        let age = story.page.faulty_since.map_or(Span::ZERO, |since| case.now - since);
        match kind {
            Kind::LostArticles => is_lost(story) && age < MISSED_FOR,
            _ => {
                evidence.symptoms.iter().any(|it| story.shows(it) != Some(false))
                    && !story.is_excused()
                    && age < NEWS_FOR
            }
        }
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

fn is_over(StoriesTrouble { since, evidence, .. }: &StoriesTrouble, case: CourseInputs) -> bool {
    let (hit, left) = (evidence.hit as usize, evidence.left as usize);
    let has_it = |story: &CheckedStory| story.symptoms().any(|symptom| evidence.symptoms.contains(&symptom));
    let later: Vec<_> = case.stories.iter().filter(|story| story.is_new && story.first_seen >= *since).collect();
    if hit == 0 {
        // The first release did not keep its stories, so only newer ones can tell.
        return later.iter().take_while(|story| story.page.is_sound()).count() >= 2;
    }
    // The incident opened before the site's habit was known, and new stories go on coming both ways.
    let oldest = later.iter().rposition(|story| is_held(story, Kind::Blocked)).map_or(0, |at| at + 1);
    let changes = later[..oldest].windows(2).filter(|pair| has_it(pair[0]) != has_it(pair[1])).count();
    let is_habit = evidence.habit.is_none() && evidence.symptoms == [Symptom::Hidden] && changes > RUN;
    // Among the stories that it hit are some that an editor has withdrawn or hidden anyway.
    let by_choice = (RUN - 1).min((hit - 1) / 2) + hit / 50;
    let by_habit = ((2.0 * evidence.habit.unwrap_or(0.0)).min(0.8) * hit as f32) as usize;
    is_habit || left <= (by_choice + by_habit).min(hit - 1)
}
