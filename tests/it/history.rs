//! Stories, their times and their identity.
