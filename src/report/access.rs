//! What hinders crawlers, in words.

mod blocked;
mod daily;
pub mod findings;
pub mod permission;
mod stories;

pub use blocked::{diagnose_blocked, diagnose_javascript};
pub use daily::diagnose_findings;
pub use stories::diagnose_stories;
