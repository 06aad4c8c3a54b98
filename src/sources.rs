//! Which sources a site has, what they are called, and whether an answer is the one that was asked for.

pub mod evidence;
pub mod failure;
pub mod found;
mod hosts;
pub mod index;
mod names;
pub mod poll;
pub mod record;
pub mod rest;
pub mod round;
pub mod rules;
pub mod state;
mod store;
#[cfg(test)]
mod tests;
pub mod visit;
pub mod words;

pub use self::found::{may_open, merge, suggested, with_found};
pub use self::hosts::internal_links;
pub use self::names::needs_name;
pub use self::poll::vet::redirected;
