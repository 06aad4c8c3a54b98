//! The evidence of `not-indexed`.

use serde::{Deserialize, Serialize};

use super::types::NotIndexed;
use crate::core::Owner;
use crate::store::incidents::RoomEvidence;

/// Stored with the incident.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum EngineEvidence {
    NotIndexed(NotIndexed),
}

impl RoomEvidence for EngineEvidence {
    const OWNER: Owner = Owner::Engines;
}
