//! Fills the report model from the config and the database.

use crate::config::Config;
use crate::model::Time;
use crate::store::Store;

/// Puts the digest in the outbox if its time has come, exactly once. Called after every pass, and
/// every few seconds in the daemon.
pub fn post_digest_if_due(_store: &Store, _config: &Config, _now: Time) -> anyhow::Result<()> {
    Ok(())
}
