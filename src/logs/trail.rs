//! How far a log has been read. A log is known by its lines, so it stays the same log when its
//! file is renamed, copied or compressed.

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::types::LogTrouble;
use crate::core::Time;

/// Only lines that should be requests count here: not blank ones, and not `#` directives.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Trail {
    /// Lines 1, 2, 4, 8 and so on: enough to tell a shorter copy from another log.
    pub checkpoints: Vec<Checkpoint>,
    pub last: Checkpoint,
    /// Where the last line starts, in the file that it was read from.
    pub place: FilePosition,
    pub last_time: Option<Time>,
    /// The `#Fields:` directive in force.
    pub fields: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct TrailId(pub i64);

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Checkpoint {
    /// Counted from 1.
    pub line: u64,
    pub length: usize,
    pub hash: i64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct FilePosition {
    /// After unpacking.
    pub offset: u64,
    /// Of any kind, so that a message can name the line as an editor shows it.
    pub lines_before: u64,
}

pub fn line_hash(text: &[u8]) -> i64 {
    xxh3_64(text).cast_signed()
}

impl Checkpoint {
    /// A line that was read before its end was written has grown since.
    pub fn fits(&self, text: &[u8]) -> bool {
        text.get(..self.length).is_some_and(|start| line_hash(start) == self.hash)
    }
}

impl Trail {
    pub fn lines(&self) -> u64 {
        self.last.line
    }

    pub fn head(&self) -> Option<i64> {
        self.checkpoints.first().map(|checkpoint| checkpoint.hash)
    }

    pub fn advance(&mut self, text: &[u8], place: FilePosition) {
        self.last = Checkpoint { line: self.lines() + 1, length: text.len(), hash: line_hash(text) };
        self.place = place;
        if self.lines().is_power_of_two() {
            self.checkpoints.push(self.last);
        }
    }

    /// What the trail remembers of that line, if anything.
    pub fn checkpoint(&self, line: u64) -> Option<&Checkpoint> {
        if line == self.lines() {
            return Some(&self.last);
        }
        self.checkpoints.get(line.trailing_zeros() as usize).filter(|checkpoint| checkpoint.line == line)
    }
}

/// A followed file, as it was last seen.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct LogFile {
    pub inode: u64,
    /// Absent while something is left to read. Otherwise the file is not opened until this changes.
    pub stamp: Option<u64>,
    /// The file's modification time in nanoseconds when following began. Rotated files that are older
    /// are history, and are left to `crawls import`.
    pub followed_from: i64,
    pub trail: Option<TrailId>,
    /// The file's size, and since when, while its last line has no end.
    pub unended: Option<(u64, Time)>,
    /// The file has held a request for this site.
    pub has_served: bool,
    pub trouble: Option<LogTrouble>,
}
