//! How the model's types are kept in columns.

use rusqlite::ToSql;
use rusqlite::types::{Assign, FromSql, FromSqlError, FromSqlResult, ValueRef};
use serde::Serialize;
use serde::de::{DeserializeOwned, IntoDeserializer};

use crate::core::incident::MessageId;
use crate::core::job::Job;
use crate::core::{ArticleId, Channel, IncidentId, Kind, SiteId, SourceId, Time};
use crate::freshness::state::Guard;
use crate::stories::article::Arrival;
use crate::stories::claims::Trait;
use crate::urls::{FileKey, Key, SourceKey};

macro_rules! wrapper {
    ($($name:ident),*) => {$(
        impl ToSql for $name {
            fn to_sql(&self, to: Assign) -> rusqlite::Result<()> {
                self.0.to_sql(to)
            }
        }

        impl FromSql for $name {
            fn column_result(value: ValueRef) -> FromSqlResult<Self> {
                FromSql::column_result(value).map(Self)
            }
        }
    )*};
}

wrapper!(SiteId, SourceId, ArticleId, IncidentId, Key, SourceKey, FileKey, Trait, MessageId);

/// Enums that are kept under their serde names.
macro_rules! named {
    ($($name:ident),*) => {$(
        impl ToSql for $name {
            fn to_sql(&self, to: Assign) -> rusqlite::Result<()> {
                let name = serde_json::to_value(self).map_err(unstorable)?;
                name.as_str().to_sql(to)
            }
        }

        impl FromSql for $name {
            fn column_result(value: ValueRef) -> FromSqlResult<Self> {
                serde::Deserialize::deserialize(value.as_str()?.into_deserializer())
                    .map_err(|error: serde::de::value::Error| FromSqlError::Other(error.into()))
            }
        }
    )*};
}

named!(Channel, Kind, Guard, Job);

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

impl ToSql for Arrival {
    fn to_sql(&self, to: Assign) -> rusqlite::Result<()> {
        to.assign_int(*self as i64)
    }
}

impl FromSql for Arrival {
    fn column_result(value: ValueRef) -> FromSqlResult<Self> {
        let code = value.as_i64()?;
        Self::ALL.into_iter().find(|arrival| *arrival as i64 == code).ok_or(FromSqlError::OutOfRange(code))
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

fn unstorable(error: impl std::error::Error + Send + Sync + 'static) -> rusqlite::Error {
    rusqlite::Error::ToSqlConversionFailure(error.into())
}
