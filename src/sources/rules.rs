//! Failing, slow and soon to be untrusted sources. No I/O and no clock.

pub mod failing;
pub mod warnings;

use super::evidence::SourceEvidence;
use super::round::Round;
use super::state::PollState;
use crate::core::{Incident, Verdict};

/// `states` have taken in the round's polls. `also_unreachable` are the other sites, if every one of them is.
pub fn judge(
    round: &Round,
    states: &mut [PollState],
    open: &[Incident<SourceEvidence>],
    also_unreachable: &[String],
) -> Vec<Verdict<SourceEvidence>> {
    let mut verdicts = Vec::new();
    for (source, state) in round.sources.iter().zip(&mut *states) {
        verdicts.extend(failing::failing(source, state, open, also_unreachable, round));
        verdicts.extend(failing::malformed(source, state, open, round));
        verdicts.extend(warnings::slow(source, state, open, round));
    }
    verdicts.extend(warnings::certificate(states, open, round));
    verdicts
}
