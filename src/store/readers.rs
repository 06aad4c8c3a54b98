//! Reading for many sites on several connections at once.

use std::path::Path;
use std::thread;

use anyhow::Result;

use super::Store;

/// Fewer than this do not repay a connection and its statements.
const LEAST_SHARE: usize = 32;
/// The rest of a large machine is left to the rounds.
const MOST_READERS: usize = 4;

impl Store {
    /// `read` of each item, in their order. It sees only what has been committed.
    pub fn read_each<T: Sync, R: Send>(
        &self,
        items: &[T],
        read: impl Fn(&Self, &T) -> Result<R> + Sync,
    ) -> Result<Vec<R>> {
        let all = |store: &Self, items: &[T]| items.iter().map(|item| read(store, item)).collect::<Result<Vec<_>>>();
        // A database in memory has no name by which to open it again.
        let Some(path) = self.db.path().filter(|path| !path.is_empty() && items.len() > LEAST_SHARE) else {
            return all(self, items);
        };
        let readers = thread::available_parallelism().map_or(1, usize::from).min(MOST_READERS);
        let shares = items.chunks(items.len().div_ceil(readers).max(LEAST_SHARE));
        thread::scope(|scope| {
            let all = &all;
            let start = |share| scope.spawn(move || all(&Self::open_read_only(Path::new(path))?, share));
            let mut results = Vec::with_capacity(items.len());
            for reader in shares.map(start).collect::<Vec<_>>() {
                results.extend(reader.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?);
            }
            Ok(results)
        })
    }
}
