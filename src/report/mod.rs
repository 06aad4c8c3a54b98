//! Facts to text, HTML, JSON and CSV. No I/O and no clock.

pub mod access;
pub mod alert;
pub mod article;
pub mod crawls;
pub mod diagnosis;
pub mod document;
pub mod export;
pub mod figures;
pub mod html;
pub mod json;
pub mod model;
mod phrases;
mod problems;
pub mod status;
mod tables;
pub mod terminal;
pub mod words;
