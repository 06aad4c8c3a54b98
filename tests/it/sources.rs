//! Sources that move, break or are found.
