//! How far each log has been read.

use anyhow::Result;
use rusqlite::params;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::core::{SiteId, Time};
use crate::logs::extract::Sketch;
use crate::logs::trail::{LogFile, Trail, TrailId};
use crate::logs::types::LogTrouble;
use crate::store::Store;
use crate::store::columns::Packed;

impl Store {
    pub fn trail(&self, id: TrailId) -> Result<Option<Trail>> {
        Ok(self
            .first("SELECT place FROM log_trails WHERE id = ?", [id.0], |row| row.get(0))?
            .map(|Packed(trail)| trail))
    }

    /// The trails that start with this line, the longest first.
    pub fn trails_from(&self, site: SiteId, head: i64) -> Result<Vec<(TrailId, Trail)>> {
        let sql = "SELECT id, place FROM log_trails WHERE site_id = ? AND head = ? ORDER BY lines DESC";
        self.all(sql, params![site, head], |row| Ok((TrailId(row.get(0)?), row.get::<_, Packed<_>>(1)?.0)))
    }

    pub fn trail_heads(&self, site: SiteId) -> Result<FxHashSet<i64>> {
        Ok(self.all("SELECT head FROM log_trails WHERE site_id = ?", [site], |row| row.get(0))?.into_iter().collect())
    }

    /// Absent if the log has been read by another process since `rivals` trails had its head.
    pub fn begin_trail(&self, site: SiteId, trail: &Trail, rivals: usize, now: Time) -> Result<Option<TrailId>> {
        let sql = "INSERT INTO log_trails (site_id, head, lines, touched, place) SELECT ?1, ?2, ?3, ?4, ?5
                   WHERE (SELECT count(*) FROM log_trails WHERE site_id = ?1 AND head = ?2) = ?6";
        let values = params![site, trail.head(), trail.lines().cast_signed(), now, Packed(trail), rivals as i64];
        Ok((self.run(sql, values)? == 1).then(|| TrailId(self.db.last_insert_rowid())))
    }

    /// Absent if another process has moved the trail on from `lines`.
    pub fn extend_trail(&self, id: TrailId, lines: u64, trail: &Trail, now: Time) -> Result<Option<TrailId>> {
        let sql = "UPDATE log_trails SET lines = ?, touched = ?, place = ? WHERE id = ? AND lines = ?";
        let values = params![trail.lines().cast_signed(), now, Packed(trail), id.0, lines.cast_signed()];
        Ok((self.run(sql, values)? == 1).then_some(id))
    }

    /// Empty for a slot of which no line is remembered.
    pub fn log_sketch(&self, site: SiteId, slot: Time) -> Result<Sketch> {
        let sql = "SELECT sketch FROM log_sketches WHERE site_id = ? AND at = ?";
        Ok(self.first(sql, params![site, slot], |row| Ok(row.get::<_, Packed<_>>(0)?.0))?.unwrap_or_default())
    }

    pub(super) fn add_sketch(&self, site: SiteId, slot: Time, more: &Sketch, now: Time) -> Result<()> {
        let mut sketch = self.log_sketch(site, slot)?;
        sketch.merge(more);
        self.run("INSERT OR REPLACE INTO log_sketches VALUES (?, ?, ?, ?)", params![site, slot, now, Packed(sketch)])?;
        Ok(())
    }

    /// By path.
    pub fn log_files(&self, site: SiteId) -> Result<FxHashMap<String, LogFile>> {
        let files = self.all("SELECT path, state FROM log_files WHERE site_id = ?", [site], |row| {
            Ok((row.get(0)?, row.get::<_, Packed<_>>(1)?.0))
        })?;
        Ok(files.into_iter().collect())
    }

    pub fn save_log_file(&self, site: SiteId, path: &str, file: &LogFile) -> Result<()> {
        self.run("INSERT OR REPLACE INTO log_files VALUES (?, ?, ?)", params![site, path, Packed(file)])?;
        Ok(())
    }

    pub fn forget_log_file(&self, site: SiteId, path: &str) -> Result<()> {
        self.run("DELETE FROM log_files WHERE site_id = ? AND path = ?", params![site, path])?;
        Ok(())
    }

    /// Notes how an entry of `access_logs` fared in a pass.
    pub fn save_log_pattern(
        &self,
        site: SiteId,
        pattern: &str,
        grew: bool,
        troubles: &[LogTrouble],
        now: Time,
    ) -> Result<()> {
        let sql = "INSERT INTO log_patterns VALUES (?1, ?2, ?3, ?3, ?4) ON CONFLICT DO UPDATE
                   SET troubles = ?4, grew = iif(?5, ?3, min(grew, ?3)) WHERE ?5 OR troubles != ?4 OR grew > ?3";
        self.run(sql, params![site, pattern, now, Packed(troubles), grew])?;
        Ok(())
    }
}
