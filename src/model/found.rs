//! Sources that the config lacks.
