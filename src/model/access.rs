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

pub use evidence::{
    Blocked, ConfirmedError, FaultyStories, Findings, Headline, NeedsJavascript, RobotsChange, Symptom,
};
pub use explanation::{Presence, Reason};
pub use finding::{Fault, Finding, Proof, Severity};
pub use page::{Directive, Effect, Login, PageAccess};
pub use record::{PageRecord, StandingFinding};
pub use summary::{AccessSummary, AuditState, RecheckState, RobotsFile, RobotsRead, SourceAccess};
