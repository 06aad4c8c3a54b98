//! What the access logs show.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CrawlerErrors {}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CrawlDrop {}
