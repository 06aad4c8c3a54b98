//! Facts to text, HTML, JSON and CSV. No I/O and no clock.

pub mod access;
pub mod alert;
pub mod crawls;
pub mod diagnosis;
pub mod terminal;
pub mod words;
