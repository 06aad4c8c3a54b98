//! Where nothing names a story's section, the section that lists it does.

use super::changes::Change;
use super::ledger::Ledger;
use crate::config::Source;
use crate::core::{Channel, SourceId};
use crate::stories::claims::SectionBy;
use crate::stories::state::StoriesState;
use crate::stories::story::Arrival;

/// A page that lists this share of at least this many recent stories is "Latest", and no section.
const LISTS_ALL: (f64, usize) = (0.85, 20);

pub fn from_listings(ledger: &mut Ledger, site: &StoriesState, changes: &[Change]) {
    let listed = |source: SourceId| site.recent.iter().filter(|story| story.listed.contains(&source)).count();
    let (most, fewest_stories) = LISTS_ALL;
    let is_section = |change: &&Change| {
        change.source.config.channel == Channel::Category && !change.source.is_home && change.timing.after.is_some()
    };
    let mut sections: Vec<_> =
        changes.iter().filter(is_section).map(|change| (listed(change.source.id), change)).collect();
    sections.retain(|(count, _)| *count < fewest_stories || (*count as f64) < site.recent.len() as f64 * most);
    // The narrowest has the first word.
    sections.sort_by_key(|(count, _)| *count);
    for (_, change) in sections {
        let own = change.entered.iter().filter(|entered| change.current[entered.position].own);
        for slot in own.filter_map(|entered| entered.slot) {
            let slot = ledger.settle(slot);
            let entry = &mut ledger[slot];
            if entry.story.section.is_none() && entry.story.arrival == Arrival::New {
                entry.name_section(name(change.source.config), SectionBy::Listing);
            }
        }
    }
}

/// "politics" for a source that is called `/news/politics/`.
fn name(source: &Source) -> &str {
    let is_path = !source.named && source.name.starts_with('/') && source.url.query().is_none();
    let last_folder = source.name.rsplit('/').find(|part| !part.is_empty() && !part.contains('.'));
    last_folder.filter(|_| is_path).unwrap_or(&source.name)
}
