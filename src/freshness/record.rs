//! Puts a round before the rules of freshness, and stores what they learn.

mod bypass;

use std::collections::BTreeMap;

use anyhow::Result;
use rusqlite::params;

use super::rules::inputs::{HEADLINES, Inputs};
use super::rules::judgement::Judgement;
use super::rules::{self, baseline};
use super::state::{Freshness, Guard, Output, Unclaimed};
use crate::core::{Channel, SiteId, SourceId, StoryId};
use crate::sources::round::Round;
use crate::store::{Store, columns};
use crate::stories::record::RecordedStories;
use crate::stories::state::Recent;
use crate::stories::store::SiteHistory;
use crate::stories::story::Story;

/// A few more than are named, since some may be listed or withdrawn in this round.
const LOADED: usize = HEADLINES + 2;

columns::named!(Guard);

pub fn record(store: &Store, site: SiteId, round: &Round, stories: &RecordedStories) -> Result<Judgement> {
    let (lists, news) = (&stories.own_lists(), &stories.news);
    let mut output: Output = store.site_state(site)?;
    let mut states: Vec<Freshness> = store.source_states(&round.source_ids())?;
    let mut bypasses = BTreeMap::new();
    for (source, state) in round.sources.iter().zip(&states) {
        if let Some(bypassed) = bypass::compare(source, state, lists, &SiteHistory { store, site })? {
            bypasses.insert(source.id, bypassed);
        }
    }
    let inputs = Inputs {
        round,
        stories: lists.site,
        news,
        open: &store.open_incidents(site)?,
        baseline: &baseline::of_round(round, lists),
        awaited: &awaited(store, round, lists.site.recent(), &output.unclaimed, &states)?,
        bypasses: &bypasses,
    };
    let judgement = rules::judge(&inputs, &mut output, &mut states);

    store.save_site_state(site, &output)?;
    for (source, state) in round.sources.iter().zip(&states) {
        if source.poll.is_some() || !news.withdrawn.is_empty() {
            store.save_source_state(source.id, state)?;
            let sql = "UPDATE sources SET last_fresh_link = ?, guard = ?, lacks_labels = ? WHERE id = ?";
            store.run(sql, params![state.last_fresh_link(), state.guard, state.lacks_labels(), source.id])?;
        }
    }
    for miss in &judgement.misses {
        store.add_miss(miss.story, miss.source)?;
    }
    Ok(judgement)
}

/// Between rounds: no source is to wait for these any longer.
pub fn withdraw(store: &Store, site: SiteId, sources: &[SourceId], withdrawn: &[StoryId]) -> Result<()> {
    if withdrawn.is_empty() {
        return Ok(());
    }
    let mut output: Output = store.site_state(site)?;
    output.unclaimed.run.unclaimed.retain(|id| !withdrawn.contains(id));
    for source in sources {
        let mut state: Freshness = store.source_state(*source)?;
        state.witnesses.awaited.retain(|awaited| !withdrawn.contains(&awaited.id));
        store.save_source_state(*source, &state)?;
    }
    store.save_site_state(site, &output)
}

/// The oldest stories that each source is waiting for, and those that no page has listed yet.
fn awaited(
    store: &Store,
    round: &Round,
    recent: &[Recent],
    counts: &Unclaimed,
    states: &[Freshness],
) -> Result<BTreeMap<StoryId, Story>> {
    let is_page = |id: &SourceId| {
        round.sources.iter().any(|source| source.id == *id && source.config.channel == Channel::Category)
    };
    let uncounted = recent.iter().filter(|story| story.id > counts.counted_up_to);
    let unlisted = uncounted.filter(|story| !story.listed.is_empty() && !story.listed.iter().any(is_page));
    let unclaimed = counts.run.unclaimed.iter().copied().chain(unlisted.map(|story| story.id));
    let awaited = states.iter().flat_map(|state| state.witnesses.awaited.iter().take(LOADED)).map(|awaited| awaited.id);
    let mut stories = BTreeMap::new();
    let lacking = states.iter().flat_map(|state| state.desks.lacking());
    for id in awaited.chain(unclaimed.take(LOADED)).chain(lacking) {
        stories.extend(store.story(id)?.map(|stored| (id, stored)));
    }
    Ok(stories)
}
