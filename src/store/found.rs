//! Found sources.
