//! The real monitor against a built-in newsroom on loopback, on a fast clock, in a scratch folder.

mod crawlers;
mod dashboard;
mod editors;
mod newsroom;
mod stage;
mod tour;

pub use dashboard::serve;
pub use tour::tour;
