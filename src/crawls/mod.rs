//! Following access logs and verifying crawlers.

use std::sync::Arc;

use anyhow::Result;

use crate::config::{Config, Site};
use crate::fetch::Fetcher;
use crate::model::incident::Verdict;
use crate::model::{SiteId, Time};
use crate::store::{SharedStore, Store};

/// Reads what is new in the sites' logs. Made anew when the config is reloaded.
pub struct Follower {}

impl Follower {
    pub fn new(_config: Arc<Config>, _store: SharedStore, _fetcher: Fetcher) -> Self {
        Self {}
    }

    /// Runs beside the rounds, never within one, and only for a site that has `access_logs`.
    pub async fn follow(&self, _site: &Site, _id: SiteId, _now: Time) -> Result<()> {
        Ok(())
    }
}

/// Runs in the transaction of each round of a site that has `access_logs`.
pub fn verdicts(_store: &Store, _config: &Config, _site: &Site, _id: SiteId, _now: Time) -> Result<Vec<Verdict>> {
    Ok(Vec::new())
}
