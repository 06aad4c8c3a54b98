//! SQLite. All SQL is here, and the schema is in `migrations/`.

mod columns;
pub mod crawls;
mod incidents;
mod open;
pub mod outbox;
pub mod reports;
mod sites;

use std::sync::{Arc, Mutex, PoisonError};

use anyhow::Result;
use rusqlite::Connection;

pub struct Store {
    db: Connection,
}

impl Store {
    /// Runs `work` in one transaction, and commits if it succeeds.
    pub fn write<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let transaction = rusqlite::Transaction::new_unchecked(&self.db, rusqlite::TransactionBehavior::Immediate)?;
        let done = work()?;
        transaction.commit()?;
        Ok(done)
    }

    /// Runs `work` on one snapshot, so that its figures agree with each other.
    pub fn snapshot<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let _transaction = self.db.unchecked_transaction()?;
        work()
    }
}

/// The writer's connection, shared between tasks.
#[derive(Clone)]
pub struct SharedStore(Arc<Mutex<Store>>);

impl SharedStore {
    pub fn new(store: Store) -> Self {
        Self(Arc::new(Mutex::new(store)))
    }

    /// Runs `work` off the async threads. Rounds wait meanwhile, so keep it short.
    pub async fn with<T: Send + 'static>(&self, work: impl FnOnce(&Store) -> Result<T> + Send + 'static) -> Result<T> {
        let shared = self.clone();
        tokio::task::spawn_blocking(move || shared.blocking(work)).await?
    }

    /// For code that is already off the async threads.
    pub fn blocking<T>(&self, work: impl FnOnce(&Store) -> Result<T>) -> Result<T> {
        // A panic rolls its transaction back, so the connection is still sound.
        work(&self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }
}
