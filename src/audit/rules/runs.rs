//! When new stories that fail in one way stop being editors' choices, and become a fault. The rules are fixed:
//! what a site has always done is told like anything else, and staff say whether it is meant.

use std::collections::BTreeSet;

use super::story::RUN;
use super::{acceptance, symptoms};
use crate::audit::evidence::Symptom;
use crate::audit::record::CheckedStory;
use crate::config::Acceptance;
use crate::core::{Kind, Span};

/// This many in a row are a fault even where a story here and there is accepted.
pub const LONG_RUN: usize = 12;
/// A wire or a sister paper sends its copies in batches, but hardly nothing else comes out for this long.
const LONGEST_BATCH: Span = Span::hours(1);
/// `SCATTERED` among the last `WINDOW` are a fault too: a template that only some stories use, or one server of two.
pub const SCATTERED: usize = 5;
const WINDOW: usize = 20;
/// A run that sound stories have followed is told while its stories are news.
const NEWS_FOR: Span = Span::days(2);

/// Enough stories with one symptom to be a fault, if second checks bear them out.
pub struct SymptomRun<'a> {
    pub symptom: Symptom,
    /// Newest first.
    pub stories: Vec<&'a CheckedStory>,
    needed: usize,
}

impl SymptomRun<'_> {
    pub fn is_confirmed(&self) -> bool {
        // A robots rule is no accident of the moment.
        self.symptom == Symptom::Hidden || self.stories.iter().filter(|it| it.is_confirmed()).count() >= self.needed
    }
}

/// Each story that tells either way, newest first, and whether it has the symptom.
type Series<'a> = [(&'a CheckedStory, bool)];

/// The runs that would open an incident of this kind. `stories` are newest first.
pub fn find<'a>(stories: &'a [CheckedStory], kind: Kind, accepted: &[Acceptance]) -> Vec<SymptomRun<'a>> {
    let all = stories.iter().flat_map(CheckedStory::symptoms).filter(|symptom| symptom.kind() == kind);
    let mut runs = Vec::new();
    for symptom in all.collect::<BTreeSet<_>>() {
        let series = series(stories, &symptom);
        if symptom.names_original() {
            let is_lasting = |run: &SymptomRun| {
                run.stories[0].first_seen - run.stories[run.stories.len() - 1].first_seen >= LONGEST_BATCH
            };
            runs.extend(in_a_row(&series, &symptom, LONG_RUN).filter(is_lasting));
            continue;
        }
        // Nobody who accepts a dead link or a sponsored post means a whole section, or the whole site.
        let needed = if is_tolerated(stories, &symptom, accepted) { LONG_RUN } else { RUN };
        runs.extend(in_a_row(&series, &symptom, needed));
        runs.extend(scattered(&series, &symptom).filter(|_| needed == RUN));
        let sections: BTreeSet<_> = series.iter().filter(|(_, has)| *has).flat_map(|(it, _)| &it.sections).collect();
        for name in sections {
            let own: Vec<_> = series.iter().copied().filter(|(story, _)| story.sections.contains(name)).collect();
            runs.extend(in_a_row(&own, &symptom, needed));
        }
    }
    runs
}

/// Whether the cause on the newest story that has the symptom is accepted here and there.
pub fn is_tolerated(stories: &[CheckedStory], symptom: &Symptom, accepted: &[Acceptance]) -> bool {
    let mut findings = stories.iter().flat_map(|story| &story.page.findings);
    findings
        .find(|it| symptoms::of(it).as_ref() == Some(symptom))
        .is_some_and(|it| acceptance::is_tolerated(it, accepted))
}

fn series<'a>(stories: &'a [CheckedStory], symptom: &Symptom) -> Vec<(&'a CheckedStory, bool)> {
    let is_settled = |story: &CheckedStory| {
        // What a source's incident counted must show again, after that is over, to count anew.
        let told = story.told_in(symptom.kind());
        told.is_some_and(|told| told.resolved.is_some_and(|at| !told.by_source || story.page.checked < at))
    };
    let tells = |story: &'a CheckedStory| match story.page.sound_at {
        Some(_) => Some((story, false)),
        None if story.is_excused() || is_settled(story) => None,
        None => Some((story, story.shows(symptom)?)),
    };
    stories.iter().filter(|story| story.is_new).filter_map(tells).collect()
}

/// The newest stories, or else an earlier run that nobody has been told of.
fn in_a_row<'a>(series: &Series<'a>, symptom: &Symptom, needed: usize) -> Option<SymptomRun<'a>> {
    let (newest, _) = series.first()?;
    let is_untold = |run: &Series| {
        let (last, _) = run[0];
        last.id == newest.id
            || (newest.first_seen - last.first_seen < NEWS_FOR
                && run.iter().all(|(story, _)| story.told_in(symptom.kind()).is_none()))
    };
    let run = series.split(|(_, has)| !has).find(|run| run.len() >= needed && is_untold(run))?;
    Some(new_run(symptom, run, needed))
}

fn scattered<'a>(series: &Series<'a>, symptom: &Symptom) -> Option<SymptomRun<'a>> {
    Some(new_run(symptom, &series[..series.len().min(WINDOW)], SCATTERED)).filter(|run| run.stories.len() >= SCATTERED)
}

fn new_run<'a>(symptom: &Symptom, lately: &Series<'a>, needed: usize) -> SymptomRun<'a> {
    let stories = lately.iter().filter(|(_, has)| *has).map(|(story, _)| *story).collect();
    SymptomRun { symptom: symptom.clone(), stories, needed }
}
