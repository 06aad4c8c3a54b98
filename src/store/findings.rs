//! Findings and page checks.
