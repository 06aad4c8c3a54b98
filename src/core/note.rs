//! What staff have said or done about an incident.

use serde::{Deserialize, Serialize};

use super::time::Time;

#[derive(Clone, Debug, PartialEq)]
pub struct Note {
    pub at: Time,
    pub action: Action,
    pub by: Option<String>,
    /// As it was typed, and so not yet cleaned or escaped.
    pub text: Option<String>,
    /// The end of a mute or a maintenance window.
    pub until: Option<Time>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Action {
    Noted,
    Acknowledged,
    Accepted,
    Unaccepted,
    Muted,
    Unmuted,
    Maintenance,
    Relearned,
}
