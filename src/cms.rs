//! What the CMS says it has published. A hook, a command and WordPress's API fill one inbox, which rounds empty.
//! It is a witness and no channel, since crawlers never hear it.

pub mod credentials;
pub mod inbox;
pub mod message;
pub mod state;
#[cfg(test)]
mod tests;
pub mod wordpress;
pub mod words;
