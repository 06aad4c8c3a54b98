//! YAML to validated settings.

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

pub use self::settings::*;
pub use self::values::system_zone;
