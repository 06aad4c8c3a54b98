//! Search Console and IndexNow, in words and figures.

mod data;
mod incident;
mod sections;
mod story;
mod troubles;

pub use self::data::{GAUGES, json};
pub use self::incident::diagnose_not_indexed;
pub use self::sections::{against, notes, sections, summary};
pub use self::story::{steps, verdict};
pub use self::troubles::error_words;
use super::figures::{GoogleReport, IndexNowReport};

/// Each is absent while it is not configured.
#[derive(Clone, Debug, Default)]
pub struct Engines {
    pub google: Option<GoogleReport>,
    pub indexnow: Option<IndexNowReport>,
}
