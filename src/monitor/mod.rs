//! The round and the scheduler, which tie the other modules together.

use std::sync::Arc;

use crate::clock::Clock;
use crate::config::Config;

pub struct Monitor {}

impl Monitor {
    /// Takes the database for this process alone.
    pub fn open(_config: Arc<Config>, _clock: Clock) -> anyhow::Result<Self> {
        todo!()
    }

    /// A round of every site, then delivery.
    pub async fn pass(&self) -> anyhow::Result<()> {
        todo!()
    }
}
