//! Days of a site through the rules of history.

mod archive;
mod boxes;
mod identity;
mod paper;
mod properties;
mod stories;
mod times;
