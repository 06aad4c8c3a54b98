//! Columns that several of the reports' queries read.

use rusqlite::Row;

use crate::stories::article::Sighting;

/// From `at, after, gap, own`, which start at column `from`.
pub fn sighting(row: &Row, from: usize) -> rusqlite::Result<Sighting> {
    Ok(Sighting { at: row.get(from)?, after: row.get(from + 1)?, gap: row.get(from + 2)?, own: row.get(from + 3)? })
}
