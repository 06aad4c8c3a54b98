//! What the access logs show, rolled up.

mod articles;
mod totals;
mod troubles;

use rusqlite::{Params, Row};

use super::Store;
use crate::model::{SiteId, Span, Time};

impl Store {
    /// One small step of pruning.
    pub fn prune_crawls(&self, _site: SiteId, _retention: Span, _now: Time) -> anyhow::Result<()> {
        Ok(())
    }

    fn crawl_rows<T, All: FromIterator<T>>(
        &self,
        sql: &str,
        values: impl Params,
        read: impl FnMut(&Row) -> rusqlite::Result<T>,
    ) -> anyhow::Result<All> {
        Ok(self.db.prepare_cached(sql)?.query_map(values, read)?.collect::<Result<_, _>>()?)
    }
}
