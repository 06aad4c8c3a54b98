//! YAML to validated settings.

mod acceptance;
mod append;
mod email;
mod engines;
mod file;
pub mod log_format;
mod schedule;
mod sections;
mod settings;
mod site;
mod table;
#[cfg(test)]
mod tests;
mod top;
mod trust;
pub mod values;
mod webhooks;
mod yaml;

pub use self::acceptance::{Acceptance, Cause, Scope};
pub use self::append::with_site;
pub use self::file::read_text;
pub use self::settings::*;
pub use self::trust::Header;
pub use self::values::system_zone;
