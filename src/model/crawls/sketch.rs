//! A bounded sample of the lines that were read, by which an extract of them is recognised.

use serde::{Deserialize, Serialize};

use crate::model::time::Time;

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
        other.lowest.iter().for_each(|hash| self.insert(*hash));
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
