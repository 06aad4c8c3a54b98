//! The site as crawlers see it.
