//! The schedule, and the standing of found sources.
