//! The site as crawlers see it.

pub mod acceptance;
pub mod access;
mod auditor;
mod category;
pub mod clocks;
pub mod compare;
mod daily;
mod earlier;
pub mod evidence;
pub mod explain;
pub mod finding;
mod lint;
mod lists;
mod other_addresses;
mod rechecks;
pub mod record;
pub mod robots_history;
pub mod rules;
pub mod site;
pub mod state;
mod store;
mod story;
pub mod words;

pub use self::auditor::AuditTools;
pub use self::daily::DailyAudit;
pub use self::rechecks::{Rechecks, first_check};
