//! The side job that goes through a site's old history for twins and pages that are no stories, a step at a turn.

use anyhow::Result;
use futures_util::future::BoxFuture;

use crate::audit::access;
use crate::core::Job;
use crate::job::{Outcome, SideJob, Turn};
use crate::stories::rules::outcome::Work;
use crate::stories::state::StoriesState;

pub struct ReviewJob;

impl<E: Send + 'static> SideJob<E> for ReviewJob {
    fn job(&self) -> Job {
        Job::Review
    }

    fn run<'a>(&'a self, turn: &'a Turn) -> BoxFuture<'a, Result<Option<Outcome<E>>>> {
        Box::pin(turn.stored(|store, turn| {
            if !store.site_state::<StoriesState>(turn.id)?.is_under_review() {
                return Ok(None);
            }
            let work = Work { review: true, ..Work::default() };
            store.write(|| access::record_between_rounds(store, turn, work, turn.clock.now()))?;
            Ok(Some(Outcome::without_verdicts()))
        }))
    }
}
