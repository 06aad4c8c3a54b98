//! What News and Discover need of an article page.
