//! The `standing` column.

use rusqlite::ToSql;
use rusqlite::types::{Assign, FromSql, FromSqlResult, ValueRef};

use crate::logs::types::Authenticity;

/// Whose a row's visits are.
#[derive(Clone, Copy, PartialEq)]
pub enum Attribution {
    Settled(Authenticity),
    /// The id of a claim that DNS has yet to settle.
    Waiting(i64),
}

impl Attribution {
    /// For the tables that have no row of an impostor's, and do not tell verified from unverified.
    pub const GENUINE: Self = Self::Settled(Authenticity::Unverified);

    pub fn standing(self) -> Authenticity {
        match self {
            Self::Settled(standing) => standing,
            Self::Waiting(_) => Authenticity::Unverified,
        }
    }
}

impl ToSql for Attribution {
    fn to_sql(&self, to: Assign) -> rusqlite::Result<()> {
        to.assign_int(match self {
            Self::Settled(Authenticity::Impostor) => -2,
            Self::Settled(Authenticity::Verified) => -1,
            Self::Settled(Authenticity::Unverified) => 0,
            Self::Waiting(claim) => *claim,
        })
    }
}

impl FromSql for Attribution {
    fn column_result(value: ValueRef) -> FromSqlResult<Self> {
        Ok(match value.as_i64()? {
            -2 => Self::Settled(Authenticity::Impostor),
            -1 => Self::Settled(Authenticity::Verified),
            0 => Self::Settled(Authenticity::Unverified),
            claim => Self::Waiting(claim),
        })
    }
}
