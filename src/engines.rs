//! Search Console and IndexNow: two side jobs, each off until it is configured.

mod console;
pub mod evidence;
pub mod figures;
mod google;
mod indexnow;
mod on_demand;
mod rules;
pub mod state;
mod store;
pub mod trouble;
pub mod types;
pub mod words;

pub use self::console::SearchConsoleJob;
pub use self::indexnow::IndexNowJob;
pub use self::on_demand::{Inquiry, ask_at_once};
