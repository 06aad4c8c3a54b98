//! What shuts crawlers out.

mod evidence;
mod explanation;
mod finding;
mod page;
mod record;
mod released;
mod summary;
#[cfg(test)]
pub mod testing;

pub use self::evidence::{
    Blocked, ConfirmedError, FaultyStories, Findings, Headline, NeedsJavascript, RobotsChange, Symptom,
};
pub use self::explanation::{Presence, Reason};
pub use self::finding::{Fault, Finding, Proof, Severity};
pub use self::page::{Directive, Effect, Login, PageAccess};
pub use self::record::{PageRecord, StandingFinding};
pub use self::summary::{AccessSummary, AuditState, RecheckState, RobotsFile, RobotsRead, SourceAccess};
