//! What a site and its sources remember between rounds.

use serde::{Deserialize, Serialize};

/// The method that would notice if a source froze.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Guard {
    /// Too little history, so a lenient limit applies.
    #[default]
    Learning,
    Witnesses,
    Rhythm,
    /// A configured `stale_after`.
    Fixed,
    /// No other source shows what was published, so only `quiet` can tell.
    Site,
}
