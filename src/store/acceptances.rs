//! What staff have accepted.

use anyhow::Result;
use rusqlite::params;

use super::Store;
use super::columns::Packed;
use crate::config::{Acceptance, Site};
use crate::core::{AcceptanceId, IncidentId, Note, SiteId, Time};

/// One `accept`.
#[derive(Clone, Debug)]
pub struct Accepted {
    pub id: AcceptanceId,
    /// Absent once the incident is pruned.
    pub incident: Option<IncidentId>,
    pub at: Time,
    pub by: Option<String>,
    pub note: Option<String>,
    pub covers: Vec<Acceptance>,
}

impl Store {
    /// Oldest first.
    pub fn acceptances(&self, site: SiteId) -> Result<Vec<Accepted>> {
        let sql = "SELECT id, incident_id, at, author, note, covers FROM acceptances WHERE site_id = ? ORDER BY id";
        self.all(sql, [site], |row| {
            let (id, incident, at, by, note, Packed(covers)) = row.try_into()?;
            Ok(Accepted { id, incident, at, by, note, covers })
        })
    }

    /// All that is meant on a site, by its config or by its staff.
    pub fn accepted(&self, id: SiteId, site: &Site) -> Result<Vec<Acceptance>> {
        let by_staff = self.acceptances(id)?.into_iter().flat_map(|accepted| accepted.covers);
        Ok(site.accept.iter().cloned().chain(by_staff).collect())
    }

    pub fn add_acceptance(
        &self,
        site: SiteId,
        incident: IncidentId,
        note: &Note,
        covers: &[Acceptance],
    ) -> Result<AcceptanceId> {
        let sql = "INSERT INTO acceptances VALUES (NULL, ?, ?, ?, ?, ?, ?)";
        self.run(sql, params![site, incident, note.at, note.by, note.text, Packed(covers)])?;
        Ok(AcceptanceId(self.db.last_insert_rowid()))
    }

    pub fn delete_acceptance(&self, id: AcceptanceId) -> Result<()> {
        self.run("DELETE FROM acceptances WHERE id = ?", [id]).map(drop)
    }
}
