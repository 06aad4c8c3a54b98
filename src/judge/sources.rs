//! Which sources a site has, what they are called, and whether an answer is the one that was asked for.

mod found;
pub mod hosts;
mod names;
mod redirects;
#[cfg(test)]
mod tests;

pub use self::found::{may_open, merge, suggested};
pub use self::hosts::internal_links;
pub use self::names::needs_name;
pub use self::redirects::{is_home, redirected};
