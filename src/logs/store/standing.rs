//! The `standing` column.

use rusqlite::ToSql;
use rusqlite::types::{Assign, FromSql, FromSqlResult, ValueRef};

use crate::logs::types::Standing;

/// Whose a row's visits are.
#[derive(Clone, Copy, PartialEq)]
pub enum Attribution {
    Settled(Standing),
    /// The id of a claim that DNS has yet to settle.
    Waiting(i64),
}

impl Attribution {
    /// For the tables that have no row of an impostor's, and do not tell verified from unverified.
    pub const GENUINE: Self = Self::Settled(Standing::Unverified);

    pub fn standing(self) -> Standing {
        match self {
            Self::Settled(standing) => standing,
            Self::Waiting(_) => Standing::Unverified,
        }
    }
}

impl ToSql for Attribution {
    fn to_sql(&self, to: Assign) -> rusqlite::Result<()> {
        to.assign_int(match self {
            Self::Settled(Standing::Impostor) => -2,
            Self::Settled(Standing::Verified) => -1,
            Self::Settled(Standing::Unverified) => 0,
            Self::Waiting(claim) => *claim,
        })
    }
}

impl FromSql for Attribution {
    fn column_result(value: ValueRef) -> FromSqlResult<Self> {
        Ok(match value.as_i64()? {
            -2 => Self::Settled(Standing::Impostor),
            -1 => Self::Settled(Standing::Verified),
            0 => Self::Settled(Standing::Unverified),
            claim => Self::Waiting(claim),
        })
    }
}
