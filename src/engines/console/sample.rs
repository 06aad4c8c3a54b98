//! The stories that Google is asked about, and the budget for asking about them.

use anyhow::Result;
use url::Url;

use crate::core::{SiteId, Span, StoryId, Time};
use crate::engines::google::{GoogleRefusal, covers};
use crate::engines::rules::plan::{self, Demand};
use crate::engines::types::{AGES, Inspection};
use crate::store::Store;
use crate::stories::story::Story;

/// After a pause, older stories are not taken up: their first checks would come too late to tell anything.
const TAKEN_UP_WITHIN: Span = Span::hours(6);
/// An inspection that the budget had no room for in this time is given up.
const OVERDUE: Span = Span::days(1);
/// What a story costs is measured on those that have had their first three checks, over a few days.
const COST_MEASURED: std::ops::Range<Span> = AGES[2]..Span::days(4);

#[derive(Clone)]
pub struct Sample {
    pub site: SiteId,
    pub property: String,
    pub budget: u32,
}

pub struct SampledStory {
    id: StoryId,
    pub url: Url,
    came_out: Time,
    is_followed: bool,
}

impl Sample {
    /// Takes up the stories that are new since the job `began`, and gives those to ask about now, in order.
    pub fn due(&self, store: &Store, began: Time, now: Time) -> Result<Vec<SampledStory>> {
        let mut new = store.not_yet_sampled(self.site, began.max(now - TAKEN_UP_WITHIN))?;
        new.retain(|stored| self.sampled(stored).is_some());
        if !new.is_empty() {
            store.write(|| self.take_up(store, &new, now - began, now))?;
        }
        let followed: Vec<_> = store
            .follows(self.site)?
            .into_iter()
            .filter_map(|follow| follow.story.filter(|story| story.arrival.is_story()))
            .collect();
        for story in followed.iter().filter(|story| self.sampled(story).is_some()) {
            if !store.index_status(story.id)?.is_some_and(|status| status.is_indexed()) {
                let due = plan::followed_first_due(came_out(story), now);
                store.keep_in_sample(self.site, &self.property, story, due, now + plan::FOLLOWED_WAIT.end)?;
            }
        }
        let mut due = self.waiting(store, now)?;
        for story in &mut due {
            story.is_followed = followed.iter().any(|followed| followed.id == story.id);
        }
        due.sort_by_key(|story| (!story.is_followed, plan::can_wait(story.came_out, now)));
        Ok(due)
    }

    fn waiting(&self, store: &Store, now: Time) -> Result<Vec<SampledStory>> {
        Ok(store.due_for_inspection(self.site, now)?.iter().filter_map(|story| self.sampled(story)).collect())
    }

    /// Google would refuse an address outside the property.
    fn sampled(&self, story: &Story) -> Option<SampledStory> {
        let url = story.url.parse().ok().filter(|url| covers(&self.property, url))?;
        Some(SampledStory { id: story.id, url, came_out: came_out(story), is_followed: false })
    }

    fn take_up(&self, store: &Store, new: &[Story], watched: Span, now: Time) -> Result<()> {
        store.drop_overdue_inspections(self.site, now - OVERDUE)?;
        let property = &self.property;
        let (measured, inspections) =
            store.sample_cost(property, now - COST_MEASURED.end..now - COST_MEASURED.start)?;
        let stories = store.offered_to_sample(property, now - Span::days(1))? + new.len() as u32;
        let strained = self.waiting(store, now)?.len() > self.allowance(store, now)?;
        let share = Demand { stories, watched, measured, inspections, strained }.sample_share(self.budget);
        new.iter().try_for_each(|story| {
            let due = plan::is_chosen(story.id, share).then(|| plan::first_due(came_out(story)));
            store.add_to_sample(self.site, property, story, due)
        })
    }

    fn allowance(&self, store: &Store, now: Time) -> Result<usize> {
        Ok(plan::allowance(&store.inspections_spent(&self.property, now)?, self.budget, now))
    }

    /// Takes up to `wanted` inspections from the budget, and says how many it got.
    pub fn spend(&self, store: &Store, wanted: usize, now: Time) -> Result<usize> {
        store.write(|| {
            let allowed = wanted.min(self.allowance(store, now)?);
            store.spend_inspections(&self.property, allowed, now).map(|()| allowed)
        })
    }
}

/// A date in the future must not put off the first check.
fn came_out(story: &Story) -> Time {
    story.came_out().min(story.first_seen)
}

/// Stores the answers, and plans each story's next inspection.
pub fn record(
    store: &Store,
    mut answers: impl Iterator<Item = (SampledStory, Result<Inspection, GoogleRefusal>)>,
    now: Time,
) -> Result<()> {
    store.write(|| {
        answers.try_for_each(|(story, answer)| {
            let due = match answer {
                Ok(answer) => match store.add_inspection(story.id, answer, now)?.is_indexed() {
                    true => None,
                    false if story.is_followed => Some(plan::followed_due(story.came_out, now)),
                    false => plan::next_due(story.came_out, now),
                },
                Err(_) if story.is_followed => Some(plan::followed_due(story.came_out, now)),
                Err(_) => plan::retry_due(story.came_out, now),
            };
            store.plan_inspection(story.id, due)
        })
    })
}
