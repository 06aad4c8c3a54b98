//! What hinders crawlers, in words.

mod blocked;
pub mod compare;
pub mod daily;
pub mod findings;
pub mod losses;
pub mod permission;
pub mod robots;
mod stories;

pub use self::blocked::{diagnose_blocked, diagnose_javascript};
pub use self::daily::diagnose_findings;
pub use self::stories::diagnose_stories;
