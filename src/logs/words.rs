//! Crawler visits, in words.

mod incidents;
mod json;
mod text;
mod troubles;

pub use self::incidents::{diagnose_drop, diagnose_errors};
pub use self::json::json;
pub use self::text::text;
pub use self::troubles::describe_trouble;
use crate::document::phrases;

pub fn number(count: i64) -> String {
    phrases::number(count.max(0).unsigned_abs())
}
