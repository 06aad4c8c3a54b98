//! Real WordPress on loopback.
