//! Crawler visits, rolled up.

use super::Store;
use crate::model::{SiteId, Span, Time};

impl Store {
    /// One small step of pruning.
    pub fn prune_crawls(&self, _site: SiteId, _retention: Span, _now: Time) -> anyhow::Result<()> {
        Ok(())
    }
}
