//! CSS selectors.
