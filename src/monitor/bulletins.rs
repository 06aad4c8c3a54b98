//! Letters that no incident is behind, each written with the note that it has been.

use anyhow::Result;

use super::site::Watch;
use crate::alerts::delivery::{self, Addressing};
use crate::alerts::letter::Letter;
use crate::alerts::words::{indexed_letter, robots_letter};
use crate::audit::robots_history;
use crate::audit::state::RobotsRead;
use crate::core::Time;
use crate::store::Store;
use crate::stories::store::follows::Follow;

/// Once for each followed story. For the caller's transaction.
pub fn tell_indexed(store: &Store, watch: &Watch, now: Time) -> Result<()> {
    for follow in store.follows(watch.id)?.into_iter().filter(|follow| !follow.told_indexed) {
        let Some(story) = &follow.story else { continue };
        if let Some(by) = store.index_status(story.id)?.filter(|it| it.is_indexed()).and_then(|it| it.indexed_by) {
            post(store, watch, &indexed_letter(watch.site(), story, by, now), now)?;
            store.save_follow(watch.id, &Follow { told_indexed: true, ..follow })?;
        }
    }
    Ok(())
}

/// A mute of the whole site holds the news back. For the caller's transaction.
pub fn tell_robots_changes(store: &Store, watch: &Watch, reads: &[RobotsRead], now: Time) -> Result<()> {
    if reads.is_empty() {
        return Ok(());
    }
    let site = watch.site();
    let is_muted = site.maintenance_until(now).is_some()
        || store.mutes(watch.id, now)?.iter().any(|mute| mute.source.is_none() && mute.kind.is_none());
    let changes = robots_history::news(store, watch.id, site, reads, !is_muted, now)?;
    // One file is often served on several hosts.
    for alike in changes.chunk_by(|a, b| a.difference == b.difference) {
        post(store, watch, &robots_letter(site, alike, now), now)?;
    }
    Ok(())
}

fn post(store: &Store, watch: &Watch, letter: &Letter, now: Time) -> Result<()> {
    let site = watch.site();
    let addressing = Addressing { sites: &[&site.name], to: &site.to, in_reply_to: None };
    delivery::post(store, &watch.tools.config, letter, addressing, now).map(drop)
}
