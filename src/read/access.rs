//! What a page tells crawlers.
