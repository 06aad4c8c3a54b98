//! What is read from a page, a feed or a sitemap.

use serde::{Deserialize, Serialize};
use url::Url;

use crate::core::Time;
use crate::urls::Key;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Format {
    Page,
    Feed,
    Sitemap,
    SitemapIndex,
}

#[derive(Clone, Debug)]
pub struct Listing {
    pub format: Format,
    /// One per story, in the document's order.
    pub links: Vec<Link>,
    /// A page's lists and boxes. Feeds and sitemaps have none.
    pub blocks: Vec<LinkBlock>,
    /// An index's children.
    pub sitemaps: Vec<Child>,
    pub warnings: Vec<String>,
    /// A page's own `<title>`.
    pub title: Option<String>,
    /// The stories of a page's own list that it links to only with `rel="nofollow"`. They are not among `links`.
    pub nofollow: Vec<String>,
    /// Why a strict reader would refuse this feed or sitemap.
    pub syntax_error: Option<SyntaxError>,
    /// How many of a sitemap's entries have more than one `<loc>`. All of them are read.
    pub several_locations: usize,
}

/// Fewer links that crawlers will not follow are advertisements or widgets.
const UNFOLLOWED_LIST: usize = 3;

impl Listing {
    pub fn new(format: Format) -> Self {
        Self {
            format,
            links: Vec::new(),
            blocks: Vec::new(),
            sitemaps: Vec::new(),
            warnings: Vec::new(),
            title: None,
            nofollow: Vec::new(),
            syntax_error: None,
            several_locations: 0,
        }
    }

    /// Whether the page has a list of its own, and tells crawlers to follow none of it.
    pub fn is_all_nofollow(&self) -> bool {
        self.nofollow.len() >= UNFOLLOWED_LIST && self.blocks.iter().all(|block| block.aside)
    }

    /// The hosts that its links or children lead to, with any port, and how many lead to each. The most used first.
    pub fn hosts(&self) -> Vec<(&str, usize)> {
        let urls = self.links.iter().map(|link| &*link.url).chain(self.sitemaps.iter().map(|child| child.url.as_str()));
        let mut counts = std::collections::BTreeMap::<&str, usize>::new();
        for (_, rest) in urls.filter_map(|url| url.split_once("://")) {
            let authority = rest.split(['/', '?', '#']).next().unwrap_or(rest);
            *counts.entry(authority.rsplit('@').next().unwrap_or(authority)).or_default() += 1;
        }
        let mut hosts: Vec<_> = counts.into_iter().collect();
        hosts.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
        hosts
    }

    /// For each link, whether it stands anywhere but in side boxes, going by this document alone.
    pub fn in_own_blocks(&self) -> Vec<bool> {
        let mut own = vec![self.blocks.is_empty(); self.links.len()];
        for link in self.blocks.iter().filter(|block| !block.aside).flat_map(|block| &block.links) {
            own[*link] = true;
        }
        own
    }

    /// Positions of the links in the largest block of the `own` ones; of all links, where there are no blocks.
    pub fn main_list(&self, own: &[bool]) -> Vec<usize> {
        let lists = self.blocks.iter().filter(|block| block.links.iter().all(|link| own[*link]));
        match lists.rev().max_by_key(|block| block.links.len()) {
            Some(block) => block.links.clone(),
            None => (0..self.links.len()).filter(|link| own[*link]).collect(),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Link {
    /// Absolute, and otherwise as the site wrote it.
    pub url: String,
    /// Of the story itself when the link is a redirector and the feed tells where it leads.
    pub key: Key,
    pub title: Option<String>,
    /// A stated time of publication: never `lastmod` or a bare date.
    pub published: Option<Time>,
    /// `lastmod`, `updated` or a bare date: enough to tell that an entry is old.
    pub dated: Option<Time>,
    /// How `published`, or a bare date of publication in `dated`, was written. Absent for `lastmod` and `updated`.
    pub stated: Option<Stated>,
    /// A sitemap's entry with `<news:news>`.
    pub news: bool,
    pub guid: Option<String>,
    /// A feed entry's categories.
    pub labels: Vec<String>,
}

impl Link {
    pub fn new(url: String, key: Key) -> Self {
        Self {
            url,
            key,
            title: None,
            published: None,
            dated: None,
            stated: None,
            news: false,
            guid: None,
            labels: Vec::new(),
        }
    }
}

/// One list or box of story links on a page.
#[derive(Clone, Debug, Default)]
pub struct LinkBlock {
    /// The block's place in the page's template: the same from poll to poll, and on sibling pages.
    pub place: u64,
    /// The block's markup or heading says that it is a side box ("most read", "latest", "related").
    pub aside: bool,
    /// What the markup calls it. Only a hint: themes put own lists in "related" widgets too.
    pub role: ElementRole,
    /// The block stands in the page's `<main>`.
    pub in_main: bool,
    /// Positions in `Listing::links`, in the page's order. A link can stand in several blocks.
    pub links: Vec<usize>,
}

/// What an element's name, role, id, classes or heading call it, from the least like a box.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum ElementRole {
    #[default]
    Plain,
    /// "Latest" or "ticker": as often the page's own list as a box beside it.
    Latest,
    /// A side column, or a wrapper that is named after the one it has.
    Side,
    /// "Related" or "recommended".
    Related,
    /// "Most read", or items that are numbered from one.
    Ranking,
    /// A menu, or the header or footer of the whole page.
    Menu,
}

#[derive(Clone, Debug)]
pub struct Child {
    pub url: Url,
    pub modified: Option<Time>,
}

/// Why an answer is not the page, feed or sitemap that was asked for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "kebab-case")]
pub enum Unreadable {
    #[error("the answer is a bot challenge")]
    Challenge,
    #[error("the answer is a \"not found\" page sent with status 200")]
    SoftNotFound,
    #[error("the answer is a maintenance notice")]
    Maintenance,
    #[error("the answer is a consent wall")]
    ConsentWall,
    #[error("the page has no article links")]
    NoLinks,
    #[error("the answer is a web page, not a feed or sitemap")]
    WebPage,
    #[error("nothing could be read from the answer: {0}")]
    Malformed(String),
    #[error("the answer is over a limit: {0}")]
    OverLimit(String),
}

/// The shapes of URL that a site's feeds and sitemaps have used. Small, and kept in its summary.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Shapes {
    /// Hashes, oldest first.
    pub known: Vec<u32>,
    /// The latest stories whose addresses have no shape to go by, such as `/budget/`. Oldest first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub shapeless: Vec<Key>,
}

/// Whether an address is a story's, going by the address alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Likeness {
    Story,
    NotStory,
    Unsure,
}

/// A time, and how exactly it was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stated {
    pub at: Time,
    /// The time came with an offset or a zone's name. Otherwise it was read in the site's zone.
    pub zoned: bool,
    pub precision: Precision,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Precision {
    Moment,
    /// 00:00:00 as written, in whatever zone: often a date with padding.
    Midnight,
    /// No time of day. It stands for the start of that day, or month, in the site's zone.
    Day,
}

impl Stated {
    pub fn moment(self) -> Option<Time> {
        (self.precision != Precision::Day).then_some(self.at)
    }

    pub fn day(self) -> Option<Time> {
        (self.precision == Precision::Day).then_some(self.at)
    }
}

/// The first place at which a document is not well-formed XML.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SyntaxError {
    pub line: u32,
    pub fault: SyntaxFault,
    /// The text around it.
    pub excerpt: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum SyntaxFault {
    /// Something stands before the XML declaration or the root element: often a blank line or a script's warning.
    BeforeStart,
    /// Something other than a comment follows the root element.
    AfterEnd,
    /// A bare `&`, or an entity that XML does not define, such as `&nbsp;`.
    Reference,
    ControlCharacter,
    /// A bare `<`, or an attribute that is unquoted or repeated.
    BrokenTag,
    /// An end tag that does not match the open element.
    Mismatch,
    /// A prefix, such as `news:`, with no `xmlns:` declaration.
    UndeclaredPrefix,
    CutOff,
}
