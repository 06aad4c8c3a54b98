//! Lets what is being sent finish before the daemon's tasks are stopped. A message that is cut off
//! before its answer is recorded would be sent again.

use std::sync::Arc;

use tokio::sync::{OwnedRwLockReadGuard, OwnedRwLockWriteGuard, RwLock};

/// Clones are one gate.
#[derive(Clone, Default)]
pub struct Sending(Arc<RwLock<()>>);

impl Sending {
    /// To be held from before a message is sent until its answer is recorded, and never twice at once by
    /// one piece of work, since the second would wait behind a pause.
    pub async fn begin(&self) -> OwnedRwLockReadGuard<()> {
        self.0.clone().read_owned().await
    }

    /// Waits for what is being sent. Nothing new begins from the call until the guard is dropped.
    pub async fn pause(&self) -> OwnedRwLockWriteGuard<()> {
        self.0.clone().write_owned().await
    }
}
