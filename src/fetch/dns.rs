//! Reverse and forward lookups.
