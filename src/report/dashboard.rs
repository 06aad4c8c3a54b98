//! The dashboard's pages.

pub mod article;
mod chart;
pub mod findings;
mod heatmap;
pub mod incident;
pub mod overview;
mod page;
pub mod stories;
mod story_table;

pub use self::page::{Viewer, refusal, trouble};
pub use self::story_table::{Paging, Row};
