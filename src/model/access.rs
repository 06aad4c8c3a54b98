//! What shuts crawlers out.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Blocked {}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NeedsJavascript {}
