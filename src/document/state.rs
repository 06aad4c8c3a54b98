//! How a site or a source stands.

use serde::Serialize;

use crate::core::{Kind, Level};

/// Best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Condition {
    Ok,
    Unknown,
    Warning,
    Critical,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum SourceState {
    Ok,
    Stale,
    Failing,
    Unknown,
}

impl Condition {
    pub fn name(self) -> &'static str {
        match self {
            Self::Ok => "ok",
            Self::Unknown => "unknown",
            Self::Warning => "warning",
            Self::Critical => "critical",
        }
    }

    pub fn of(kind: Kind) -> Self {
        match kind.level() {
            Level::Warning => Self::Warning,
            Level::Critical => Self::Critical,
        }
    }
}

impl SourceState {
    pub fn name(self) -> &'static str {
        match self {
            Self::Ok => "ok",
            Self::Stale => "stale",
            Self::Failing => "failing",
            Self::Unknown => "unknown",
        }
    }
}
