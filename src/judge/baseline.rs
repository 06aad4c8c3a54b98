//! Marks from the first round. The feed and the sitemap list the last day or two, and each source's
//! own list shows which of those stories it took, so witnesses need not wait for new ones.

use super::marks::{self, Records, Signposts};
use super::round::{Profile, Round};
use super::shares::BROAD;
use crate::model::summary::{Mark, Recent, Record, Witnesses};
use crate::model::{Channel, SourceId};

impl Witnesses {
    /// Keeps only what speaks for the source. One pinned story makes a list seem to reach far back
    /// and to skip much, and such misses would take days to outweigh.
    pub(super) fn learn_from_baseline(&mut self, source: SourceId, profile: &Profile, round: &Round) {
        let own: Vec<_> = round.baseline.iter().filter(|story| story.listed.contains(&source)).collect();
        let Some(newest) = own.last().filter(|_| self.records.is_empty()) else { return };
        // The oldest few may be pinned.
        let reach = own[own.len() / 5].time()..=newest.time();
        let mut records = Records::new();
        for story in round.baseline {
            let listed = story.listed.contains(&source);
            if listed || reach.contains(&story.time()) {
                marks::learn(&mut records, &marks::seen_by_others(story, source), listed, story.time(), round);
            }
        }

        let is_page = profile.channel == Channel::Category;
        let signposts = Signposts::of(profile);
        if is_page {
            // While one desk alone is at work, a mark that is on every story looks like that desk's.
            records.retain(|mark, record| {
                record.hits > 0 && (marks::names_a_desk(mark) || signposts.include(mark) || !is_common(mark, round))
            });
        }
        let commonest = records.values().max_by_key(|record| (record.hits, std::cmp::Reverse(record.misses)));
        self.selective = commonest.is_some_and(|record| marks::is_often_skipped(*record));
        // What a feed never carries must go on speaking against the marks that are on every story.
        records.retain(|_, record: &mut Record| record.hits == 0 || !marks::is_often_skipped(*record));
        marks::trim(&mut records);
        self.records = records;
    }
}

fn is_common(mark: &Mark, round: &Round) -> bool {
    let has_it = |story: &&Recent| match mark {
        Mark::ListedBy(source) => story.listed.contains(source),
        _ => story.marks.contains(mark),
    };
    round.baseline.iter().filter(has_it).count() as f32 > round.baseline.len() as f32 * BROAD
}
