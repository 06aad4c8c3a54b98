//! Letters that wait for delivery.

use super::Store;
use crate::model::Time;

#[derive(Clone, Debug, Default)]
pub struct Backlog {
    /// Letters that some destination has not yet taken.
    pub undelivered: u64,
    /// Destinations in trouble, each with its last error. No secrets.
    pub troubles: Vec<(String, String)>,
}

impl Store {
    pub fn backlog(&self, _now: Time) -> anyhow::Result<Backlog> {
        todo!()
    }

    pub fn prune_outbox(&self, _now: Time) -> anyhow::Result<()> {
        Ok(())
    }
}
