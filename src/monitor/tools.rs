//! What all sites share under one config, and the work that belongs to none of them.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use tokio::sync::Notify;

use super::jobs;
use crate::alerts;
use crate::alerts::delivery::{self, Attempt};
use crate::alerts::evidence::Evidence;
use crate::clock::Clock;
use crate::config::Config;
use crate::fetch::Fetcher;
use crate::fetch::browser::Renderer;
use crate::job::SideJob;
use crate::report::load;
use crate::sending::Sending;
use crate::sources;
use crate::store::{self, SharedStore, Store};

pub struct Tools {
    pub config: Arc<Config>,
    pub clock: Clock,
    pub store: SharedStore,
    pub fetcher: Fetcher,
    pub renderer: Arc<Renderer>,
    pub sending: Sending,
    pub jobs: Vec<Arc<dyn SideJob<Evidence>>>,
    /// Told when found sources have joined or left those that are polled.
    pub sources_changed: Notify,
}

impl Tools {
    /// `written` is the config as it is in the file.
    pub fn new(store: SharedStore, written: &Config, clock: Clock, fetcher: Fetcher) -> Result<Arc<Self>> {
        let config = Arc::new(store.blocking(|store| sources::with_found(store, written))?);
        Ok(Arc::new(Self {
            renderer: Arc::new(Renderer::new(&config.browser, &config.http, &fetcher)),
            sending: Sending::default(),
            jobs: jobs::all(),
            sources_changed: Notify::new(),
            config,
            clock,
            store,
            fetcher,
        }))
    }

    pub fn shortest_interval(&self) -> Duration {
        self.config.sites.iter().map(|site| site.interval.std()).min().unwrap_or(Duration::from_secs(60))
    }

    /// Tries the outbox.
    pub async fn deliver(&self, attempt: Attempt) -> Result<()> {
        delivery::deliver(&self.store, &self.config, &self.sending, attempt, alerts::words::summary, self.clock.now())
            .await
            .map_err(|error| self.explain(error))
    }

    /// If it is due.
    pub async fn post_digest(&self) -> Result<()> {
        let now = self.clock.now();
        let config = self.config.clone();
        if !self
            .store
            .with(move |store| load::digest_is_due(store, &config, now))
            .await
            .map_err(|error| self.explain(error))?
        {
            return Ok(());
        }
        // Many sites take seconds to gather, so it has a connection of its own and rounds go on.
        let config = self.config.clone();
        tokio::task::spawn_blocking(move || load::post_digest_if_due(&Store::open(&config.database)?, &config, now))
            .await?
            .map_err(|error| self.explain(error))
    }

    /// The upkeep that belongs to no configured site.
    pub async fn tidy(&self) -> Result<()> {
        let (retention, now) = (self.config.retention, self.clock.now());
        let tidied = self.store.with(move |store| {
            store.write(|| {
                store.prune_outbox(now)?;
                for site in store.abandoned_sites()? {
                    // As of earlier polls, so that one pass under a wrong clock deletes nothing.
                    let Some(as_of) = store.last_hour_polled(now.hour())? else { break };
                    store.prune(site, retention, as_of)?;
                }
                Ok(())
            })?;
            store.checkpoint()
        });
        tidied.await.map_err(|error| self.explain(error))
    }

    pub fn explain(&self, error: anyhow::Error) -> anyhow::Error {
        if error.is::<rusqlite::Error>() { store::explain(error, &self.config.database) } else { error }
    }
}
