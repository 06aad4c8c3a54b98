//! When new stories that fail in one way stop being editors' choices or the site's habit, and become a fault.

use std::collections::BTreeSet;

use super::story::RUN;
use super::{acceptance, symptoms};
use crate::audit::evidence::Symptom;
use crate::audit::record::CheckedStory;
use crate::config::Acceptance;
use crate::core::{Kind, Span};

/// This many in a row are a fault even on a site that often has shorter runs.
pub const LONG_RUN: usize = 12;
/// A wire that the site has not used before may send a batch, but hardly a longer one.
const WIRE_RUN: usize = 8;
/// So are `SCATTERED` among the last `WINDOW`, after `WINDOW - SCATTERED` with none: a template that
/// only some stories use.
const SCATTERED: usize = 5;
const WINDOW: usize = 20;
/// The habit is that of this many stories before a run, so that it can change.
const HABIT: usize = 64;
/// A fault spreads through caches and servers within this time, so what is older is the site's habit.
const SPREAD: Span = Span::hours(1);

/// Enough stories with one symptom to be a fault, if second checks bear them out.
pub struct SymptomRun<'a> {
    pub symptom: Symptom,
    /// Newest first.
    pub stories: Vec<&'a CheckedStory>,
    needed: usize,
    /// The share of earlier stories with the symptom, if enough were checked.
    pub habit: Option<f32>,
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
        if !is_tolerated(stories, &symptom, accepted) {
            runs.extend(of_symptom(&series, &symptom, RUN));
            continue;
        }
        // Nobody who accepts a dead link or a sponsored post means a whole section, or the whole site.
        runs.extend(of_symptom(&series, &symptom, LONG_RUN));
        if matches!(symptom, Symptom::Hidden | Symptom::Broken) {
            runs.extend(in_a_row(&series, &symptom, LONG_RUN));
        }
    }
    runs
}

/// Whether a bare code in the config names the cause on the newest story that has the symptom.
pub fn is_tolerated(stories: &[CheckedStory], symptom: &Symptom, accepted: &[Acceptance]) -> bool {
    let mut findings = stories.iter().flat_map(|story| &story.page.findings);
    findings
        .find(|it| symptoms::of(it).as_ref() == Some(symptom))
        .is_some_and(|it| acceptance::is_tolerated(it.fault, accepted))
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

/// None is shorter than `least`.
fn of_symptom<'a>(series: &Series<'a>, symptom: &Symptom, least: usize) -> Vec<SymptomRun<'a>> {
    let names: BTreeSet<_> = series.iter().filter(|(_, has)| *has).flat_map(|(story, _)| &story.sections).collect();
    let within = |name: &String| series.iter().copied().filter(|(story, _)| story.sections.contains(name)).collect();
    let sections: Vec<(&String, Vec<_>)> = names.into_iter().map(|name| (name, within(name))).collect();

    // A section of wire copy or sponsored stories may always have been so. None has always been broken.
    let is_so_by_choice = |own: &Series| {
        let mut meanwhile =
            series.iter().take_while(|(story, _)| own.last().is_some_and(|(last, _)| last.id < story.id));
        *symptom != Symptom::Broken && own.iter().all(|(_, has)| *has) && meanwhile.any(|(_, has)| !has)
    };
    let (chosen, sections): (Vec<_>, Vec<_>) = sections.into_iter().partition(|(_, own)| is_so_by_choice(own));
    let mut site = series.to_vec();
    site.retain(|(story, _)| !chosen.iter().any(|(name, own)| own.len() > RUN && story.sections.contains(name)));

    let usual = run_needed(&site).max(least);
    let mut runs = Vec::from_iter(
        in_a_row(&site, symptom, usual).or_else(|| if least <= SCATTERED { scattered(&site, symptom) } else { None }),
    );
    for (_, own) in &sections {
        let (run, earlier) = own.split_at(leading(own));
        let Some((oldest, _)) = run.last() else { continue };
        let before: Vec<_> = site.iter().copied().filter(|(story, _)| story.id < oldest.id).collect();
        let needed = if earlier.len() >= WINDOW { run_needed(own) } else { run_needed(own).max(beyond_habit(&before)) };
        let was_sound = earlier.len() >= RUN || *symptom == Symptom::Broken;
        if was_sound && let Some(run) = in_a_row(own, symptom, needed.max(least)) {
            runs.push(SymptomRun { habit: run.habit.or(share(&before)), ..run });
        }
    }
    runs.retain(|run| !is_habit(run, series));
    runs
}

fn leading(series: &Series) -> usize {
    series.iter().take_while(|(_, has)| *has).count()
}

fn run_needed(series: &Series) -> usize {
    beyond_habit(&series[leading(series)..])
}

/// A site that hides its wire copy, say, has short runs all the time.
fn beyond_habit(earlier: &Series) -> usize {
    let earlier = &earlier[..earlier.len().min(HABIT)];
    let runs = || earlier.split(|(_, has)| !has).map(<[_]>::len);
    if runs().sum::<usize>() < 2 { RUN } else { (2 * runs().max().unwrap_or(0) + RUN).min(LONG_RUN) }
}

fn in_a_row<'a>(series: &Series<'a>, symptom: &Symptom, needed: usize) -> Option<SymptomRun<'a>> {
    let needed = if matches!(symptom, Symptom::ForeignCanonical(_)) { needed.max(WIRE_RUN) } else { needed };
    let (run, earlier) = series.split_at(leading(series));
    (run.len() >= needed).then(|| new_run(symptom, run, needed, earlier))
}

fn scattered<'a>(series: &Series<'a>, symptom: &Symptom) -> Option<SymptomRun<'a>> {
    let series = &series[..series.len().min(HABIT)];
    let (lately, earlier) = series.split_at(series.iter().rposition(|(_, has)| *has)? + 1);
    let is_new = lately.len() <= WINDOW + SCATTERED && earlier.len() >= WINDOW - SCATTERED;
    let run = new_run(symptom, lately, SCATTERED, earlier);
    (is_new && run.stories.len() >= SCATTERED && !matches!(symptom, Symptom::ForeignCanonical(_))).then_some(run)
}

fn new_run<'a>(symptom: &Symptom, lately: &Series<'a>, needed: usize, earlier: &Series) -> SymptomRun<'a> {
    SymptomRun {
        symptom: symptom.clone(),
        stories: lately.iter().filter(|(_, has)| *has).map(|(story, _)| *story).collect(),
        needed,
        habit: share(earlier),
    }
}

fn share(earlier: &Series) -> Option<f32> {
    let earlier = &earlier[..earlier.len().min(HABIT)];
    let share = earlier.iter().filter(|(_, has)| *has).count() as f32 / earlier.len() as f32;
    (earlier.len() >= WINDOW - SCATTERED).then_some(share)
}

/// Some symptoms are a fault only on a site that is known to have done otherwise.
fn is_habit(run: &SymptomRun, series: &Series) -> bool {
    let Some(oldest) = run.stories.last() else { return false };
    let earlier: Vec<_> = series.iter().filter(|(story, _)| story.id < oldest.id).collect();
    let never_otherwise = earlier.iter().filter(|(_, has)| !has).count() < RUN;
    match run.symptom {
        Symptom::Hidden | Symptom::Broken | Symptom::Walled | Symptom::SharedCanonical => false,
        Symptom::Refused => never_otherwise,
        Symptom::Leaves(_) | Symptom::MirrorCanonical(_) | Symptom::ForeignCanonical(_) => {
            let from_the_start = earlier.iter().rev().take(RUN).any(|(_, has)| *has);
            let long_ago = earlier.iter().any(|(story, has)| *has && oldest.first_seen - story.first_seen > SPREAD);
            never_otherwise || from_the_start || long_ago
        }
    }
}
