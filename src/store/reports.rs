//! The queries behind reports.
