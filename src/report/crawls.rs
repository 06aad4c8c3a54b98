//! Crawler visits, in words.

mod incidents;
mod json;
mod text;
mod troubles;

pub use incidents::{diagnose_drop, diagnose_errors};
pub use json::json;
pub use text::text;
pub use troubles::describe_trouble;

use super::phrases;

pub fn number(count: i64) -> String {
    phrases::number(count.max(0).unsigned_abs())
}
