//! How types are kept in columns.

use rusqlite::ToSql;
use rusqlite::types::{Assign, FromSql, FromSqlError, FromSqlResult, ValueRef};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::core::{
    AcceptanceId, Action, Channel, Ending, IncidentId, Job, Kind, MessageId, SiteId, SourceId, StoryId, Time,
};
use crate::urls::{FileKey, Key, SourceKey};

/// Newtypes that are kept as what they wrap.
macro_rules! wrapper {
    ($($name:ident),*) => {$(
        impl rusqlite::ToSql for $name {
            fn to_sql(&self, to: rusqlite::types::Assign) -> rusqlite::Result<()> {
                rusqlite::ToSql::to_sql(&self.0, to)
            }
        }

        impl rusqlite::types::FromSql for $name {
            fn column_result(value: rusqlite::types::ValueRef) -> rusqlite::types::FromSqlResult<Self> {
                rusqlite::types::FromSql::column_result(value).map(Self)
            }
        }
    )*};
}
pub(crate) use wrapper;

wrapper!(AcceptanceId, SiteId, SourceId, StoryId, IncidentId, Key, SourceKey, FileKey, MessageId);

/// Enums that are kept under their serde names.
macro_rules! named {
    ($($name:ident),*) => {$(
        impl rusqlite::ToSql for $name {
            fn to_sql(&self, to: rusqlite::types::Assign) -> rusqlite::Result<()> {
                let name = serde_json::to_value(self).map_err($crate::store::columns::unstorable)?;
                rusqlite::ToSql::to_sql(&name.as_str(), to)
            }
        }

        impl rusqlite::types::FromSql for $name {
            fn column_result(value: rusqlite::types::ValueRef) -> rusqlite::types::FromSqlResult<Self> {
                serde::Deserialize::deserialize(serde::de::IntoDeserializer::into_deserializer(value.as_str()?))
                    .map_err(|error: serde::de::value::Error| rusqlite::types::FromSqlError::Other(error.into()))
            }
        }
    )*};
}
pub(crate) use named;

named!(Action, Channel, Ending, Kind, Job);

impl ToSql for Time {
    fn to_sql(&self, to: Assign) -> rusqlite::Result<()> {
        to.assign_int(self.unix())
    }
}

impl FromSql for Time {
    fn column_result(value: ValueRef) -> FromSqlResult<Self> {
        value.as_i64().map(Self::from_unix)
    }
}

/// A value kept as MessagePack. Fields are named, so a later release can add some with defaults.
pub struct Packed<T>(pub T);

impl<T: Serialize> ToSql for Packed<T> {
    fn to_sql(&self, to: Assign) -> rusqlite::Result<()> {
        to.assign_transient_blob(rmp_serde::to_vec_named(&self.0).map_err(unstorable)?)
    }
}

impl<T: DeserializeOwned> FromSql for Packed<T> {
    fn column_result(value: ValueRef) -> FromSqlResult<Self> {
        rmp_serde::from_slice(value.as_blob()?).map(Self).map_err(|error| FromSqlError::Other(error.into()))
    }
}

pub fn unstorable(error: impl std::error::Error + Send + Sync + 'static) -> rusqlite::Error {
    rusqlite::Error::ToSqlConversionFailure(error.into())
}
