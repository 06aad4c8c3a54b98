//! Incidents, the notices about them, and their delivery.

pub mod acceptance;
pub mod delivery;
pub mod evidence;
pub mod letter;
pub mod rules;
pub mod store;
pub mod words;
