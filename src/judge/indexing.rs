//! When to ask Google, and `not-indexed`.
