//! What was learned, and one round, to verdicts. No I/O and no clock.

pub mod baseline;
pub mod bypass;
mod calendar;
mod hidden;
mod incomplete;
pub mod inputs;
pub mod judgement;
mod marks;
mod origin;
mod peers;
mod quiet;
mod rhythm;
mod shares;
mod silence;
mod source;
mod stopped;
mod unclaimed;
mod view;
mod witnesses;

use self::inputs::{Inputs, Watched};
use self::judgement::Judgement;
use self::peers::Peers;
use super::evidence::FreshnessEvidence;
use super::state::{Freshness, Output};
use crate::core::Ruling;

/// Takes in the round, and rules on each source and the site. `states` are in the order of the round's sources.
pub fn judge(inputs: &Inputs, output: &mut Output, states: &mut [Freshness]) -> Judgement {
    let sources = inputs.round.sources.iter().zip(states);
    let mut sources: Vec<_> =
        sources.map(|(source, state)| Watched { source, poll: inputs.good_poll(source), state }).collect();
    let mut judgement = Judgement::default();
    judgement.verdicts.extend(quiet::judge(output, &sources, inputs));
    judgement.last_story = output.silence.last_broken;
    let peers = Peers::of(output, &sources, inputs);
    for watched in &mut sources {
        source::judge(watched, &peers, inputs, &mut judgement);
        judgement.verdicts.extend(source::late(watched, inputs));
        judgement.verdicts.extend(incomplete::judge(watched, inputs));
    }
    stopped::judge(output, &sources, &peers, inputs, &mut judgement);
    hidden::judge(output, &sources, &peers, inputs, &mut judgement);
    unclaimed::judge(&mut output.unclaimed, &sources, &peers, inputs, &mut judgement);
    for verdict in &mut judgement.verdicts {
        if let Ruling::Wrong { evidence, .. } = &mut verdict.ruling
            && let FreshnessEvidence::Stale(stale) = &mut **evidence
        {
            stale.wordpress = inputs.stories.is_wordpress();
        }
    }
    if judgement.skipped_by_choice {
        output.last_skip = Some(inputs.now());
    }
    judgement
}
