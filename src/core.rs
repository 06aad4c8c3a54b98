//! What every room speaks in. No I/O and no clock.

mod answer;
pub mod cache;
pub mod crawler;
mod fault;
pub mod firewall;
mod ids;
pub mod incident;
mod job;
mod kind;
mod note;
pub mod periods;
pub mod plain;
mod response;
pub mod stats;
mod time;
mod zone;

pub use self::answer::Answer;
pub use self::cache::AnsweredBy;
pub use self::crawler::{Crawler, OnOutage};
pub use self::fault::{Fault, Severity};
pub use self::firewall::Firewall;
pub use self::ids::{AcceptanceId, Channel, IncidentId, Language, SiteId, SourceId, StoryId};
pub use self::incident::{Course, Ending, Incident, MessageId, Ruling, Subject, Verdict};
pub use self::job::{Job, JobFailure};
pub use self::kind::{InOutage, Kind, Level, Owner};
pub use self::note::{Action, Note};
pub use self::response::{CertificateFault, FetchError, Redirect, Response, Step, Validators, Validity};
pub use self::time::{Span, Time};
pub use self::zone::Zone;
