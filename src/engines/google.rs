//! Search Console's API. Field names follow its discovery document, revision 20260812.

mod account;
mod client;
mod inspection;
mod property;
mod refusal;
mod sitemaps;
#[cfg(test)]
mod tests;
mod traffic;

pub use self::client::GoogleClient;
pub use self::property::covers;
pub use self::refusal::GoogleRefusal;
