//! What every room speaks in. No I/O and no clock.

pub mod answer;
pub mod cache;
pub mod crawler;
pub mod fault;
mod ids;
pub mod incident;
pub mod job;
pub mod kind;
pub mod plain;
pub mod response;
pub mod stats;
mod time;

pub use self::ids::{ArticleId, Channel, IncidentId, Language, SiteId, SourceId};
pub use self::kind::{Kind, Level};
pub use self::time::{Span, Time};
