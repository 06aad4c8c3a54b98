//! Incidents, the notices about them, and their delivery.

pub mod delivery;
pub mod evidence;
pub mod letter;
pub mod rules;
mod store;
pub mod words;
