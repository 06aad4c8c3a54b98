//! The origin as a witness. Where no mark says what belongs on a source, its own copy from past the
//! cache does: what that lists and the ordinary answer lacks is hidden by a cache.

use super::peers::Peers;
use super::view::View;
use crate::core::StoryId;
use crate::freshness::state::{Awaited, Freshness, Guard};
use crate::stories::marks::Mark;
use crate::stories::state::Recent;

/// With fewer samples of its delay, a long cache time may just not have shown yet. More than marks
/// need, since the origin convicts on a single story.
const LAGS_TO_KNOW: usize = 10;

pub fn lacks_witnesses(state: &Freshness) -> bool {
    matches!(state.guard, Guard::Rhythm | Guard::Learning)
}

/// Starts waiting for the stories that only the origin lists, and stops for those that it has dropped.
pub fn hear(state: &mut Freshness, hidden: &[StoryId], peers: &Peers, view: &View) {
    state.witnesses.awaited.retain(|awaited| awaited.mark != Mark::Origin || hidden.contains(&awaited.id));
    if !lacks_witnesses(state) {
        return;
    }
    let is_claimed = |story: &&Recent| story.listed.iter().any(|other| peers.is_section(*other));
    let (claimed, unclaimed): (Vec<_>, Vec<_>) =
        view.ahead().filter(|story| hidden.contains(&story.id)).partition(is_claimed);
    // Other sections' stories come from a "latest" box, which an old copy of a quiet page also lacks.
    if claimed.len() > unclaimed.len() {
        return;
    }
    let patience = view.inputs.alerts().late_after * if state.lags.len() < LAGS_TO_KNOW { 2 } else { 1 };
    for story in unclaimed {
        // An editor may have placed it only now, so the cache still gets its usual time.
        let start = (view.start(story) + patience).max(view.at);
        state.witnesses.wait_for(Awaited {
            id: story.id,
            time: story.time(),
            start,
            noticed: view.at,
            mark: Mark::Origin,
            unlisted: story.listed.is_empty(),
        });
    }
}
