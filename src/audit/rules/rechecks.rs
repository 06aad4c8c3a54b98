//! Which stories' pages are fetched again, and when. In steady work that is one earlier story now and then.

use super::acceptance::is_tolerated;
use super::course::{self, is_held, is_lost};
use super::runs;
use super::symptoms::{self, SECOND_CHECK};
use crate::audit::evidence::Symptom;
use crate::audit::finding::Finding;
use crate::audit::record::{CheckedStory, EarlierStory};
use crate::audit::state::RecheckState;
use crate::config::{Acceptance, Site};
use crate::core::{Fault, Kind, Span, Time};
use crate::stories::pages::Target;

/// The kinds whose stories are fetched again.
const KINDS: [Kind; 4] = [Kind::Blocked, Kind::BrokenArticles, Kind::WrongCanonical, Kind::LostArticles];
/// Pages in one turn: as many as a round checks.
pub const BUDGET: usize = 20;
/// A sample costs one request for this many polls, and is never taken more often than `LEAST_PAUSE`.
const POLLS_PER_SAMPLE: i64 = 25;
const LEAST_PAUSE: Span = Span::minutes(20);
/// Samples go round these ages. Older stories are often taken down when a wire's licence ends.
const SAMPLE_AGES: [Span; 4] = [Span::minutes(15), Span::days(1), Span::hours(6), Span::days(5)];
/// When a sample fails, this many more tell a withdrawal from a loss.
pub const INQUIRY: usize = 5;
/// A lone failure is tried until it is this old, so that a stray 502 or a mended tag does not stay on record.
const RETRIED_FOR: Span = Span::days(1);
/// An editor takes longer over a tag than a server over an error.
const EDITORS_PAUSE: Span = Span::minutes(15);

/// Whether `pause` has passed since `last`. A clock that was set back has not stopped time.
pub fn has_passed(last: Time, pause: Span, now: Time) -> bool {
    now < last || now - last >= pause
}

pub fn is_sample_due(state: &RecheckState, site: &Site, began: Time, moved: Option<Time>, now: Time) -> bool {
    let per_poll = site.interval.as_millis() / site.sources.len().max(1) as i64;
    let last = state.sampled.unwrap_or(began);
    moved.is_some_and(|moved| last < moved && moved <= now)
        || has_passed(last, Span::millis(per_poll * POLLS_PER_SAMPLE).max(LEAST_PAUSE), now)
}

/// The times before which to look for the next sample, in the order to try them.
pub fn sample_before(state: &RecheckState, moved: Option<Time>, now: Time) -> [Time; 2] {
    let youngest = now - SAMPLE_AGES[0];
    match moved.filter(|moved| state.sampled.is_none_or(|last| last < *moved)) {
        Some(moved) => [youngest, moved - Span::seconds(1)],
        None => [now - SAMPLE_AGES[state.samples % SAMPLE_AGES.len()], youngest],
    }
}

/// While new stories fail, earlier ones that fail too have the same cause.
pub fn new_stories_fail(stories: &[CheckedStory]) -> bool {
    let newest = stories.iter().filter(|story| story.is_new && !story.is_excused());
    let is_unread = |story: &CheckedStory| story.page.sound_at.is_none() && story.is_unread();
    stories.iter().any(|story| is_held(story, Kind::BrokenArticles))
        || newest.take(2).filter(|it| is_unread(it)).count() == 2
}

/// The stories to fetch after `sample` has failed: those most like it, and far enough apart not to be one batch.
pub fn inquiry(sample: &EarlierStory, mut others: Vec<EarlierStory>, count: usize) -> Vec<EarlierStory> {
    others.retain(|story| story.id != sample.id);
    let keep_if_enough = |others: &mut Vec<EarlierStory>, is_like: &dyn Fn(&EarlierStory) -> bool| {
        if others.iter().filter(|story| is_like(story)).count() >= count {
            others.retain(is_like);
        }
    };
    keep_if_enough(&mut others, &|story| story.first_seen <= sample.first_seen);
    keep_if_enough(&mut others, &|story| story.section == sample.section);
    let step = (others.len() / count).max(1);
    others.into_iter().rev().step_by(step).take(count).collect()
}

/// Whether a story that an open incident has counted has lost a symptom.
pub fn is_any_mended(before: &[CheckedStory], after: &[CheckedStory]) -> bool {
    let mut held = before.iter().filter(|story| KINDS.iter().any(|kind| is_held(story, *kind)));
    held.any(|was| match after.binary_search_by(|story| was.id.cmp(&story.id)) {
        Ok(at) => was.symptoms().any(|symptom| after[at].shows(&symptom) == Some(false)),
        // Of the earlier stories, only faulty ones are loaded.
        Err(_) => true,
    })
}

/// Whether some page is still to be fetched, even if no other is found faulty.
pub fn is_waiting(state: &RecheckState, stories: &[CheckedStory], accepted: &[Acceptance]) -> bool {
    let is_unsettled =
        |story: &CheckedStory| story.told.iter().any(|told| told.resolved.is_none_or(|at| story.page.checked < at));
    stories.iter().any(is_unsettled)
        || !lone_failures(stories, accepted).is_empty()
        || !suspects(state, stories, accepted).is_empty()
}

/// The pages to fetch now.
pub fn plan(state: &mut RecheckState, stories: &[CheckedStory], accepted: &[Acceptance], now: Time) -> Vec<Target> {
    let unconfirmed = suspects(state, stories, accepted);
    let is_ready = |story: &&CheckedStory| has_passed(story.page.checked, SECOND_CHECK, now);
    let lone = lone_failures(stories, accepted);
    // Each try waits twice as long as the failure has lasted.
    let has_rested = |story: &&CheckedStory| {
        let lasted = story.page.faulty_since.map_or(Span::ZERO, |since| story.page.checked - since);
        let least = if story.is_unread() { SECOND_CHECK } else { EDITORS_PAUSE };
        has_passed(story.page.checked, (lasted * 2).max(least), now)
    };
    let mut due: Vec<_> = unconfirmed.iter().copied().filter(is_ready).collect();
    due.extend(of_incidents(state, stories, now));
    due.extend(lone.iter().copied().filter(has_rested));

    let mut pages: Vec<Target> = Vec::new();
    for story in due.iter().filter(|story| story.page.checked != now) {
        if pages.len() < BUDGET && pages.iter().all(|page| page.story != Some(story.id)) {
            pages.push(story.target());
        }
    }
    pages
}

/// Those that would open an incident if they failed again.
fn suspects<'a>(state: &RecheckState, stories: &'a [CheckedStory], accepted: &[Acceptance]) -> Vec<&'a CheckedStory> {
    let kinds = [Kind::BrokenArticles, Kind::WrongCanonical].into_iter();
    let unopened = kinds.filter(|kind| !stories.iter().any(|story| is_held(story, *kind)));
    let mut suspects: Vec<_> =
        unopened.flat_map(|kind| runs::find(stories, kind, accepted)).flat_map(|run| run.stories).collect();
    let lost: Vec<_> = stories.iter().filter(|story| state.inquiry.contains(&story.id) && is_lost(story)).collect();
    if course::are_most(lost.len(), state.inquiry.len()) {
        suspects.extend(lost);
    }
    suspects.retain(|story| !story.is_confirmed());
    suspects
}

/// Pages that fail outside any incident, and may do so only for a moment.
fn lone_failures<'a>(stories: &'a [CheckedStory], accepted: &[Acceptance]) -> Vec<&'a CheckedStory> {
    let may_be_mended = |finding: &Finding| {
        let is_fault = symptoms::of(finding).map_or(finding.fault == Fault::Disallowed, |it| !it.names_original());
        is_fault && (symptoms::of(finding) == Some(Symptom::Broken) || !is_tolerated(finding, accepted))
    };
    let may_pass = |story: &&CheckedStory| {
        let lasted = story.page.faulty_since.map(|since| story.page.checked - since);
        story.page.findings.iter().any(may_be_mended)
            && story.told.iter().all(|told| told.resolved.is_some())
            && !(story.is_missing() && story.unlisted)
            && lasted.is_some_and(|lasted| lasted < RETRIED_FOR)
    };
    stories.iter().filter(may_pass).collect()
}

/// While nothing is mended, two of an incident's stories stand for all. Then all are fetched.
fn of_incidents<'a>(state: &mut RecheckState, stories: &'a [CheckedStory], now: Time) -> Vec<&'a CheckedStory> {
    let mut due = Vec::new();
    let mut probed = state.probed;
    for kind in KINDS {
        let held =
            || stories.iter().filter(move |story| is_held(story, kind) && (is_lost(story) || !story.is_excused()));
        let began = held().filter_map(|story| story.page.faulty_since).min().unwrap_or(now);
        // Repairs come soon or late, so the pause grows to an hour.
        let pause = Span::millis((now - began).as_millis() / 12).clamp(SECOND_CHECK, Span::hours(1));
        if held().next().is_some() && state.probed.is_none_or(|last| has_passed(last, pause, now)) {
            due.extend(held().next().into_iter().chain(held().min_by_key(|story| story.page.checked)));
            probed = Some(now);
        }
        let mut untried: Vec<_> =
            held().filter(|story| state.mended.is_some_and(|at| story.page.checked < at)).collect();
        untried.sort_by_key(|story| story.page.checked);
        due.extend(untried);
    }
    state.probed = probed;
    // An incident that has ended without them leaves its stories to be put right on record.
    let is_behind =
        |story: &&CheckedStory| story.told.iter().any(|told| told.resolved.is_some_and(|at| story.page.checked < at));
    due.extend(stories.iter().filter(is_behind));
    due
}
