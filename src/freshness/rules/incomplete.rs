//! A source that moves on, but lacks stories that it used to carry: a whole section's, or in many of its answers.

use super::inputs::{GoodPoll, HEADLINES, Inputs, Watched};
use super::view::View;
use crate::core::stats::remember;
use crate::core::{Channel, Kind, Ruling, Span, StoryId, Verdict};
use crate::freshness::evidence::{FreshnessEvidence, Incomplete};
use crate::freshness::state::{Copies, DeskRecord, Desks, Lacking};
use crate::stories::marks::Mark;
use crate::stories::state::Recent;

/// A source that has listed this many of a section's stories in a row carries that section.
const CARRIED: u16 = 8;
/// So many passed over in a row, over this long, are no batch that was pushed off or kept back.
const DROPPED: u32 = 6;
const DROPPED_FOR: Span = Span::hours(1);
const MOST_DESKS: usize = 60;
/// An answer is old if it lacks this many stories that the source listed this long ago. Caches are minutes apart.
const OLD_LACKS: usize = 3;
const OLD_AFTER: Span = Span::hours(1);
/// `MANY_OLD` of the last `ANSWERS` open the incident, if current ones came between them `TURNS` times.
const ANSWERS: usize = 20;
const MANY_OLD: usize = 6;
const TURNS: usize = 3;

pub fn judge(watched: &mut Watched, inputs: &Inputs) -> Option<Verdict<FreshnessEvidence>> {
    let (poll, source, state) = (watched.poll.as_ref()?, watched.source, &mut *watched.state);
    let view = state.view(source, poll.at, inputs.stories.recent(), inputs);
    if source.config.channel != Channel::Category {
        state.desks.count(&view, poll);
    }
    state.copies.note(&view);
    let (id, kind) = (Some(source.id), Kind::Incomplete);
    let is_open = inputs.incident(id, kind).is_some();
    let first_old = poll.at - inputs.interval() * state.copies.answers.len() as i64;
    let of_copies = || Some(Ruling::wrong(first_old, FreshnessEvidence::Incomplete(state.copies.trouble(is_open)?)));
    let ruling = state.desks.trouble(inputs).or_else(of_copies).or(is_open.then_some(Ruling::Right))?;
    Some(Verdict { source: id, kind, ruling })
}

impl Desks {
    fn count(&mut self, view: &View, poll: &GoodPoll) {
        let is_settled = |story: &&Recent| story.id <= view.newest.id && story.first_seen + view.allowance <= view.at;
        if poll.overflowed || poll.timing.gap {
            // What came and went between two polls was not passed over.
            self.counted_up_to = self.counted_up_to.max(view.newest.id);
        }
        for story in view.after(self.counted_up_to).iter().take_while(is_settled) {
            self.counted_up_to = story.id;
            let Some(desk) = desk_of(story, view).filter(|_| view.is_live(story)) else { continue };
            if story.listed.contains(&view.source.id) {
                if self.records.len() < MOST_DESKS || self.records.contains_key(&desk) {
                    self.records.entry(desk).or_default().note_listed();
                }
            } else if let Some(record) = self.records.get_mut(&desk).filter(|record| record.listed >= CARRIED) {
                record.note_lacking(story);
            } else {
                self.records.remove(&desk);
            }
        }
        // Stories that are listed after all end it at once.
        let is_listed = |id: &StoryId| poll.listed.iter().any(|story| story.id == *id);
        for record in self.records.values_mut() {
            record.lacking.take_if(|lacking| lacking.oldest.iter().any(is_listed));
        }
    }

    /// The stories that would be named.
    pub fn lacking(&self) -> impl Iterator<Item = StoryId> {
        let lacking = self.records.values().filter_map(|record| record.lacking.as_ref());
        lacking.filter(|lacking| lacking.count > 1).flat_map(|lacking| lacking.oldest.iter().copied())
    }

    fn trouble(&self, inputs: &Inputs) -> Option<Ruling<FreshnessEvidence>> {
        let dropped: Vec<_> =
            self.records.values().filter_map(|it| it.lacking.as_ref()).filter(|it| it.is_lasting()).collect();
        // A source with one section alone is that section's own, and editors may narrow it.
        let carried = self.records.values().filter(|record| record.listed >= CARRIED).count();
        let since = dropped.iter().map(|lacking| lacking.first).min().filter(|_| carried > 1)?;
        let stories = || dropped.iter().flat_map(|lacking| &lacking.oldest).filter_map(|id| inputs.awaited.get(id));
        let name = |lacking: &&Lacking| {
            let mut sections = lacking.oldest.iter().filter_map(|id| inputs.awaited.get(id)?.section.clone());
            sections.next().unwrap_or_else(|| "?".into())
        };
        let evidence = Incomplete::Sections {
            names: dropped.iter().map(name).collect(),
            missing: inputs.name(stories().map(|story| (story.id, story.came_out()))),
            count: dropped.iter().map(|lacking| lacking.count).sum(),
        };
        Some(Ruling::wrong(since, FreshnessEvidence::Incomplete(evidence)).hitting(stories().map(|story| story.id)))
    }
}

/// The section that its page names, or else the first label that another source gives it.
fn desk_of(story: &Recent, view: &View) -> Option<Mark> {
    let by_page = story.marks.iter().find(|mark| matches!(mark, Mark::Section(_)));
    let by_feed = || story.marks.iter().find(|mark| matches!(mark, Mark::Label(feed, _) if *feed != view.source.id));
    by_page.or_else(by_feed).copied()
}

impl DeskRecord {
    fn note_listed(&mut self) {
        // A source that skips a story now and then has to show again that it carries them all.
        let has_skipped = self.lacking.take().is_some_and(|lacking| lacking.count > 1 && !lacking.is_lasting());
        self.listed = if has_skipped { 1 } else { self.listed.saturating_add(1) };
    }

    fn note_lacking(&mut self, story: &Recent) {
        let at = story.first_seen;
        let lacking = self.lacking.get_or_insert(Lacking { first: at, last: at, count: 0, oldest: Vec::new() });
        lacking.last = at;
        lacking.count += 1;
        lacking.oldest.extend((lacking.oldest.len() < HEADLINES).then_some(story.id));
    }
}

impl Lacking {
    fn is_lasting(&self) -> bool {
        self.count >= DROPPED && self.last - self.first >= DROPPED_FOR
    }
}

impl Copies {
    fn note(&mut self, view: &View) {
        self.shown = view.inputs.news.newest.get(&view.source.id).copied().unwrap_or(self.shown);
        let was_listed =
            |story: &&Recent| story.listed.contains(&view.source.id) && view.at - story.first_seen >= OLD_AFTER;
        let lacks_many = || view.after(self.shown).iter().filter(was_listed).nth(OLD_LACKS - 1).is_some();
        // An index has no answer of its own to go by.
        let is_old = self.shown != StoryId::default() && (self.old == Some(self.shown) || lacks_many());
        if is_old || !self.answers.is_empty() {
            self.old = if is_old { Some(self.shown) } else { self.old };
            remember(&mut self.answers, is_old, ANSWERS);
        }
        if !self.answers.contains(&true) {
            self.answers.clear();
            self.old = None;
        }
    }

    fn trouble(&self, is_open: bool) -> Option<Incomplete> {
        let old = self.answers.iter().filter(|is_old| **is_old).count();
        let turns = self.answers.iter().zip(self.answers.iter().skip(1)).filter(|(before, after)| **before && !**after);
        let is_trouble = if is_open { old > 0 } else { old >= MANY_OLD && turns.count() >= TURNS };
        is_trouble.then_some(Incomplete::OldCopies { old: old as u32, answers: self.answers.len() as u32 })
    }
}
