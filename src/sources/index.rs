//! Following a sitemap index: which children are read, so that the news is found and the archive left alone.
//!
//! The child with the news is the one in which new stories turn up. Names and `lastmod` only say where
//! to look first. A `Walk` makes no request: its caller asks it what to read, and tells it what was there.

mod memory;
mod order;
#[cfg(test)]
mod tests;
mod walk;

pub use self::walk::{Ask, Read, Walk, Witness};
