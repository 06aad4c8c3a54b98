//! Comparing headlines, which every channel spells a little differently.

use xxhash_rust::xxh3::xxh3_64;

use crate::read::story_page::letters;
use crate::stories::claims::{Claims, HeadlineHash};
use crate::stories::story::Story;

/// What stands between a headline and the section's or site's name in a page's title.
const SEPARATORS: [&str; 8] = [" | ", " - ", " – ", " — ", " :: ", " : ", " < ", " · "];
/// A story's headline is seldom rewritten more often.
const MOST_KEPT: usize = 6;

pub fn of(text: &str) -> Option<HeadlineHash> {
    let letters = letters(text);
    (!letters.is_empty()).then(|| HeadlineHash(xxh3_64(letters.as_bytes()) as u32))
}

/// A page's title, and then its parts before the first and the last separator.
pub fn of_page(title: &str) -> Vec<HeadlineHash> {
    let first = SEPARATORS.iter().filter_map(|separator| title.find(separator)).min();
    let last = SEPARATORS.iter().filter_map(|separator| title.rfind(separator)).max();
    let mut found = Vec::new();
    keep(&mut found, [Some(title.len()), first, last].into_iter().flatten().filter_map(|end| of(&title[..end])));
    found
}

pub fn keep(kept: &mut Vec<HeadlineHash>, more: impl IntoIterator<Item = HeadlineHash>) {
    for headline in more {
        if kept.len() < MOST_KEPT && !kept.contains(&headline) {
            kept.push(headline);
        }
    }
}

/// All that is known of one story's headline.
#[derive(Default)]
pub struct Headlines {
    pub listed: Vec<HeadlineHash>,
    pub on_page: Vec<HeadlineHash>,
}

impl Headlines {
    pub fn of(story: &Story, claims: &Claims) -> Self {
        let title = if claims.titled_by_page { None } else { story.title.as_deref().and_then(of) };
        Self { listed: claims.headlines.iter().copied().chain(title).collect(), on_page: claims.page_headlines.clone() }
    }

    pub fn all(&self) -> impl Iterator<Item = &HeadlineHash> {
        self.listed.iter().chain(&self.on_page)
    }

    /// Absent unless both have one. Some sites give every page one title, so two pages' titles are
    /// compared only for want of anything better.
    pub fn agree(&self, other: &Self) -> Option<bool> {
        self.all().next().zip(other.all().next())?;
        let lists = |a: &Self, b: &Self| b.all().any(|headline| a.listed.contains(headline));
        let only_pages = self.listed.is_empty() || other.listed.is_empty();
        let same_title = self.on_page.first().is_some_and(|title| other.on_page.first() == Some(title));
        Some(lists(self, other) || lists(other, self) || (only_pages && same_title))
    }
}
