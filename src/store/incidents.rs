//! Reading incidents, with as much of their evidence as a room can name.

use anyhow::Result;
use rusqlite::types::{FromSql, FromSqlResult, ValueRef};
use rusqlite::{Params, Row, params};
use serde::de::DeserializeOwned;

use super::Store;
use super::columns::Packed;
use crate::core::{Incident, Kind, Owner, SiteId, Subject, Time};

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
    pub fn open_incidents<E: ReadEvidence>(&self, site: SiteId) -> Result<Vec<Incident<E>>> {
        self.incidents("NOT finished AND resolved IS NULL", [site])
    }

    /// Those that were open at any time from `from` on.
    pub fn incidents_since<E: ReadEvidence>(&self, site: SiteId, from: Time) -> Result<Vec<Incident<E>>> {
        self.incidents("(resolved IS NULL OR resolved >= ?2)", params![site, from])
    }

    pub fn incidents<E: ReadEvidence>(&self, condition: &str, values: impl Params) -> Result<Vec<Incident<E>>> {
        let sql = format!(
            "SELECT i.id, kind, since, opened, resolved, retired, evidence, thread, last_notice, s.id, channel, url, name,
             (SELECT count(*) FROM incident_stories WHERE incident_id = i.id)
             FROM incidents i LEFT JOIN sources s ON s.id = source_id WHERE i.site_id = ?1 AND {condition} ORDER BY i.id"
        );
        Ok(self.all(&sql, values, incident)?.into_iter().flatten().collect())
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
        retired: row.get(5)?,
        evidence,
        affected: row.get(13)?,
        thread: row.get(7)?,
        last_notice: row.get(8)?,
    }))
}
