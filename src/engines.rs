//! Search Console and IndexNow: two side jobs, each off until it is configured.

mod console;
mod google;
mod indexnow;
mod on_demand;

pub use self::console::SearchConsole;
pub use self::indexnow::IndexNow;
pub use self::on_demand::{Inquiry, ask_at_once};
