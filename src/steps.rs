//! The steps of a story's way into search that newsmon should see, and does not: `cannot-check`.

pub mod evidence;
pub mod record;
mod rules;
pub mod words;
