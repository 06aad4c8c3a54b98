//! The types that every other module speaks in. No I/O and no clock.

pub mod access;
pub mod article;
pub mod cache;
pub mod checked;
pub mod crawler;
pub mod found;
pub mod incident;
pub mod job;
pub mod key;
pub mod kind;
pub mod letter;
pub mod listing;
pub mod markup;
pub mod plain;
pub mod poll;
pub mod recorded;
pub mod response;
pub mod rest;
pub mod robots;
pub mod selector;
mod site;
pub mod stale;
pub mod summary;
mod time;

pub use self::key::Key;
pub use self::key::exact::{FileKey, SourceKey};
pub use self::site::{ArticleId, Channel, IncidentId, Language, SiteId, SourceId, credentials, without_login};
pub use self::time::{Span, Time};
