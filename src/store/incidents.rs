//! Incidents and mutes.

use anyhow::Result;
use rusqlite::{Params, Row, params};

use super::Store;
use super::columns::Packed;
use crate::model::incident::{Incident, Mute, Subject};
use crate::model::{SiteId, Time};

impl Store {
    pub fn open_incidents(&self, site: SiteId) -> Result<Vec<Incident>> {
        self.incidents("NOT finished AND resolved IS NULL", [site])
    }

    /// Those that were open at any time from `from` on.
    pub fn incidents_since(&self, site: SiteId, from: Time) -> Result<Vec<Incident>> {
        self.incidents("(resolved IS NULL OR resolved >= ?2)", params![site, from])
    }

    fn incidents(&self, condition: &str, values: impl Params) -> Result<Vec<Incident>> {
        let sql = format!(
            "SELECT i.id, kind, since, opened, resolved, retired, evidence, thread, last_notice, s.id, channel, url, name
             FROM incidents i LEFT JOIN sources s ON s.id = source_id WHERE i.site_id = ?1 AND {condition} ORDER BY i.id"
        );
        Ok(self.db.prepare_cached(&sql)?.query_map(values, incident)?.collect::<Result<_, _>>()?)
    }

    /// The mutes that are in force.
    pub fn mutes(&self, site: SiteId, now: Time) -> Result<Vec<Mute>> {
        let mut query =
            self.db.prepare_cached("SELECT source_id, until, reason FROM mutes WHERE site_id = ? AND until > ?")?;
        let mute = |row: &Row| Ok(Mute { source: row.get(0)?, until: row.get(1)?, reason: row.get(2)? });
        Ok(query.query_map(params![site, now], mute)?.collect::<Result<_, _>>()?)
    }
}

fn incident(row: &Row) -> rusqlite::Result<Incident> {
    let source = match row.get(9)? {
        Some(id) => Some(Subject { id, channel: row.get(10)?, url: row.get(11)?, name: row.get(12)? }),
        None => None,
    };
    Ok(Incident {
        id: row.get(0)?,
        kind: row.get(1)?,
        source,
        since: row.get(2)?,
        opened: row.get(3)?,
        resolved: row.get(4)?,
        retired: row.get(5)?,
        evidence: row.get::<_, Packed<_>>(6)?.0,
        thread: row.get(7)?,
        last_notice: row.get(8)?,
    })
}
