//! Witnesses: other sources or the CMS show what was published, and marks tell what belongs on this one.

use super::inputs::GoodPoll;
use super::marks::{self, MOST_MARKS, SectionHints, THREE_CONVICT};
use super::peers::Peers;
use super::view::View;
use crate::core::StoryId;
use crate::core::stats::remember;
use crate::freshness::state::{Awaited, Witnesses};
use crate::stories::marks::Mark;
use crate::stories::state::Recent;

/// The chance that a healthy source skips all the overdue stories must be below this: a desk with
/// a hundred stories a day then meets it by chance less than once a year.
pub const BEYOND_DOUBT: f32 = 2e-5;
/// More are not needed to convict, and a long freeze must not make the summary grow.
const MOST_AWAITED: usize = 50;
/// The last stories that show what guards a source, and how many of them must agree.
const EXAMPLES: usize = 10;
const FEWEST_EXAMPLES: usize = 6;

impl Witnesses {
    /// Settles what was awaited, now that the source has moved on. Returns what it passed over.
    pub fn end_silence(
        &mut self,
        view: &View,
        poll: &GoodPoll,
        was_overdue: &[Awaited],
        harmless: bool,
    ) -> Vec<StoryId> {
        let listed = |id: StoryId| poll.listed.iter().any(|story| story.id == id);
        let passed = |awaited: &Awaited| awaited.id <= view.newest.id || awaited.time <= view.newest.time;
        let unseen = poll.overflowed || poll.timing.gap;
        let guessed: Vec<_> =
            self.awaited.iter().filter(|awaited| self.is_guess(awaited)).map(|awaited| awaited.id).collect();
        let pending = std::mem::take(&mut self.pending);
        if harmless && !unseen {
            for (mark, count) in pending {
                marks::add_misses(&mut self.records, mark, count);
            }
        }
        let chosen_against = was_overdue.iter().all(|awaited| passed(awaited) && !listed(awaited.id));
        if !unseen && chosen_against && was_overdue.len() >= 2 {
            for awaited in was_overdue {
                marks::drop_mark(&mut self.records, awaited.mark);
            }
        }
        self.awaited.retain(|awaited| !listed(awaited.id));
        let passed_over: Vec<_> = self.awaited.extract_if(.., |awaited| passed(awaited)).collect();
        // A section hint was a guess, and the source owed those stories nothing.
        let mut skipped: Vec<_> =
            passed_over.iter().filter(|awaited| !guessed.contains(&awaited.id)).map(|awaited| awaited.id).collect();
        if unseen {
            // What came and went between two polls says nothing about the editor's habits.
            let behind = view.after(self.learned_up_to).iter().take_while(|story| story.id <= view.newest.id);
            skipped.extend(behind.filter(|story| self.lacks(view, story).is_some()).map(|story| story.id));
            self.learned_up_to = self.learned_up_to.max(view.newest.id);
        }
        skipped
    }

    /// Learns from the stories that have had their time. Returns those that it passed over.
    pub fn learn(&mut self, view: &View) -> Vec<StoryId> {
        let mut skipped = Vec::new();
        for story in
            view.after(self.learned_up_to).iter().take_while(|story| story.first_seen + view.allowance <= view.at)
        {
            self.learned_up_to = story.id;
            if !view.is_live(story) {
                continue;
            }
            let marks = marks::seen_by_others(story, view.source.id);
            if story.listed.contains(&view.source.id) {
                marks::learn(&mut self.records, &marks, true, story.first_seen, view.inputs);
                remember(&mut self.examples, marks, EXAMPLES);
            } else if story.id <= view.newest.id {
                skipped.extend(marks::predictor(&self.records, &marks).map(|_| story.id));
                marks::learn(&mut self.records, &marks, false, story.first_seen, view.inputs);
            } else {
                for mark in marks {
                    if self.pending.len() < MOST_MARKS
                        || self.pending.contains_key(&mark)
                        || self.records.contains_key(&mark)
                    {
                        let count = self.pending.entry(mark).or_default();
                        *count = count.saturating_add(1);
                    }
                }
            }
        }
        marks::trim(&mut self.records);
        skipped
    }

    /// The mark by which the source should have listed the story, if it has not.
    fn lacks(&self, view: &View, story: &Recent) -> Option<Mark> {
        if !view.is_live(story) || story.listed.contains(&view.source.id) {
            return None;
        }
        marks::predictor(&self.records, &marks::seen_by_others(story, view.source.id))
    }

    /// Starts waiting for the stories that belong here and are newer than all that it lists.
    /// Returns them all, which in a long freeze is more than it keeps.
    pub fn await_new(&mut self, view: &View) -> Vec<Awaited> {
        let hints = std::cell::LazyCell::new(|| SectionHints::of(view.source, &self.records));
        let expected = |story: &Recent| {
            let marks =
                (!story.listed.contains(&view.source.id)).then(|| marks::seen_by_others(story, view.source.id))?;
            let by_hint = || if self.selective { None } else { hints.predictor(&self.records, &marks) };
            let mark = marks::predictor(&self.records, &marks).or_else(by_hint)?;
            let (start, unlisted) = (view.start(story), story.listed.is_empty());
            Some(Awaited { id: story.id, time: story.time(), start, noticed: view.at, mark, unlisted })
        };
        let expected: Vec<_> = view.ahead().filter_map(expected).collect();
        // Those that have left the recent stories can no longer be reconsidered.
        let oldest = view.recent.first().map(|story| story.id);
        self.awaited.retain(|awaited| {
            awaited.mark == Mark::Origin
                || oldest.is_none_or(|oldest| awaited.id < oldest)
                || expected.iter().any(|expected| expected.id == awaited.id)
        });
        for expected in &expected {
            self.wait_for(expected.clone());
        }
        expected
    }

    /// Only a section hint says that the story belongs here.
    pub fn is_guess(&self, story: &Awaited) -> bool {
        story.mark != Mark::Origin && !marks::is_trusted(&self.records, &story.mark)
    }

    pub fn wait_for(&mut self, story: Awaited) {
        if let Some(known) = self.awaited.iter_mut().find(|awaited| awaited.id == story.id) {
            known.unlisted = story.unlisted;
        } else if self.awaited.len() < MOST_AWAITED {
            self.awaited.push(story);
        }
    }

    /// The chance that the source would have left the story out, were it healthy.
    pub fn skip_chance(&self, story: &Awaited) -> f32 {
        // Editors keep a story or two off every list on purpose.
        marks::skip_chance(&self.records, &story.mark).max(if story.unlisted { THREE_CONVICT } else { 0.0 })
    }

    /// Two with a clean record are enough; a source that sometimes skips needs more.
    pub fn convict(&self, overdue: &[Awaited]) -> bool {
        overdue.iter().map(|awaited| self.skip_chance(awaited)).product::<f32>() <= BEYOND_DOUBT
    }

    /// One witness will do on a site that has never been seen to skip a story. If it is wrong, the
    /// site has now been seen to, so it cannot be wrong twice.
    pub fn convict_alone(&self, overdue: &[Awaited], peers: &Peers) -> bool {
        peers.flawless
            && overdue.iter().any(|awaited| !awaited.unlisted && marks::is_flawless(&self.records, &awaited.mark))
    }

    /// Whether the sources that answer now would predict most of what this one lists.
    pub fn are_working(&self, peers: &Peers) -> bool {
        let is_predicted = |example: &&Vec<Mark>| {
            let is_announced = example.contains(&Mark::Announced);
            let usable = |mark: &Mark| match mark {
                Mark::Label(source, _) | Mark::ListedBy(source) => peers.is_sound(*source),
                Mark::Section(_) | Mark::Topic(_) | Mark::Link(_) => peers.pages_answer || is_announced,
                Mark::Prefix(_) | Mark::Origin | Mark::Announced => true,
            };
            let marks: Vec<_> = example.iter().copied().filter(usable).collect();
            (is_announced || marks.iter().any(|mark| matches!(mark, Mark::ListedBy(_))))
                && marks::predictor(&self.records, &marks).is_some()
        };
        self.examples.iter().filter(is_predicted).count() >= FEWEST_EXAMPLES
    }

    /// Whether other sources show most of what this one lists, but with no name of a section.
    pub fn are_unlabelled(&self) -> bool {
        let is_label = |mark: &Mark| marks::names_a_desk(mark) || matches!(mark, Mark::Link(_));
        let unlabelled = |marks: &&Vec<Mark>| !marks.is_empty() && !marks.iter().any(is_label);
        self.examples.iter().filter(unlabelled).count() >= FEWEST_EXAMPLES
    }
}
