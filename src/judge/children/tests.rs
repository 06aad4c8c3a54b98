//! Walks over made-up indexes, poll after poll.
