//! The side job that looks for sources that the config lacks, and keeps track of those it has found.

mod schedule;
mod search;
#[cfg(test)]
mod tests;

use anyhow::Result;
use futures_util::future::BoxFuture;

use self::schedule::{SearchSchedule, SearchSigns};
use self::search::KnownSources;
use crate::config::Discover;
use crate::core::{Channel, Job, Time};
use crate::job::{Outcome, SideJob, Turn};
use crate::sources;
use crate::sources::state::PollState;
use crate::store::Store;
use crate::stories::state::StoriesState;
use crate::urls::home::is_home;

/// The job serves sites with `discover: off` too, but there it only notices that a section has got its name.
#[derive(Default)]
pub struct SourceSearch {}

impl<E> SideJob<E> for SourceSearch {
    fn job(&self) -> Job {
        Job::Discovery
    }

    fn run<'a>(&'a self, turn: &'a Turn) -> BoxFuture<'a, Result<Option<Outcome<E>>>> {
        Box::pin(async {
            Ok(take_turn(turn).await?.map(|sources_changed| Outcome { verdicts: Vec::new(), sources_changed }))
        })
    }
}

/// If anything was due, whether the sources that are polled have changed.
async fn take_turn(turn: &Turn) -> Result<Option<bool>> {
    let (own, now) = (turn.clone(), turn.clock.now());
    let Some((mut schedule, signs)) = turn.store.with(move |store| consider(store, &own, now)).await? else {
        return Ok(None);
    };
    let mut changes = search::Changes::default();
    if let Some(scope) = schedule.due(&signs, now)
        && turn.site().discover != Discover::Off
    {
        let own = turn.clone();
        let known = turn.store.with(move |store| KnownSources::load(store, &own)).await?;
        if !known.must_wait(turn.site(), now) {
            schedule.note_start(now);
            let (id, begun) = (turn.id, schedule.clone());
            turn.store.with(move |store| store.save_site_state(id, &begun)).await?;
            changes = search::run(turn, &known, scope, &mut schedule, now).await;
            schedule.note_search(scope, &signs, changes.has_new_section, now);
        }
    }
    let own = turn.clone();
    let save = move |store: &Store| {
        store.write(|| {
            store.save_site_state(own.id, &schedule)?;
            changes.save(store, own.id)
        })?;
        let (before, mut after) = (own.site(), own.site().clone());
        sources::merge(&mut after, &store.learned(&before.name)?);
        let [before, after] =
            [before, &after].map(|site| site.sources.iter().map(|source| (&source.url, &source.name)));
        Ok(Some(!before.eq(after)))
    };
    turn.store.with(save).await
}

/// Absent in most turns, which cost one small read.
fn consider(store: &Store, turn: &Turn, now: Time) -> Result<Option<(SearchSchedule, SearchSigns)>> {
    let site = turn.site();
    let mut schedule: SearchSchedule = store.site_state(turn.id)?;
    let mut signs = SearchSigns::default();
    for (_, id) in site.sources.iter().zip(&*turn.sources).filter(|(source, _)| source.found) {
        signs.watches_found = true;
        signs.broken_since = signs.broken_since.max(store.source_state::<PollState>(*id)?.broken_since());
    }
    if !schedule.wakes(&signs, now) {
        return Ok(None);
    }
    if site.discover != Discover::Off && schedule.has_begun(now) {
        let sections = site.sources.iter().zip(&*turn.sources);
        let sections =
            sections.filter(|(source, _)| source.channel == Channel::Category && !is_home(&source.url, &site.url));
        let sections: Vec<_> = sections.map(|(_, id)| *id).collect();
        signs.unclaimed = schedule.unclaimed(store.site_state::<StoriesState>(turn.id)?.recent(), &sections, now);
    }
    Ok(Some((schedule, signs)))
}
