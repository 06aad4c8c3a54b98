//! The real monitor against a built-in newsroom on loopback, on a fast clock, in a scratch folder.

mod crawlers;
mod dashboard;
mod editors;
mod google;
mod newsroom;
mod settings;
mod stage;
mod tour;

pub use self::dashboard::{save, serve};
pub use self::tour::tour;
