//! Stories: which links are one, when each came out, which sources list it, and the checks of its page.

pub mod announcement;
pub mod claims;
pub mod marks;
pub mod pages;
pub mod record;
mod rests;
pub mod rows;
pub mod rules;
pub mod state;
pub mod store;
pub mod story;
