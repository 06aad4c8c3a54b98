//! What each room and side job remembers of a site or a source, so that a round never rereads history.

use anyhow::Result;
use rmpv::Value;
use rusqlite::types::FromSql;
use rusqlite::{Params, params};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Store;
use super::columns::Packed;
use crate::core::{SiteId, SourceId};

/// Stored as MessagePack with named fields. A field may be added with a default; renaming one takes a migration.
pub trait Remembered: Serialize + DeserializeOwned + Default {
    const NAME: &str;
}

/// Every round reads and writes its states, so fields are left out while they hold nothing.
pub fn is_default<T: Default + PartialEq>(field: &T) -> bool {
    *field == T::default()
}

impl Store {
    /// The default until one is saved.
    pub fn site_state<T: Remembered>(&self, site: SiteId) -> Result<T> {
        self.forgiving("SELECT state FROM site_states WHERE site_id = ? AND name = ?", params![site, T::NAME])
    }

    pub fn save_site_state<T: Remembered>(&self, site: SiteId, state: &T) -> Result<()> {
        let sql = "INSERT INTO site_states VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET state = ?3";
        self.run(sql, params![site, T::NAME, Packed(state)]).map(drop)
    }

    pub fn source_state<T: Remembered>(&self, source: SourceId) -> Result<T> {
        self.forgiving("SELECT state FROM source_states WHERE source_id = ? AND name = ?", params![source, T::NAME])
    }

    /// In the order of `sources`.
    pub fn source_states<T: Remembered>(&self, sources: &[SourceId]) -> Result<Vec<T>> {
        sources.iter().map(|source| self.source_state(*source)).collect()
    }

    pub fn save_source_state<T: Remembered>(&self, source: SourceId, state: &T) -> Result<()> {
        let sql = "INSERT INTO source_states VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET state = ?3";
        self.run(sql, params![source, T::NAME, Packed(state)]).map(drop)
    }

    /// Reads a packed value that can be learned again, so what is unreadable in it does not stop the site.
    pub fn forgiving<T: DeserializeOwned + Default>(&self, sql: &str, values: impl Params) -> Result<T> {
        let read = |row: &rusqlite::Row| {
            let stored = row.get_ref(0)?;
            Ok(Packed::column_result(stored).map(|Packed(value)| value).unwrap_or_else(|error| {
                tracing::warn!("a part of what was learned is unreadable, and starts afresh: {error}");
                stored.as_blob().ok().and_then(readable_fields).unwrap_or_default()
            }))
        };
        Ok(self.first(sql, values, read)?.unwrap_or_default())
    }
}

fn readable_fields<T: DeserializeOwned>(stored: &[u8]) -> Option<T> {
    let read = |value: Value| rmp_serde::from_slice::<T>(&rmp_serde::to_vec(&value).ok()?).ok();
    read(salvage(rmp_serde::from_slice(stored).ok()?, &|value| read(value).is_some())?)
}

/// The value without those of its fields, at any depth, that keep it from being readable.
fn salvage(value: Value, is_readable: &dyn Fn(Value) -> bool) -> Option<Value> {
    if is_readable(value.clone()) {
        return Some(value);
    }
    let Value::Map(fields) = value else { return None };
    let mut kept = Vec::new();
    for (name, field) in fields {
        if let Some(field) = salvage(field, &|field| is_readable(Value::Map(vec![(name.clone(), field)]))) {
            kept.push((name, field));
        }
    }
    let rest = Value::Map(kept);
    is_readable(rest.clone()).then_some(rest)
}
