//! Crawler visits, in words.

mod troubles;

pub use troubles::describe_trouble;

use super::diagnosis::{Diagnosis, Setting};
use crate::model::visit::{CrawlDrop, CrawlerErrors};

pub fn diagnose_errors(_evidence: &CrawlerErrors, _setting: Setting) -> Diagnosis {
    todo!()
}

pub fn diagnose_drop(_evidence: &CrawlDrop, _setting: Setting) -> Diagnosis {
    todo!()
}
