//! Search Console and IndexNow, in words and figures.

mod data;
mod incident;
mod sections;
mod story;
mod troubles;

pub use data::{GAUGES, json};
pub use incident::diagnose_not_indexed;
pub use sections::{notes, sections, summary};
pub use story::{steps, verdict};
pub use troubles::error_words;

use crate::model::indexing::{GoogleReport, IndexNowReport};

/// Each is absent while it is not configured.
#[derive(Clone, Debug, Default)]
pub struct Engines {
    pub google: Option<GoogleReport>,
    pub indexnow: Option<IndexNowReport>,
}
