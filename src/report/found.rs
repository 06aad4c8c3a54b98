//! Found sources, in words.
