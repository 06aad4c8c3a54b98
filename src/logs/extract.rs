//! Recognising an extract (`grep`, `tail`, `split`) of logs that were read before.

use std::collections::hash_map::Entry;

use anyhow::Result;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::formats::Parser;
use super::lines::Lines;
use super::trail::line_hash;
use super::types::{SLOT, period_start};
use crate::core::{SiteId, Time};
use crate::store::SharedStore;

/// Fewer lines than this may be the same in two logs by chance.
pub const TELLING_LINES: u64 = 8;

pub struct Extract {
    store: SharedStore,
    site: SiteId,
    /// As they were before this file added to them, so that its own repeated lines count.
    sketches: FxHashMap<Time, Sketch>,
    /// What the last sampled line showed. The lines between samples go by it.
    known: bool,
}

impl Extract {
    /// Present if the first lines that the sketches can tell of were all read before. Leaves `lines` where it was.
    pub fn recognise(store: &SharedStore, site: SiteId, lines: &mut Lines, mut parser: Parser) -> Result<Option<Self>> {
        let mut extract = Self { store: store.clone(), site, sketches: FxHashMap::default(), known: true };
        let (start, mut met) = (lines.place(), 0);
        while met < TELLING_LINES
            && let Some(line) = lines.next(&mut parser)?
        {
            let Ok(entry) = parser.parse(line.text) else { continue };
            match extract.holds(line_hash(line.text), entry.at)? {
                Some(true) => met += 1,
                // Newer lines may follow those that were read. Another server's would be among them.
                Some(false) if met > 0 && extract.is_beyond(entry.at) => break,
                Some(false) => return Ok(lines.go_to(start).map(|()| None)?),
                None => {}
            }
        }
        lines.go_to(start)?;
        Ok((met > 0).then_some(extract))
    }

    pub fn was_read(&mut self, line_hash: i64, at: Time) -> Result<bool> {
        self.known = self.holds(line_hash, at)?.unwrap_or(self.known);
        Ok(self.known)
    }

    fn is_beyond(&self, at: Time) -> bool {
        self.sketches.get(&period_start(at, SLOT)).is_none_or(|sketch| sketch.ends_by(at))
    }

    fn holds(&mut self, line_hash: i64, at: Time) -> Result<Option<bool>> {
        let slot = period_start(at, SLOT);
        let sketch = match self.sketches.entry(slot) {
            Entry::Occupied(kept) => kept.into_mut(),
            Entry::Vacant(room) => room.insert(self.store.blocking(|store| store.log_sketch(self.site, slot))?),
        };
        Ok(sketch.holds(line_hash, at))
    }
}

/// Half a kilobyte a slot. At two million lines a day it holds one line in a hundred.
const SIZE: usize = 128;

/// The lowest hashes among one slot's lines, which is the same sample whichever file they come in.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Sketch {
    /// Sorted.
    lowest: Vec<u32>,
    newest: Time,
}

impl Sketch {
    pub fn add(&mut self, line_hash: i64, at: Time) {
        self.newest = self.newest.max(at);
        self.insert(line_hash as u32);
    }

    pub fn merge(&mut self, other: &Self) {
        self.newest = self.newest.max(other.newest);
        for hash in &other.lowest {
            self.insert(*hash);
        }
    }

    /// Whether the line was read before, if the sample can tell.
    pub fn holds(&self, line_hash: i64, at: Time) -> Option<bool> {
        let hash = line_hash as u32;
        (at > self.newest || self.covers(hash)).then(|| self.lowest.binary_search(&hash).is_ok())
    }

    pub fn ends_by(&self, at: Time) -> bool {
        self.newest <= at
    }

    fn covers(&self, hash: u32) -> bool {
        self.lowest.get(SIZE - 1).is_none_or(|highest| hash <= *highest)
    }

    fn insert(&mut self, hash: u32) {
        if self.covers(hash)
            && let Err(position) = self.lowest.binary_search(&hash)
        {
            self.lowest.insert(position, hash);
            self.lowest.truncate(SIZE);
        }
    }
}
