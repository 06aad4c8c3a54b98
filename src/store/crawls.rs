//! What the access logs show, rolled up.

mod articles;
mod claims;
mod prune;
mod tally;
mod totals;
mod trails;
mod troubles;

use anyhow::Result;
use rusqlite::{Params, Row};

use super::Store;

impl Store {
    fn crawl_rows<T, All: FromIterator<T>>(
        &self,
        sql: &str,
        values: impl Params,
        read: impl FnMut(&Row) -> rusqlite::Result<T>,
    ) -> Result<All> {
        Ok(self.db.prepare_cached(sql)?.query_map(values, read)?.collect::<Result<_, _>>()?)
    }

    /// Returns the number of rows that it changed.
    fn crawl_change(&self, sql: &str, values: impl Params) -> Result<usize> {
        Ok(self.db.prepare_cached(sql)?.execute(values)?)
    }
}
