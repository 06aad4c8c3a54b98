//! Facts to text, HTML, JSON and CSV. No I/O and no clock.

pub mod access;
pub mod address;
pub mod alert;
pub mod article;
pub mod crawls;
pub mod dashboard;
pub mod diagnosis;
pub mod digest;
mod document;
pub mod engines;
pub mod export;
pub mod figures;
mod fixes;
pub mod found;
mod html;
pub mod json;
pub mod markup;
pub mod metrics;
pub mod model;
mod phrases;
mod problems;
mod review;
pub mod status;
mod tables;
pub mod terminal;
mod trend;
pub mod words;
