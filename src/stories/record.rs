//! Puts a round before the rules of stories, and stores what they learn.

use anyhow::Result;

use super::rules::outcome::{RecordStep, RoundNews, Work};
use super::rules::{self, OwnLists};
use super::state::{PageBlocks, StoriesState};
use super::store::SiteHistory;
use crate::core::{SiteId, SourceId};
use crate::sources::round::Round;
use crate::store::Store;

/// The site's stories as a round has left them.
pub struct RecordedStories {
    pub state: StoriesState,
    pages: Vec<PageBlocks>,
    pub news: RoundNews,
    /// The sources in which links both came and went.
    pub turned_over: Vec<SourceId>,
}

impl RecordedStories {
    pub fn own_lists(&self) -> OwnLists<'_> {
        OwnLists { site: &self.state, pages: &self.pages }
    }
}

pub fn record(store: &Store, site: SiteId, round: &Round, work: Work) -> Result<RecordStep<RecordedStories>> {
    let mut state: StoriesState = store.site_state(site)?;
    let pages_before: Vec<PageBlocks> = store.source_states(&round.source_ids())?;
    let mut pages = pages_before.clone();
    let outcome = match rules::record(round, work, &mut state, &mut pages, &SiteHistory { store, site })? {
        RecordStep::Check(targets) => return Ok(RecordStep::Check(targets)),
        RecordStep::Done(outcome) => *outcome,
    };
    store.apply(site, &outcome.writes)?;
    store.save_site_state(site, &state)?;
    for ((source, page), before) in round.sources.iter().zip(&pages).zip(&pages_before) {
        if page != before {
            store.save_source_state(source.id, page)?;
        }
        for child in &source.dropped_children {
            store.forget_current_links(source.id, *child)?;
        }
    }
    let recorded = RecordedStories { state, pages, news: outcome.news, turned_over: outcome.turned_over };
    Ok(RecordStep::Done(Box::new(recorded)))
}
