//! One set of rules for what keeps stories out of search. `findings` and `story` turn what was fetched
//! into findings; the rest turn findings that last into verdicts.

pub mod acceptance;
pub mod blocked;
pub mod comparison;
pub mod course;
pub mod daily;
pub mod dead_addresses;
pub mod features;
pub mod findings;
pub mod losses;
pub mod markup;
pub mod reason;
pub mod rechecks;
pub mod release;
pub mod robots;
mod runs;
mod shut_out;
pub mod story;
pub mod symptoms;
#[cfg(test)]
mod tests;
pub mod versions;

pub use self::runs::LONG_RUN;
use super::evidence::{AuditEvidence, Headline};
use super::record::CheckedStory;
use super::state::RobotsRead;
use crate::core::Incident;
use crate::read::access::PageAccess;
use crate::sources::round::{Round, RoundSource};

pub struct AccessInputs<'a> {
    pub round: &'a Round<'a>,
    pub robots: &'a [RobotsRead],
    /// The new stories of this round.
    pub stories: Vec<Headline>,
    pub open: &'a [Incident<AuditEvidence>],
}

/// Stories whose pages were checked, newest first. Empty when none can have changed a verdict.
pub type Checked<'a> = &'a [CheckedStory];

/// A success or a 304, whether or not its links could be read.
pub(super) fn has_good_status(source: &RoundSource) -> bool {
    source.poll.is_some_and(|poll| poll.access.as_ref().map_or(poll.answer.is_some(), PageAccess::is_success))
}
