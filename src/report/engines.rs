//! Search Console and IndexNow, in words.

use super::diagnosis::{Diagnosis, Setting};
use crate::model::incident::Incident;
use crate::model::indexing::NotIndexed;

pub fn diagnose_not_indexed(_: &NotIndexed, _: &Incident, _: Setting) -> Diagnosis {
    todo!()
}
