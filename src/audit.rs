//! The site as crawlers see it.

mod article;
mod category;
pub mod clocks;
mod daily;
pub mod explain;
mod lists;
pub mod page;
mod rechecks;
pub mod site;
mod visit;
pub mod watch;

pub use self::daily::DailyAudit;
pub use self::rechecks::Rechecks;
pub use self::visit::Tools;
