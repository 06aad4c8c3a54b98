//! Recognising an extract (`grep`, `tail`, `split`) of logs that were read before.

use std::collections::hash_map::Entry;

use anyhow::Result;
use rustc_hash::FxHashMap;

use super::lines::Lines;
use crate::model::crawls::sketch::Sketch;
use crate::model::crawls::trail::line_hash;
use crate::model::crawls::{SLOT, period_start};
use crate::model::{SiteId, Time};
use crate::read::log::Parser;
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
