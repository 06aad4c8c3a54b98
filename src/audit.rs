//! The site as crawlers see it.

pub mod access;
mod article;
mod category;
pub mod clocks;
mod daily;
pub mod evidence;
pub mod explain;
pub mod finding;
mod lint;
mod lists;
pub mod page;
mod rechecks;
pub mod record;
pub mod rules;
pub mod site;
pub mod state;
mod store;
mod visit;
pub mod watch;
pub mod words;

pub use self::daily::DailyAudit;
pub use self::rechecks::Rechecks;
pub use self::visit::Tools;
