//! A site's history held in memory, so that tests and simulations run the daemon's rules without a database.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;

use super::outcome::Stored;
use crate::core::{ArticleId, SourceId, Time};
use crate::stories::article::{Article, Sighting};
use crate::stories::claims::Trait;
use crate::stories::rows::{ArticleRow, CurrentLink, Known, Merge, Writes};
use crate::urls::{FileKey, Key};

#[derive(Clone, Default)]
pub struct Memory {
    rows: BTreeMap<ArticleId, ArticleRow>,
    keys: BTreeMap<Key, ArticleId>,
    traits: BTreeMap<Trait, BTreeSet<ArticleId>>,
    sightings: BTreeMap<ArticleId, BTreeMap<SourceId, Sighting>>,
    current_links: BTreeMap<(SourceId, Option<FileKey>), Vec<CurrentLink>>,
}

impl Memory {
    pub fn article(&self, id: ArticleId) -> Option<&Article> {
        self.rows.get(&id).map(|row| &row.article)
    }

    pub fn articles(&self) -> impl Iterator<Item = &Article> {
        self.rows.values().map(|row| &row.article)
    }

    pub fn apply(&mut self, writes: Writes) {
        self.rows.extend(writes.added.into_iter().chain(writes.updated).map(|row| (row.article.id, row)));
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

    fn sight(&mut self, id: ArticleId, source: SourceId, sighting: Sighting) {
        let kept = self.sightings.entry(id).or_default().entry(source).or_insert(sighting);
        *kept = Sighting { own: kept.own || sighting.own, ..if sighting.at < kept.at { sighting } else { *kept } };
    }
}

impl Stored for Memory {
    fn look_up(&self, key: Key) -> Result<Option<Known>> {
        Ok(self.keys.get(&key).copied().map(Known::Article))
    }

    fn row(&self, id: ArticleId) -> Result<Option<ArticleRow>> {
        Ok(self.rows.get(&id).cloned())
    }

    fn with_trait(&self, shared: Trait, limit: u32) -> Result<Vec<ArticleId>> {
        Ok(self.traits.get(&shared).into_iter().flatten().rev().take(limit as usize).copied().collect())
    }

    fn rows_before(&self, before: (Time, ArticleId), limit: u32) -> Result<Vec<ArticleRow>> {
        let order = |row: &ArticleRow| (row.article.first_seen, row.article.id);
        let mut rows: Vec<_> = self.rows.values().filter(|row| order(row) < before).collect();
        rows.sort_by_key(|row| order(row));
        Ok(rows.into_iter().rev().take(limit as usize).cloned().collect())
    }

    fn sightings(&self, id: ArticleId) -> Result<Vec<(SourceId, Sighting)>> {
        Ok(self.sightings.get(&id).into_iter().flatten().map(|(source, sighting)| (*source, *sighting)).collect())
    }

    fn current_links(&self, source: SourceId, child: Option<FileKey>) -> Result<Vec<CurrentLink>> {
        Ok(self.current_links.get(&(source, child)).cloned().unwrap_or_default())
    }

    fn last_id(&self) -> Result<ArticleId> {
        Ok(self.rows.keys().next_back().copied().unwrap_or_default())
    }
}
