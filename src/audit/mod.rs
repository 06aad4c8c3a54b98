//! The site as crawlers see it.

pub mod watch;
