//! The work that goes on beside a site's rounds.

use serde::{Deserialize, Serialize};

use super::time::Time;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Job {
    Review,
    Logs,
    Rechecks,
    Audit,
    Discovery,
    SearchConsole,
    IndexNow,
    Follows,
}

/// A side job whose last turn ended in an error.
#[derive(Clone, Debug, PartialEq)]
pub struct JobFailure {
    pub job: Job,
    pub since: Time,
    /// Technical, and in English.
    pub detail: String,
}
