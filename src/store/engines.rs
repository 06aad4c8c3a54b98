//! What search engines said, and were told.
