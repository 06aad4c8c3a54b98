//! Verdicts on what crawlers got.
