//! The evidence of the incidents about a source's server.

use serde::{Deserialize, Serialize};

use super::failure::Failure;
use crate::core::{Answer, Owner, Span, Time};
use crate::store::incidents::RoomEvidence;

/// Stored with the incident.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum SourceEvidence {
    Failing(Failing),
    Malformed(Failing),
    Slow { median: Span, limit: Span, answer: Option<Answer> },
    Certificate { host: String, ends: Time },
}

impl RoomEvidence for SourceEvidence {
    const OWNER: Owner = Owner::Sources;
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Failing {
    pub failure: Failure,
    pub answer: Option<Answer>,
    /// `failed` of the last `polls` polls failed.
    pub failed: u32,
    pub polls: u32,
    /// The other sites, when all of them are unreachable too.
    pub also_unreachable: Vec<String>,
}
