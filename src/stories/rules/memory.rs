//! A site's history held in memory, so that tests and simulations run the daemon's rules without a database.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;

use super::outcome::Stored;
use crate::core::{SourceId, StoryId, Time};
use crate::stories::claims::Trait;
use crate::stories::rows::{CurrentLink, Known, Merge, StoryRow, Writes};
use crate::stories::story::{Sighting, Story};
use crate::urls::{FileKey, Key};

#[derive(Clone, Default)]
pub struct Memory {
    rows: BTreeMap<StoryId, StoryRow>,
    keys: BTreeMap<Key, StoryId>,
    traits: BTreeMap<Trait, BTreeSet<StoryId>>,
    sightings: BTreeMap<StoryId, BTreeMap<SourceId, Sighting>>,
    current_links: BTreeMap<(SourceId, Option<FileKey>), Vec<CurrentLink>>,
}

impl Memory {
    pub fn story(&self, id: StoryId) -> Option<&Story> {
        self.rows.get(&id).map(|row| &row.story)
    }

    pub fn stories(&self) -> impl Iterator<Item = &Story> {
        self.rows.values().map(|row| &row.story)
    }

    pub fn apply(&mut self, writes: Writes) {
        self.rows.extend(writes.added.into_iter().chain(writes.updated).map(|row| (row.story.id, row)));
        for Merge { twin, into } in writes.merges {
            for id in self.keys.values_mut().filter(|id| **id == twin) {
                *id = into;
            }
            for ids in self.traits.values_mut() {
                ids.extend(ids.contains(&twin).then_some(into));
            }
            for (source, sighting) in self.sightings.remove(&twin).unwrap_or_default() {
                self.sight(into, source, sighting);
            }
        }
        for (key, id) in writes.keys {
            self.keys.entry(key).or_insert(id);
        }
        for (shared, id) in writes.traits {
            self.traits.entry(shared).or_default().insert(id);
        }
        for (id, source, sighting) in writes.sightings {
            self.sight(id, source, sighting);
        }
        self.current_links
            .extend(writes.current_links.into_iter().map(|(source, child, links)| ((source, child), links)));
    }

    fn sight(&mut self, id: StoryId, source: SourceId, sighting: Sighting) {
        let kept = self.sightings.entry(id).or_default().entry(source).or_insert(sighting);
        *kept = Sighting { own: kept.own || sighting.own, ..if sighting.at < kept.at { sighting } else { *kept } };
    }
}

impl Stored for Memory {
    fn look_up(&self, key: Key) -> Result<Option<Known>> {
        Ok(self.keys.get(&key).copied().map(Known::Story))
    }

    fn row(&self, id: StoryId) -> Result<Option<StoryRow>> {
        Ok(self.rows.get(&id).cloned())
    }

    fn with_trait(&self, shared: Trait, limit: u32) -> Result<Vec<StoryId>> {
        Ok(self.traits.get(&shared).into_iter().flatten().rev().take(limit as usize).copied().collect())
    }

    fn rows_before(&self, before: (Time, StoryId), limit: u32) -> Result<Vec<StoryRow>> {
        let order = |row: &StoryRow| (row.story.first_seen, row.story.id);
        let mut rows: Vec<_> = self.rows.values().filter(|row| order(row) < before).collect();
        rows.sort_by_key(|row| order(row));
        Ok(rows.into_iter().rev().take(limit as usize).cloned().collect())
    }

    fn sightings(&self, id: StoryId) -> Result<Vec<(SourceId, Sighting)>> {
        Ok(self.sightings.get(&id).into_iter().flatten().map(|(source, sighting)| (*source, *sighting)).collect())
    }

    fn current_links(&self, source: SourceId, child: Option<FileKey>) -> Result<Vec<CurrentLink>> {
        Ok(self.current_links.get(&(source, child)).cloned().unwrap_or_default())
    }

    fn last_id(&self) -> Result<StoryId> {
        Ok(self.rows.keys().next_back().copied().unwrap_or_default())
    }
}
