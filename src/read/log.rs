//! Access log lines.
