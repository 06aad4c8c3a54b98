//! What search engines say of stories.

use serde::{Deserialize, Serialize};

/// The evidence of `not-indexed`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct NotIndexed {}
