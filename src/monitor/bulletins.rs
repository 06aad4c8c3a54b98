//! Letters that no incident is behind, each written with the note that it has been.

use anyhow::Result;

use super::site::Watch;
use crate::alerts::delivery::{self, Addressing};
use crate::alerts::letter::Letter;
use crate::alerts::words::indexed_letter;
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

fn post(store: &Store, watch: &Watch, letter: &Letter, now: Time) -> Result<()> {
    let site = watch.site();
    let addressing = Addressing { sites: &[&site.name], to: &site.to, in_reply_to: None };
    delivery::post(store, &watch.tools.config, letter, addressing, now).map(drop)
}
