//! Frozen sources and who is blamed.
