//! Whether a source still lists new stories.

pub mod evidence;
pub mod record;
pub mod rules;
pub mod state;
#[cfg(test)]
mod tests;
pub mod words;
