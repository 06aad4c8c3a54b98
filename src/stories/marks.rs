//! Marks: what a story shows of the section that it belongs to.

use serde::{Deserialize, Serialize};
use url::Url;
use xxhash_rust::xxh3::xxh3_64;

use super::announcement::Announcement;
use crate::core::SourceId;
use crate::read::story_page::StoryPage;
use crate::urls::SourceKey;

/// Sections come first among labels, and keywords after them.
pub const LABELS_PER_STORY: usize = 4;
/// Sections nest no deeper than this, and a longer folder is a headline.
pub const FOLDERS: usize = 3;
pub const LONGEST_FOLDER: usize = 60;

pub fn hash(text: &str) -> u32 {
    xxh3_64(text.trim().to_lowercase().as_bytes()) as u32
}

pub fn of_labels(feed: SourceId, labels: &[String]) -> impl Iterator<Item = Mark> {
    labels.iter().take(LABELS_PER_STORY).map(move |label| Mark::Label(feed, hash(label)))
}

pub fn of_section(section: &str) -> Mark {
    Mark::Section(hash(section))
}

/// The names that a story's page gives its section, and the narrowest of its links to sections.
pub fn of_page(page: &StoryPage) -> Vec<Mark> {
    let topics = page.labels.iter().take(LABELS_PER_STORY).skip(1).map(|label| Mark::Topic(hash(label)));
    let links = page.section_links.iter().rev().take(FOLDERS).map(|url| Mark::Link(link_hash(url)));
    page.section.as_deref().map(of_section).into_iter().chain(topics).chain(links).collect()
}

/// That the CMS has announced the story, and the names and pages of its sections.
pub fn of_announcement(announcement: &Announcement) -> Vec<Mark> {
    let sections = || announcement.sections.iter().take(LABELS_PER_STORY);
    let names = sections().map(|section| of_section(&section.name));
    let links = sections().filter_map(|section| Some(Mark::Link(link_hash(section.url.as_ref()?))));
    std::iter::once(Mark::Announced).chain(names).chain(links).collect()
}

pub fn link_hash(url: &Url) -> u32 {
    SourceKey::of(url).0 as u32
}

/// The host and the first folders of the path, leaving out dates and ids.
pub fn of_url(url: &Url) -> Vec<Mark> {
    let folders = url.path().trim_end_matches('/').rsplit_once('/').map_or("", |(folders, _)| folders);
    let is_named = |folder: &&str| folder.chars().any(char::is_alphabetic) && folder.len() <= LONGEST_FOLDER;
    let mut prefix = url.host_str().unwrap_or_default().to_owned();
    let mut marks = vec![Mark::Prefix(hash(&prefix))];
    for folder in folders.split('/').filter(is_named).take(FOLDERS) {
        prefix = format!("{prefix}/{folder}");
        marks.push(Mark::Prefix(hash(&prefix)));
    }
    marks
}

/// Something about a story that may tell which source it ends up on. Texts are hashed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Mark {
    /// A `<category>` in this feed.
    Label(SourceId, u32),
    /// The section that its page or the CMS names.
    Section(u32),
    /// A further name on its page, such as a breadcrumb's, which may be on every story.
    Topic(u32),
    /// Where a breadcrumb or a section link on its page leads.
    Link(u32),
    /// A folder of its URL.
    Prefix(u32),
    ListedBy(SourceId),
    /// The source's own copy from past the cache lists it.
    Origin,
    /// The CMS has told of it.
    Announced,
}
