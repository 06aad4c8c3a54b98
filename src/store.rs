//! SQLite. All SQL is here, and the schema is in `migrations/`.

pub mod acceptances;
pub mod columns;
pub mod displaced;
pub mod incidents;
mod migrations;
mod open;
mod readers;
pub mod sites;
pub mod states;
#[cfg(test)]
mod tests;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, PoisonError, mpsc};

use anyhow::{Result, bail};
use rusqlite::{Connection, OptionalExtension, Params, Row, ToSql, params_from_iter};

pub use self::open::explain;

const ROWS_AT_ONCE: usize = 32;

pub struct Store {
    pub db: Connection,
}

impl Store {
    /// Runs `work` in one transaction, and commits if it succeeds.
    pub fn write<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        self.write_if(work, |_| true)
    }

    /// As `write`, but rolls back a result that is not `complete`.
    pub fn write_if<T>(&self, work: impl FnOnce() -> Result<T>, complete: impl FnOnce(&T) -> bool) -> Result<T> {
        let transaction = rusqlite::Transaction::new_unchecked(&self.db, rusqlite::TransactionBehavior::Immediate)?;
        let done = work()?;
        if complete(&done) {
            transaction.commit()?;
        }
        Ok(done)
    }

    pub fn run(&self, sql: &str, values: impl Params) -> Result<usize> {
        Ok(self.db.prepare_cached(sql)?.execute(values)?)
    }

    /// Runs `{head} VALUES {rows} {tail}`, many rows to a statement, since starting one costs more than a row.
    pub fn run_rows<'a, const N: usize>(
        &self,
        (head, tail): (&str, &str),
        rows: impl Iterator<Item = [&'a dyn ToSql; N]>,
    ) -> Result<()> {
        let rows: Vec<_> = rows.collect();
        let (full, rest) = rows.split_at(rows.len() - rows.len() % ROWS_AT_ONCE);
        for (rows, at_once) in [(full, ROWS_AT_ONCE), (rest, 1)].into_iter().filter(|(rows, _)| !rows.is_empty()) {
            let values = vec![format!("({})", ["?"; N].join(",")); at_once].join(",");
            let mut statement = self.db.prepare_cached(&format!("{head} VALUES {values} {tail}"))?;
            for chunk in rows.chunks(at_once) {
                statement.execute(params_from_iter(chunk.as_flattened()))?;
            }
        }
        Ok(())
    }

    pub fn first<T>(
        &self,
        sql: &str,
        values: impl Params,
        read: impl FnOnce(&Row) -> rusqlite::Result<T>,
    ) -> Result<Option<T>> {
        Ok(self.db.prepare_cached(sql)?.query_row(values, read).optional()?)
    }

    pub fn all<T>(
        &self,
        sql: &str,
        values: impl Params,
        read: impl FnMut(&Row) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>> {
        Ok(self.db.prepare_cached(sql)?.query_map(values, read)?.collect::<Result<_, _>>()?)
    }

    /// Runs `work` on one snapshot, so that its figures agree with each other.
    pub fn snapshot<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let _transaction = self.db.unchecked_transaction()?;
        work()
    }
}

/// The writer's connection, shared between tasks.
#[derive(Clone)]
pub struct SharedStore {
    store: Arc<Mutex<Store>>,
    /// One thread takes the tasks' work in turn. A thread for each would cost more than most of that work.
    queue: mpsc::Sender<Box<dyn FnOnce() + Send>>,
}

impl SharedStore {
    pub fn new(store: Store) -> Self {
        let (queue, waiting) = mpsc::channel::<Box<dyn FnOnce() + Send>>();
        std::thread::spawn(move || {
            for work in waiting {
                work();
            }
        });
        Self { store: Arc::new(Mutex::new(store)), queue }
    }

    /// Runs `work` off the async threads. Rounds wait meanwhile, so keep it short.
    pub async fn with<T: Send + 'static>(&self, work: impl FnOnce(&Store) -> Result<T> + Send + 'static) -> Result<T> {
        let (shared, (done, outcome)) = (self.clone(), tokio::sync::oneshot::channel());
        // The handle is dropped before the caller goes on, so that the caller's is the one that closes the file.
        let in_turn = move || _ = done.send(catch_unwind(AssertUnwindSafe(move || shared.blocking(work))));
        _ = self.queue.send(Box::new(in_turn));
        outcome.await?.unwrap_or_else(|_| bail!("it met a fault in newsmon itself; please report this"))
    }

    /// For code that is already off the async threads.
    pub fn blocking<T>(&self, work: impl FnOnce(&Store) -> Result<T>) -> Result<T> {
        // A panic rolls its transaction back, so the connection is still sound.
        work(&self.store.lock().unwrap_or_else(PoisonError::into_inner))
    }
}
