//! Incidents and mutes.

pub mod outbox;

use anyhow::Result;
use rusqlite::{Row, params};

use super::evidence::Incident;
use super::rules::notices::Mute;
use crate::core::{IncidentId, Kind, SiteId, SourceId, StoryId, Time};
use crate::store::Store;
use crate::store::columns::Packed;
use crate::stories::store::IS_STORY;

impl Store {
    /// The name of the incident's site, and when it began.
    pub fn incident_place(&self, id: IncidentId) -> Result<Option<(String, Time)>> {
        let sql = "SELECT name, since FROM incidents i JOIN sites s ON s.id = site_id WHERE i.id = ?";
        self.first(sql, [id], |row| row.try_into())
    }

    /// The stories that were named when they were hit.
    pub fn affected_stories(&self, incident: IncidentId) -> Result<Vec<StoryId>> {
        let sql = format!(
            "SELECT id FROM incident_stories CROSS JOIN articles ON id = article_id WHERE incident_id = ? AND {IS_STORY}"
        );
        self.all(&sql, [incident], |row| row.get(0))
    }

    /// Those that are open, or whose end has yet to be told.
    pub fn unfinished_incidents(&self, site: SiteId) -> Result<Vec<Incident>> {
        self.incidents("NOT finished", [site])
    }

    /// Whether another site has an open `unreachable` incident whose notice passes `test`.
    pub fn told_elsewhere(&self, site: SiteId, test: impl Fn(&Incident) -> bool) -> Result<bool> {
        let sql = "SELECT site_id FROM incidents WHERE NOT finished AND resolved IS NULL AND site_id != ? AND kind = ?
                   AND thread IS NOT NULL GROUP BY site_id";
        for other in self.all(sql, params![site, Kind::Unreachable], |row| row.get(0))? {
            if self.open_incidents(other)?.iter().any(|incident: &Incident| incident.thread.is_some() && test(incident))
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Stores an incident, and gives a new one its id.
    pub fn save_incident(&self, site: SiteId, incident: &mut Incident, finished: bool) -> Result<()> {
        let Incident { id, kind, since, opened, resolved, retired, ref evidence, ref thread, last_notice, .. } =
            *incident;
        self.run(
            "INSERT OR REPLACE INTO incidents (id, site_id, source_id, kind, since, opened, resolved, retired, evidence, thread,
             last_notice, finished) VALUES (nullif(?, 0), ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            params![id, site, incident.source_id(), kind, since, opened, resolved, retired, Packed(evidence), thread, last_notice, finished],
        )?;
        incident.id = IncidentId(self.db.last_insert_rowid());
        Ok(())
    }

    /// Adds to the stories that a stored incident has hit.
    pub fn add_affected(&self, incident: &mut Incident, stories: &[StoryId]) -> Result<()> {
        for story in stories {
            let added =
                self.run("INSERT OR IGNORE INTO incident_stories VALUES (?, ?)", params![incident.id, story])?;
            incident.affected += u32::from(added > 0);
        }
        Ok(())
    }

    /// Closes, with no notice, the incidents of sites that have left the config.
    pub fn close_abandoned_incidents(&self, now: Time) -> Result<()> {
        let sql = "UPDATE incidents SET resolved = coalesce(resolved, ?), retired = resolved IS NULL, finished = 1
                   WHERE NOT finished AND NOT EXISTS (SELECT 1 FROM sources s WHERE s.site_id = incidents.site_id AND active)";
        self.run(sql, [now]).map(drop)
    }

    /// The mutes that are in force.
    pub fn mutes(&self, site: SiteId, now: Time) -> Result<Vec<Mute>> {
        let mute = |row: &Row| Ok(Mute { source: row.get(0)?, until: row.get(1)?, reason: row.get(2)? });
        self.all("SELECT source_id, until, reason FROM mutes WHERE site_id = ? AND until > ?", params![site, now], mute)
    }

    /// Replaces any earlier mute of the same site or source.
    pub fn mute(&self, site: SiteId, mute: &Mute) -> Result<()> {
        self.run("DELETE FROM mutes WHERE site_id = ? AND source_id IS ?", params![site, mute.source])?;
        self.run("INSERT INTO mutes VALUES (?, ?, ?, ?)", params![site, mute.source, mute.until, mute.reason]).map(drop)
    }

    /// Ends a source's mute, or all of a site's. Returns whether one was in force.
    pub fn unmute(&self, site: SiteId, source: Option<SourceId>, now: Time) -> Result<bool> {
        let sql = "DELETE FROM mutes WHERE site_id = ?1 AND (?2 IS NULL OR source_id = ?2) AND until > ?3";
        Ok(self.run(sql, params![site, source, now])? > 0)
    }
}
