//! What a round puts before the rules of access.

use crate::audit::evidence::{AuditEvidence, Headline};
use crate::audit::record::CheckedStory;
use crate::audit::state::RobotsRead;
use crate::core::incident::Incident;
use crate::read::access::PageAccess;
use crate::sources::round::{Round, RoundSource};

pub struct AccessInputs<'a> {
    pub round: &'a Round<'a>,
    pub robots: &'a [RobotsRead],
    /// The new articles of this round.
    pub articles: Vec<Headline>,
    pub open: &'a [Incident<AuditEvidence>],
}

/// Stories whose pages were checked, newest first. Empty when none can have changed a verdict.
pub type Checked<'a> = &'a [CheckedStory];

/// A success or a 304, whether or not its links could be read.
pub(super) fn has_good_status(source: &RoundSource) -> bool {
    source.poll.is_some_and(|poll| poll.access.as_ref().map_or(poll.answer.is_some(), PageAccess::is_success))
}
