//! The seam for side jobs: work for one site that has its own schedule, and never delays a round.

use std::sync::Arc;

use anyhow::Result;
use futures_util::future::BoxFuture;

use crate::clock::Clock;
use crate::config::{Config, Site};
use crate::core::{Job, SiteId, SourceId, Verdict};
use crate::fetch::Fetcher;
use crate::fetch::browser::Renderer;
use crate::sending::Sending;
use crate::store::{SharedStore, Store};

/// One value serves all sites, and is made anew when the config is reloaded. `E` is the evidence of all rooms.
pub trait SideJob<E>: Send + Sync {
    fn job(&self) -> Job;

    /// Whether the config turns it on for this site.
    fn serves(&self, _config: &Config, _site: &Site) -> bool {
        true
    }

    /// Is offered a turn after each of the site's rounds, and does what is due by its own stored
    /// schedule. `None` says that nothing was. An error shows in `status` until a turn succeeds.
    fn run<'a>(&'a self, turn: &'a Turn) -> BoxFuture<'a, Result<Option<Outcome<E>>>>;
}

/// What a poll or a side job of one site works with.
#[derive(Clone)]
pub struct Turn {
    pub config: Arc<Config>,
    /// The site's position in the config.
    pub number: usize,
    pub id: SiteId,
    /// In the order of the site's sources.
    pub sources: Arc<[SourceId]>,
    pub store: SharedStore,
    pub fetcher: Fetcher,
    pub renderer: Arc<Renderer>,
    pub clock: Clock,
    pub sending: Sending,
}

impl Turn {
    pub fn site(&self) -> &Site {
        &self.config.sites[self.number]
    }

    /// Runs `work` on the store, off the async threads.
    pub async fn stored<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Store, &Self) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let own = self.clone();
        self.store.with(move |store| work(store, &own)).await
    }
}

pub struct Outcome<E> {
    /// These go through the same incident step as a round's.
    pub verdicts: Vec<Verdict<E>>,
    /// Found sources have joined or left those that are polled.
    pub sources_changed: bool,
}

impl<E> Outcome<E> {
    pub fn without_verdicts() -> Self {
        Self { verdicts: Vec::new(), sources_changed: false }
    }

    pub fn of<F>(verdicts: impl IntoIterator<Item = Verdict<F>>) -> Self
    where
        E: From<F>,
    {
        Self { verdicts: verdicts.into_iter().map(Verdict::widen).collect(), sources_changed: false }
    }
}
