//! The real monitor against a built-in newsroom.
