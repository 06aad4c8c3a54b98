//! Reading incidents, with as much of their evidence as a room can name.

use anyhow::Result;
use rusqlite::types::{FromSql, FromSqlResult, ValueRef};
use rusqlite::{Params, Row, params};
use serde::de::DeserializeOwned;

use super::Store;
use super::columns::Packed;
use crate::core::{Course, Incident, Kind, Note, Owner, SiteId, Subject, Time};

/// The evidence of one room's kinds. Incidents of other kinds are left out when it is asked for.
pub trait RoomEvidence: DeserializeOwned {
    const OWNER: Owner;
}

pub trait ReadEvidence: Sized {
    /// Absent for a kind whose evidence this type cannot hold.
    fn read(kind: Kind, stored: ValueRef) -> FromSqlResult<Option<Self>>;
}

impl<E: RoomEvidence> ReadEvidence for E {
    fn read(kind: Kind, stored: ValueRef) -> FromSqlResult<Option<Self>> {
        if kind.owner() != E::OWNER {
            return Ok(None);
        }
        Packed::column_result(stored).map(|Packed(evidence)| Some(evidence))
    }
}

/// For incidents of every kind, without their evidence.
impl ReadEvidence for () {
    fn read(_: Kind, _: ValueRef) -> FromSqlResult<Option<Self>> {
        Ok(Some(()))
    }
}

impl Store {
    /// Those that rules are to take for open, each as its latest spell.
    pub fn open_incidents<E: ReadEvidence>(&self, site: SiteId) -> Result<Vec<Incident<E>>> {
        let open = self.incidents("NOT finished AND resolved IS NULL AND recovered IS NULL", [site])?;
        Ok(open.into_iter().map(Incident::latest_spell).collect())
    }

    /// As `incidents_since`, for rules.
    pub fn spells_since<E: ReadEvidence>(&self, site: SiteId, from: Time) -> Result<Vec<Incident<E>>> {
        Ok(self.incidents_since(site, from)?.into_iter().map(Incident::latest_spell).collect())
    }

    /// Those that people are to take for open, the unstable ones that must yet hold among them.
    pub fn unresolved_incidents<E: ReadEvidence>(&self, site: SiteId) -> Result<Vec<Incident<E>>> {
        self.incidents("NOT finished AND resolved IS NULL", [site])
    }

    /// Those that were open at any time from `from` on.
    pub fn incidents_since<E: ReadEvidence>(&self, site: SiteId, from: Time) -> Result<Vec<Incident<E>>> {
        self.incidents("(resolved IS NULL OR resolved >= ?2)", params![site, from])
    }

    pub fn incidents<E: ReadEvidence>(&self, condition: &str, values: impl Params) -> Result<Vec<Incident<E>>> {
        let sql = format!(
            "SELECT i.id, kind, since, opened, resolved, ending, evidence, thread, last_notice, s.id, channel, url, name,
             (SELECT count(*) FROM incident_stories WHERE incident_id = i.id),
             good, recovered, relapsed, relapses, reopened, told_open, lulls
             FROM incidents i LEFT JOIN sources s ON s.id = source_id WHERE i.site_id = ?1 AND {condition} ORDER BY i.id"
        );
        let mut incidents: Vec<Incident<E>> = self.all(&sql, values, incident)?.into_iter().flatten().collect();
        let sql = "SELECT at, action, author, text, until FROM incident_notes WHERE incident_id = ? ORDER BY rowid";
        for incident in &mut incidents {
            incident.notes = self.all(sql, [incident.id], |row| {
                let (at, action, by, text, until) = row.try_into()?;
                Ok(Note { at, action, by, text, until })
            })?;
        }
        Ok(incidents)
    }
}

fn incident<E: ReadEvidence>(row: &Row) -> rusqlite::Result<Option<Incident<E>>> {
    let kind = row.get(1)?;
    let Some(evidence) = E::read(kind, row.get_ref(6)?)? else { return Ok(None) };
    let source = match row.get(9)? {
        Some(id) => Some(Subject { id, channel: row.get(10)?, url: row.get(11)?, name: row.get(12)? }),
        None => None,
    };
    Ok(Some(Incident {
        id: row.get(0)?,
        kind,
        source,
        since: row.get(2)?,
        opened: row.get(3)?,
        resolved: row.get(4)?,
        ending: row.get(5)?,
        evidence,
        affected: row.get(13)?,
        thread: row.get(7)?,
        last_notice: row.get(8)?,
        course: Course {
            good: row.get(14)?,
            recovered: row.get(15)?,
            relapsed: row.get(16)?,
            relapses: row.get(17)?,
            reopened: row.get(18)?,
            is_told_open: row.get(19)?,
            lulls: row.get::<_, Packed<_>>(20)?.0,
        },
        notes: Vec::new(),
    }))
}
