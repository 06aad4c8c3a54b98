//! Whether crawlers may fetch and index what is listed.
