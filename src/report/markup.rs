//! The article checks, in words.
