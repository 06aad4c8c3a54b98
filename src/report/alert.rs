//! A notice as mail and as webhook bodies.

use super::diagnosis::Setting;
use crate::model::Language;
use crate::model::incident::Notice;
use crate::model::letter::{Event, Letter};

pub fn letter(_notice: &Notice, _site_name: &str, _setting: Setting) -> Letter {
    todo!()
}

/// A short letter about newsmon itself, in the same look. It goes by mail alone.
pub fn plain_letter(_event: Event, _subject: &str, _paragraphs: &[String], _language: Language) -> Letter {
    todo!()
}
