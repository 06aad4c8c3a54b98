//! Decides on each link by comparing it with others: those of its shape, those beside it, and the whole page's.

use rustc_hash::{FxHashMap, FxHashSet};
use url::Url;
use xxhash_rust::xxh3::xxh3_64;

use super::caption::{CaptionText, has_score};
use super::weigh::{ENOUGH, LinkCandidate, Reason};
use crate::read::Hints;
use crate::read::likeness::is_marketplace;
use crate::read::shape::Id;
use crate::urls::home::has_same_name;
use crate::urls::{Key, identifying};

/// Fewer stories do not show what a page's stories look like.
const USUAL: usize = 8;

#[derive(Default)]
struct Share {
    all: usize,
    good: usize,
}

impl Share {
    fn add(&mut self, good: bool) {
        self.all += 1;
        self.good += usize::from(good);
    }
}

/// The links without a story's signs that other links on the page stand under: those are sections.
fn folders(candidates: &[LinkCandidate]) -> FxHashSet<Key> {
    let plain = candidates.iter().filter(|link| {
        link.on_site
            && link.form.id == Id::None
            && !link.form.dated
            && link.form.words < 5
            && link.url.query().is_none()
    });
    let by_path: FxHashMap<&str, Key> = plain.map(|link| (link.url.path().trim_end_matches('/'), link.key)).collect();
    let inner = candidates
        .iter()
        .filter(|link| link.on_site && !link.form.never && !by_path.is_empty())
        .map(|link| link.url.path().trim_end_matches('/'));
    inner.flat_map(|path| path.match_indices('/').filter_map(|(at, _)| by_path.get(&path[..at]).copied())).collect()
}

/// The links that one template writes side by side.
#[derive(Default)]
struct LinkRow {
    all: usize,
    scores: usize,
    /// Hashes of the short labels. "Read more" under each story is one.
    labels: FxHashSet<u64>,
}

fn rows(candidates: &[LinkCandidate]) -> FxHashMap<u64, LinkRow> {
    let mut rows: FxHashMap<u64, LinkRow> = FxHashMap::default();
    for link in candidates {
        let row = rows.entry(link.slot).or_default();
        row.all += 1;
        row.scores += usize::from(link.quality < CaptionText::Headline && has_score(&link.text));
        let is_label = link.quality == CaptionText::Label && !link.in_heading && link.text.split(' ').count() <= 2;
        row.labels.extend(is_label.then(|| xxh3_64(link.text.as_bytes())));
    }
    rows
}

pub fn decide(candidates: &mut [LinkCandidate], page: &Url, hints: Hints) {
    let mut shapes: FxHashMap<u32, Share> = FxHashMap::default();
    for link in candidates.iter().filter(|link| link.on_site && !link.form.never && link.quality != CaptionText::None) {
        // A ticker in the header lists stories, but a footer's long links are not headlines.
        let could_be_story = !link.only_in_menus || link.form.id == Id::Long || link.form.dated;
        shapes.entry(link.form.shape).or_default().add(link.quality == CaptionText::Headline && could_be_story);
    }
    let folders = folders(candidates);
    let rows = rows(candidates);
    let mut slots: FxHashMap<u64, Share> = FxHashMap::default();
    for link in candidates.iter_mut() {
        link.reasons = link.overridden(hints).map_or_else(|| link.own_signs(hints), |reason| vec![reason]);
        let alike = shapes.get(&link.form.shape).filter(|share| share.all >= 3);
        let is_run_of_headlines = alike.is_some_and(|share| share.good >= 4 && share.good * 10 >= share.all * 8);
        let is_numbered_headline = link.in_heading && link.form.id == Id::Long && link.form.words >= 3;
        let is_clear_headline = link.quality == CaptionText::Headline
            && (link.form.words >= 6 || is_run_of_headlines || is_numbered_headline);
        if (link.form.doubtful && !is_clear_headline) || folders.contains(&link.key) {
            link.reasons.push(Reason::Listing);
        }
        let row = rows.get(&link.slot).filter(|row| row.all >= 3 && link.quality < CaptionText::Headline);
        if row.is_some_and(|row| row.scores * 10 >= row.all * 6) {
            link.reasons.push(Reason::Scores);
        }
        let is_menu_item = link.only_in_menus && link.quality != CaptionText::Headline;
        match alike {
            _ if row.is_some_and(|row| row.labels.len() == row.all) => link.reasons.push(Reason::InRowOfLabels),
            _ if is_menu_item => {}
            Some(share) if share.good * 10 >= share.all * 6 => link.reasons.push(Reason::AmongHeadlines),
            Some(share) if share.good * 10 < share.all * 2 && link.quality < CaptionText::Headline => {
                link.reasons.push(Reason::AmongLabels)
            }
            _ => {}
        }
        link.kept = link.score() >= ENOUGH;
        if link.on_site && !link.only_in_menus {
            slots.entry(link.slot).or_default().add(link.kept);
        }
    }
    // A story with a short headline and a short slug is known by its neighbours.
    for link in candidates
        .iter_mut()
        .filter(|link| !link.kept && !link.only_in_menus && !link.reasons.contains(&Reason::Listing))
    {
        let among_stories =
            slots.get(&link.slot).is_some_and(|share| share.good >= 3 && share.good * 10 >= share.all * 7);
        if among_stories && link.score() + Reason::AmongStories.weight() >= ENOUGH {
            link.reasons.push(Reason::AmongStories);
            link.kept = true;
        }
    }
    if hints.selector.is_none() && hints.article_pattern.is_none() {
        drop_outliers(candidates, page);
    }
}

/// Where a page's stories are alike, the few links that are not are promotions, services and sister businesses.
fn drop_outliers(candidates: &mut [LinkCandidate], page: &Url) {
    let is_numbered = |link: &LinkCandidate| link.form.dated || link.form.id == Id::Long;
    let kept = || candidates.iter().filter(|link| link.kept);
    let is_usual = |count: usize| count >= USUAL && count * 10 >= kept().count() * 6;
    let on_same_host = || kept().filter(|link| has_same_name(&link.url, page));
    let are_numbered = is_usual(kept().filter(|link| is_numbered(link)).count());
    let are_bare = is_usual(on_same_host().filter(|link| link.url.query().is_none()).count());
    let shapes: FxHashSet<_> = on_same_host().map(|link| link.form.shape).collect();
    let is_guess = |link: &LinkCandidate| !link.reasons.iter().any(|it| matches!(it, Reason::Learned | Reason::Named));
    for link in candidates.iter_mut().filter(|link| link.kept && is_guess(link)) {
        let is_odd = if has_same_name(&link.url, page) {
            let is_headline = link.in_heading && link.quality == CaptionText::Headline;
            are_numbered && !is_numbered(link) && link.form.words < if is_headline { 3 } else { 5 }
        } else {
            // A sister paper has a template of its own. A promotion also counts its clicks in the query.
            let is_counted = link.url.query().is_some_and(|query| identifying(link.url.path(), query).next().is_none());
            is_marketplace(&link.url)
                || (are_numbered && !is_numbered(link))
                || (are_bare && is_counted && !link.form.dated && !shapes.contains(&link.form.shape))
        };
        if is_odd {
            link.reasons.push(Reason::OddOneOut);
            link.kept = false;
        }
    }
}
