//! The evidence of `crawler-errors` and `crawl-drop`.

use serde::{Deserialize, Serialize};

use super::types::{CrawlDrop, CrawlerErrors};
use crate::core::Owner;
use crate::store::incidents::RoomEvidence;

/// Stored with the incident.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum LogEvidence {
    CrawlerErrors(CrawlerErrors),
    CrawlDrop(CrawlDrop),
}

impl RoomEvidence for LogEvidence {
    const OWNER: Owner = Owner::Logs;
}
