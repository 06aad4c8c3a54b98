//! Incidents, their notes, and mutes.

pub mod outbox;

use anyhow::Result;
use rusqlite::params;

use super::evidence::Incident;
use super::rules::notices::Mute;
use crate::config::{Config, Site};
use crate::core::{Course, IncidentId, Kind, Note, SiteId, SourceId, StoryId, Time};
use crate::store::Store;
use crate::store::columns::Packed;
use crate::stories::store::IS_STORY;

pub struct SiteIncident<'a> {
    pub site: &'a Site,
    pub site_id: SiteId,
    pub incident: Incident,
}

impl Store {
    /// Absent once the incident is pruned, or its site has left the config.
    pub fn site_incident<'a>(&self, config: &'a Config, id: IncidentId) -> Result<Option<SiteIncident<'a>>> {
        let sql = "SELECT site_id, name FROM incidents i JOIN sites s ON s.id = site_id WHERE i.id = ?";
        let Some((site_id, name)) = self.first(sql, [id], |row| <(SiteId, String)>::try_from(row))? else {
            return Ok(None);
        };
        let site = config.sites.iter().find(|site| site.name == name);
        let incident = self.incidents("i.id = ?2", params![site_id, id])?.pop();
        Ok(site.zip(incident).map(|(site, incident)| SiteIncident { site, site_id, incident }))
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
                   AND told_open GROUP BY site_id";
        for other in self.all(sql, params![site, Kind::Unreachable], |row| row.get(0))? {
            if self
                .open_incidents(other)?
                .iter()
                .any(|incident: &Incident| incident.course.is_told_open && test(incident))
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Those that were resolved since `from`, and of which all has been told.
    pub fn lately_recovered(&self, site: SiteId, from: Time) -> Result<Vec<Incident>> {
        self.incidents("finished AND resolved >= ?2 AND ending = 'recovered'", params![site, from])
    }

    /// Stores an incident, and gives a new one its id.
    pub fn save_incident(&self, site: SiteId, incident: &mut Incident) -> Result<()> {
        let Incident { id, kind, since, opened, resolved, ending, ref evidence, ref thread, last_notice, .. } =
            *incident;
        let Course { good, recovered, relapsed, reopened, relapses, ref lulls, is_told_open } = incident.course;
        let (source, finished) = (incident.source_id(), resolved.is_some() && !is_told_open);
        self.run(
            "INSERT OR REPLACE INTO incidents (id, site_id, source_id, kind, since, opened, resolved, ending, evidence, thread,
             last_notice, finished, good, recovered, relapsed, relapses, told_open, reopened, lulls)
             VALUES (nullif(?, 0), ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            params![
                id, site, source, kind, since, opened, resolved, ending, Packed(evidence), thread, last_notice, finished,
                good, recovered, relapsed, relapses, is_told_open, reopened, Packed(lulls)],
        )?;
        incident.id = IncidentId(self.db.last_insert_rowid());
        Ok(())
    }

    pub fn add_note(&self, incident: &mut Incident, note: Note) -> Result<()> {
        let Note { at, action, by, text, until } = &note;
        self.run(
            "INSERT INTO incident_notes VALUES (?, ?, ?, ?, ?, ?)",
            params![incident.id, at, action, by, text, until],
        )?;
        incident.notes.push(note);
        Ok(())
    }

    /// Notes each mute once on each open incident that it covers.
    pub fn note_mutes(&self, incidents: &mut [Incident], mutes: &[Mute], now: Time) -> Result<()> {
        for incident in incidents.iter_mut().filter(|incident| incident.resolved.is_none()) {
            for mute in mutes {
                let note = mute.note(now);
                let is_noted = incident.notes.iter().any(|old| (old.action, old.until) == (note.action, note.until));
                if mute.covers(incident, now) && !is_noted {
                    self.add_note(incident, note)?;
                }
            }
        }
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
        let sql = "UPDATE incidents SET resolved = coalesce(resolved, ?), ending = coalesce(ending, 'removed'), finished = 1, told_open = 0
                   WHERE NOT finished AND NOT EXISTS (SELECT 1 FROM sources s WHERE s.site_id = incidents.site_id AND active)";
        self.run(sql, [now]).map(drop)
    }

    /// The mutes that are in force.
    pub fn mutes(&self, site: SiteId, now: Time) -> Result<Vec<Mute>> {
        let sql = "SELECT source_id, kind, until, reason, author FROM mutes WHERE site_id = ? AND until > ?";
        self.all(sql, params![site, now], |row| {
            let (source, kind, until, reason, by) = row.try_into()?;
            Ok(Mute { source, kind, until, reason, by, is_planned: false })
        })
    }

    /// Replaces any earlier mute of the same subject. One that ends at once only takes the earlier one away.
    pub fn mute(&self, site: SiteId, mute: &Mute) -> Result<()> {
        let Mute { source, kind, until, reason, by, .. } = mute;
        self.run("DELETE FROM mutes WHERE site_id = ? AND source_id IS ? AND kind IS ?", params![site, source, kind])?;
        self.run("INSERT INTO mutes VALUES (?, ?, ?, ?, ?, ?)", params![site, source, until, reason, kind, by])
            .map(drop)
    }

    /// Ends a source's mute, or all of a site's. Returns whether one was in force.
    pub fn unmute(&self, site: SiteId, source: Option<SourceId>, now: Time) -> Result<bool> {
        let sql = "DELETE FROM mutes WHERE site_id = ?1 AND (?2 IS NULL OR source_id = ?2) AND until > ?3";
        Ok(self.run(sql, params![site, source, now])? > 0)
    }
}
