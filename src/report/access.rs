//! What hinders crawlers, in words.

use super::diagnosis::{Diagnosis, Setting};
use crate::model::access::{Blocked, NeedsJavascript};

pub fn diagnose_blocked(_evidence: &Blocked, _setting: Setting) -> Diagnosis {
    todo!()
}

pub fn diagnose_javascript(_evidence: &NeedsJavascript, _setting: Setting) -> Diagnosis {
    todo!()
}
